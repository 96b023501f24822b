import reflex as rx

from ui.components.forms import field, form, notice
from ui.components.i18n import t
from ui.components.layout import door_card, empty_state, link_button
from ui.recovery.state import RecoveryState
from ui.shell.frame import page


@page("/forgot", "forgot.title", RecoveryState.load, has_sidebar=False)
def forgot() -> rx.Component:
    state = RecoveryState
    asking = form(
        state.errors,
        state.request_link,
        field("email", t("account.email"), state.errors, type="email", auto_focus=True),
        rx.button(t("forgot.send"), type="submit", size="3"),
    )
    outcome = rx.cond(state.sends_mail, t("forgot.sent", email=state.address), t("forgot.held"))
    return door_card(
        t("forgot.title"),
        t("forgot.hint"),
        rx.cond(state.address, notice(outcome, "green", "mail-check"), asking),
        rx.link(t("forgot.back"), href="/sign-in", size="2", class_name="self-center"),
    )


@page("/reset/[reset_key]", "reset.title", RecoveryState.load, has_sidebar=False)
def reset() -> rx.Component:
    state = RecoveryState
    password = field(
        "password",
        t("reset.password"),
        state.errors,
        hint=t("account.passwordHint"),
        type="password",
        auto_focus=True,
        custom_attrs={"autoComplete": "new-password"},
    )
    return door_card(
        t("reset.title"),
        t("reset.hint"),
        form(state.errors, state.set_password, password, rx.button(t("reset.submit"), type="submit", size="3")),
        rx.link(t("reset.again"), href="/forgot", size="2", class_name="self-center"),
    )


@page("/verify/[verification_key]", "verify.title", RecoveryState.verify, has_sidebar=False)
def verify() -> rx.Component:
    done = t("verify.done", email=RecoveryState.address)
    return empty_state("mail-check", t("verify.title"), done, link_button("/", t("common.continue")))
