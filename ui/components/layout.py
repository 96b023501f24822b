from typing import Any

import reflex as rx

from ui.components.i18n import t

MUTED = "text-sm text-(--gray-11)"
SMALL = "text-xs text-(--gray-11)"
CARD = "rounded-xl border border-(--gray-5) bg-(--color-panel-solid)"
PROSE = "text-sm leading-relaxed whitespace-pre-line wrap-anywhere"
ICON_BUTTON = "grid size-10 shrink-0 cursor-pointer place-items-center rounded-lg text-(--gray-11) hover:bg-(--gray-a3)"


def div(classes: Any, *children: Any, **props: Any) -> rx.Component:
    return rx.el.div(*children, class_name=classes, **props)


def text(content: Any, classes: Any = MUTED, **props: Any) -> rx.Component:
    return rx.el.p(content, class_name=classes, **props)


def link(classes: Any, href: Any, *children: Any, **props: Any) -> rx.Component:
    """A link that changes page without reloading, and has no look of its own."""
    return rx.el.a(*children, href=href, class_name=classes, **props)


def link_button(href: Any, *children: Any, **props: Any) -> rx.Component:
    return rx.button(rx.el.a(*children, href=href), as_child=True, **props)


def download_button(href: Any, label: Any, **props: Any) -> rx.Component:
    anchor = rx.el.a(rx.icon("download", size=16), label, href=href, custom_attrs={"reloadDocument": True})
    return rx.button(anchor, as_child=True, **{"variant": "soft", **props})


def quiet_button(*children: Any, **props: Any) -> rx.Component:
    return rx.button(*children, **{"type": "button", "variant": "soft", "color_scheme": "gray", **props})


def logo() -> rx.Component:
    return div(
        "flex items-center gap-2.5 text-[15px] font-semibold tracking-tight",
        rx.el.img(src="/favicon.svg", alt="", class_name="size-7"),
        "Coursewright",
    )


def column(*children: Any) -> rx.Component:
    """The scrolling, centred body of an ordinary page."""
    return div("min-h-0 flex-1 overflow-y-auto", div("mx-auto flex max-w-4xl flex-col gap-6 p-4 sm:p-8", *children))


def heading(title: Any, subtitle: Any = None, *actions: rx.Component) -> rx.Component:
    return div(
        "flex flex-wrap items-start justify-between gap-3",
        div(
            "min-w-0",
            rx.el.h1(title, class_name="text-2xl font-semibold tracking-tight wrap-anywhere"),
            *([] if subtitle is None else [text(subtitle, f"{MUTED} mt-1")]),
        ),
        div("flex flex-wrap gap-2", *actions),
    )


def section(title: Any, hint: Any, *children: Any, action: Any = None) -> rx.Component:
    words = div("min-w-48 flex-1", rx.el.h2(title, class_name="font-semibold"), text(hint, f"{MUTED} mt-0.5"))
    return rx.el.section(
        div("flex flex-wrap items-start gap-3", words, *([] if action is None else [action])),
        *children,
        aria_label=title,
        class_name=f"{CARD} flex flex-col gap-4 p-4 sm:p-5",
    )


def rows(items: Any, render: Any, otherwise: Any = None) -> rx.Component:
    listing = rx.el.ul(rx.foreach(items, render), class_name="-my-2 divide-y divide-(--gray-4)")
    return rx.cond(items.length() > 0, listing, rx.fragment() if otherwise is None else text(otherwise))


def row(title: Any, detail: Any, *after: Any) -> rx.Component:
    return rx.el.li(
        div(
            "min-w-36 flex-1",
            div("text-sm font-medium wrap-anywhere", title),
            div(f"{SMALL} wrap-anywhere", detail),
        ),
        *after,
        class_name="flex flex-wrap items-center gap-x-2 gap-y-1 py-2.5",
    )


def actions_menu(name: Any, *items: Any) -> rx.Component:
    return rx.menu.root(
        rx.menu.trigger(icon_button("ellipsis", t("materials.actions", title=name))),
        rx.menu.content(*items, variant="soft", align="end"),
    )


def icon_tile(icon: str, classes: str = "size-10") -> rx.Component:
    return div(
        f"grid shrink-0 place-items-center rounded-xl bg-(--accent-3) text-(--accent-11) {classes}",
        rx.icon(icon, size=20),
    )


def empty_state(icon: str, title: Any, hint: Any, *actions: rx.Component) -> rx.Component:
    return div(
        "mx-auto flex max-w-sm flex-col items-center gap-2 px-4 py-14 text-center",
        icon_tile(icon, "mb-2 size-12"),
        rx.el.h2(title, class_name="text-lg font-semibold tracking-tight"),
        text(hint),
        div("mt-3 flex flex-wrap justify-center gap-2", *actions),
    )


def skeleton() -> rx.Component:
    bars = (div(f"animate-pulse rounded-xl bg-(--gray-3) {size}") for size in ("h-8 w-56", "h-28", "h-16", "h-16"))
    return column(div("flex flex-col gap-4", *bars, role="status", aria_label=t("common.loading")))


def show_more(has_more: Any, on_click: Any, label: str = "common.showMore") -> rx.Component:
    button = rx.button(t(label), variant="soft", color_scheme="gray", on_click=on_click)
    return rx.cond(has_more, div("flex justify-center", button))


def icon_button(icon: str, label: Any, **props: Any) -> rx.Component:
    return rx.el.button(
        rx.icon(icon, size=18),
        type="button",
        aria_label=label,
        title=label,
        class_name=ICON_BUTTON,
        **props,
    )


def door_card(title: Any, subtitle: Any, *children: Any, step: Any = None) -> rx.Component:
    """The one card of a page that has no sidebar."""
    return div(
        f"{CARD} flex flex-col gap-6 p-5 shadow-sm sm:p-8",
        div(
            "",
            *([] if step is None else [text(step, "mb-2 text-xs font-medium text-(--accent-11)")]),
            heading(title, subtitle),
        ),
        *children,
    )
