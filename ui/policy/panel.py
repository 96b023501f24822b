from typing import Any

import reflex as rx

from ui.components.forms import dialog, dialog_buttons, field, form, notice, switch
from ui.components.i18n import t
from ui.components.layout import SMALL, div, icon_button, section, text
from ui.policy.state import PolicyState

_STATE: Any = PolicyState  # mypy takes its dictionaries for lists


def policy_panel() -> rx.Component:
    state = _STATE
    shared = rx.cond(
        state.uses_installation_model & ~state.is_installation_model_used,
        t("policy.sharedLeftOut", name=state.installation_model),
        t("policy.sharedHint", name=state.installation_model),
    )
    has_writer = state.is_installation_model_used | state.has_usable_provider
    return section(
        t("policy.title"),
        t("policy.hint"),
        rx.cond(~has_writer, notice(t("policy.noWriter"), "gray", "quote")),
        rx.el.ol(
            rx.foreach(state.providers, _provider), class_name="flex flex-col divide-y divide-(--gray-4) empty:hidden"
        ),
        div("", rx.button(rx.icon("plus", size=16), t("policy.add"), variant="soft", on_click=state.begin("edit", ""))),
        rx.cond(
            state.installation_model,
            switch(t("policy.shared"), shared, state.uses_installation_model, state.set_uses_installation_model),
        ),
        switch(
            t("policy.selfHostedOnly"),
            t("policy.selfHostedHint"),
            state.is_self_hosted_only,
            state.set_self_hosted_only,
        ),
        _editor(),
        dialog(
            state.doing == "remove",
            state.close,
            t("common.deleteNamed", name=state.typed["name"]),
            t("policy.removeHint"),
            dialog_buttons(t("common.delete"), color_scheme="red", on_click=state.remove),
        ),
    )


def _provider(row: Any, place: Any) -> rx.Component:
    state = _STATE
    is_checked = state.verdicts.contains(row.id)
    problem = rx.cond(is_checked, state.verdicts[row.id], row.problem)
    status = rx.cond(
        state.checking == row.id,
        text(t("policy.checking"), SMALL, role="status"),
        rx.cond(
            problem,
            text(problem, "text-xs text-(--red-11)", role="alert"),
            rx.cond(is_checked, text(t("policy.works"), "text-xs text-(--green-11)", role="status")),
        ),
    )
    return rx.el.li(
        div(
            "flex min-w-40 flex-1 flex-col gap-1",
            div(
                "flex flex-wrap items-center gap-2",
                text(row.name, "text-sm font-medium wrap-anywhere"),
                rx.badge(rx.cond(row.is_self_hosted, t("policy.selfHosted"), t("policy.hosted")), color_scheme="gray"),
                rx.cond(~row.is_used, rx.badge(t("policy.leftOut"), color_scheme="amber")),
            ),
            rx.cond(row.url, text(row.url, f"{SMALL} wrap-anywhere")),
            status,
        ),
        div(
            "flex",
            rx.cond(place > 0, icon_button("arrow-up-to-line", t("policy.prefer"), on_click=state.prefer(row.id))),
            icon_button("plug-zap", t("policy.check"), on_click=state.check(row.id)),
            icon_button("pencil", t("common.edit"), on_click=state.begin("edit", row.id)),
            icon_button("trash-2", t("common.delete"), on_click=state.begin("remove", row.id)),
        ),
        class_name="flex flex-wrap items-center gap-2 py-2.5",
    )


def _editor() -> rx.Component:
    state = _STATE

    def optional(name: str, label: Any, hint: Any, **props: Any) -> rx.Component:
        return field(name, label, state.errors, hint=hint, default_value=state.typed[name], required=False, **props)

    key_hint = rx.cond(state.provider_id, t("policy.keyKept"), t("model.keyHint"))
    body = form(
        state.errors,
        state.save,
        field(
            "name", t("model.name"), state.errors, hint=t("model.nameHint.hosted"), default_value=state.typed["name"]
        ),
        optional("apiKey", t("model.key"), key_hint, type="password", custom_attrs={"autoComplete": "new-password"}),
        optional("url", t("model.url"), t("policy.urlHint")),
        optional("smallName", t("policy.small"), t("policy.smallHint")),
        optional("strongName", t("policy.strong"), t("policy.strongHint")),
        dialog_buttons(t("common.save"), type="submit"),
    )
    return dialog(state.doing == "edit", state.close, t("policy.provider"), t("policy.providerHint"), body)
