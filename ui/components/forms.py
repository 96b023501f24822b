from typing import Any

import reflex as rx

from ui.client.generated.base_client import ApiError
from ui.components.i18n import t
from ui.components.layout import div, text

WHOLE_FORM = "form"


def errors_of(error: ApiError, *fields: str) -> dict[str, str]:
    """A refusal, placed beside its field if the form has that field."""
    return {error.field if error.field in fields else WHOLE_FORM: error.message}


def field(name: str, label: Any, errors: Any, *, hint: Any = None, **props: Any) -> rx.Component:
    """With `rows`, it takes several lines."""
    has_error, note = errors.contains(name), f"{name}-note"
    control: Any = rx.text_area if "rows" in props else rx.input
    return div(
        "flex flex-col gap-1.5",
        rx.el.label(
            rx.el.span(label, class_name="text-sm font-medium"),
            control(name=name, size="3", aria_invalid=has_error, aria_describedby=note, **{"required": True, **props}),
            class_name="flex flex-col gap-1.5",
        ),
        rx.cond(
            has_error,
            text(errors[name], "text-sm text-(--red-11)", role="alert", id=note),
            rx.fragment() if hint is None else text(hint, "text-xs text-(--gray-11)", id=note),
        ),
    )


def form(errors: Any, on_submit: Any, *children: rx.Component, **props: Any) -> rx.Component:
    return rx.el.form(
        rx.cond(errors.contains(WHOLE_FORM), notice(errors[WHOLE_FORM], "red")),
        *children,
        on_submit=on_submit,
        class_name="flex flex-col gap-4",
        **props,
    )


def notice(message: Any, colour: Any, icon: str = "circle-alert") -> rx.Component:
    return rx.callout(message, icon=icon, color_scheme=colour, size="1", role="alert")


def select(name: str, label: Any, *options: Any, **props: Any) -> rx.Component:
    return rx.el.label(
        rx.el.span(label, class_name="text-sm font-medium"),
        rx.el.select(
            *options,
            name=name,
            class_name="h-10 w-full rounded-lg border border-(--gray-7) bg-(--color-surface) px-2.5",
            **props,
        ),
        class_name="flex min-w-0 flex-col gap-1.5",
    )


def checkbox(name: str, label: Any, hint: Any, **props: Any) -> rx.Component:
    return rx.el.label(
        rx.checkbox(name=name, aria_label=label, class_name="mt-0.5", **props),
        div("", text(label, "text-sm font-medium"), text(hint)),
        class_name="flex cursor-pointer gap-3",
    )


def switch(label: Any, hint: Any, is_on: Any, on_change: Any) -> rx.Component:
    return rx.el.label(
        rx.switch(checked=is_on, on_change=on_change, class_name="mt-0.5"),
        div("", text(label, "text-sm font-medium"), text(hint)),
        class_name="flex cursor-pointer gap-3",
    )


def radio(name: str, label: Any, hint: Any, is_chosen: Any, on_choose: Any) -> rx.Component:
    return rx.el.label(
        rx.el.input(
            type="radio",
            name=name,
            checked=is_chosen,
            on_change=lambda _value: on_choose,
            class_name="mt-0.5 size-4 shrink-0 accent-(--accent-9)",
        ),
        div("", text(label, "text-sm font-medium"), text(hint)),
        class_name="flex cursor-pointer gap-3 rounded-xl border border-(--gray-6) p-3.5 "
        "has-checked:border-(--accent-8) has-checked:bg-(--accent-2)",
    )


def dialog(is_open: Any, on_close: Any, title: Any, description: Any, *children: rx.Component) -> rx.Component:
    return rx.dialog.root(
        rx.dialog.content(
            rx.dialog.title(title, size="5", class_name="wrap-anywhere"),
            rx.dialog.description(description, class_name="mb-4! text-sm! text-(--gray-11)"),
            *children,
            max_width="440px",
        ),
        open=is_open,
        on_open_change=lambda _is_open: on_close,
    )


def dialog_buttons(label: Any, **props: Any) -> rx.Component:
    return dialog_actions(rx.button(label, size="3", **props))


def dialog_actions(action: rx.Component) -> rx.Component:
    cancel = rx.dialog.close(
        rx.button(t("common.cancel"), type="button", size="3", variant="soft", color_scheme="gray")
    )
    return div("mt-1 flex flex-wrap justify-end gap-2", cancel, action)
