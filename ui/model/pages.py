from typing import Any

import reflex as rx

from ui.components.forms import field, form, notice, radio
from ui.components.i18n import t
from ui.components.layout import column, div, door_card, heading, text
from ui.model.state import HOSTED, NONE, OWN, ModelState
from ui.shell.frame import page


@page("/setup/model", "model.title", ModelState.load, has_sidebar=False)
def setup_model() -> rx.Component:
    onward = rx.button(rx.el.a(t("common.continue"), href="/"), as_child=True, size="3")
    return door_card(
        t("model.setupTitle"),
        t("model.setupSubtitle"),
        _chooser(t("model.finish")),
        rx.cond(ModelState.is_fixed, onward),
        step=t("setup.step", step=2),
    )


@page("/settings/model", "model.title", ModelState.load)
def model_settings() -> rx.Component:
    return column(heading(t("model.title"), t("model.subtitle")), div("max-w-xl", _chooser(t("common.save"))))


def _chooser(label: Any) -> rx.Component:
    errors: Any = ModelState.errors
    is_own = ModelState.choice == OWN
    details = rx.fragment(
        field(
            "name",
            t("model.name"),
            errors,
            hint=rx.cond(is_own, t("model.nameHint.own"), t("model.nameHint.hosted")),
            default_value=ModelState.model_name,
        ),
        rx.cond(is_own, field("url", t("model.url"), errors, hint=t("model.urlHint"), default_value=ModelState.url)),
        field(
            "apiKey",
            t("model.key"),
            errors,
            hint=rx.cond(ModelState.has_key, t("model.keyStored"), t("model.keyHint")),
            type="password",
            required=False,
            custom_attrs={"autoComplete": "new-password"},
        ),
    )
    return rx.cond(
        ModelState.is_fixed,
        notice(t("model.fixed", name=ModelState.model_name | NONE), "gray", "lock"),
        form(
            errors,
            ModelState.save,
            div(
                "flex flex-col gap-2",
                *map(_option, (NONE, HOSTED, OWN)),
                role="radiogroup",
                aria_label=t("model.title"),
            ),
            rx.cond(ModelState.choice != NONE, details, text(t("model.localHint"))),
            rx.cond(ModelState.is_checking, notice(t("model.checking"), "gray", "loader")),
            rx.cond(ModelState.is_saved, notice(t("model.saved"), "green", "circle-check")),
            div("flex justify-end", rx.button(label, type="submit", size="3", loading=ModelState.is_checking)),
        ),
    )


def _option(choice: str) -> rx.Component:
    label, hint = t(f"model.choice.{choice}"), t(f"model.choiceHint.{choice}")
    return radio("choice", label, hint, ModelState.choice == choice, ModelState.choose(choice))
