from typing import Any

import reflex as rx

from ui.accounts.state import AccountState
from ui.components.consoles import console_part
from ui.components.forms import field, form, notice
from ui.components.i18n import t
from ui.components.layout import MUTED, div, door_card
from ui.components.navigation import PATH
from ui.shell.frame import page


@page("/sign-in", "signIn.title", AccountState.load, has_sidebar=False)
def sign_in() -> rx.Component:
    return door_card(
        t("signIn.title"),
        t("signIn.subtitle"),
        form(
            AccountState.errors,
            AccountState.sign_in,
            field(
                "email",
                t("account.signInName"),
                AccountState.errors,
                auto_focus=True,
                custom_attrs={"autoComplete": "username", "autoCapitalize": "none", "inputMode": "email"},
            ),
            _password("current-password"),
            _submit(t("signIn.title")),
        ),
        div("flex flex-col gap-2 empty:hidden", console_part("doors", "SignInChoices")),
        rx.link(t("forgot.title"), href="/forgot", size="2", class_name="self-center"),
        rx.cond(
            AccountState.open_signup,
            _aside(t("signIn.new"), rx.link(t("signUp.title"), href="/sign-up")),
            _aside(t("signUp.closed")),
        ),
    )


@page("/sign-up", "signUp.title", AccountState.load, has_sidebar=False)
def sign_up() -> rx.Component:
    return door_card(
        t("signUp.title"),
        t("signUp.subtitle"),
        rx.cond(
            AccountState.open_signup, _account_form(t("signUp.submit")), notice(t("signUp.closed"), "gray", "info")
        ),
        _aside(t("signUp.known"), rx.link(t("signIn.title"), href="/sign-in")),
    )


@page("/setup", "setup.title", AccountState.load, has_sidebar=False)
def setup() -> rx.Component:
    errors: Any = AccountState.errors
    return door_card(
        t("setup.title"),
        t("setup.subtitle"),
        _account_form(
            t("common.continue"),
            field("organization", t("setup.organization"), errors, hint=t("setup.organizationHint"), max_length=200),
            rx.cond(
                AccountState.needs_setup_token, field("setupToken", t("setup.token"), errors, hint=t("setup.tokenHint"))
            ),
        ),
        step=t("setup.step", step=1),
    )


@page("/join/[invite_key]", "join.title", AccountState.load_invitation, has_sidebar=False)
def join() -> rx.Component:
    return door_card(
        t("join.heading", name=AccountState.invited_to),
        t(f"join.as.{AccountState.invited_as}", organization=AccountState.invited_by),
        rx.cond(
            AccountState.signed_in_as,
            rx.button(t("join.accept"), size="3", on_click=AccountState.accept),
            _account_form(t("join.submit")),
        ),
        rx.cond(
            AccountState.signed_in_as,
            _aside(t("join.signedIn", name=AccountState.signed_in_as)),
            _aside(t("signUp.known"), rx.link(t("signIn.title"), href=f"/sign-in?next={PATH}")),
        ),
    )


def _account_form(label: Any, *more_fields: rx.Component) -> rx.Component:
    return form(
        AccountState.errors,
        AccountState.sign_up,
        field(
            "name",
            t("account.name"),
            AccountState.errors,
            auto_focus=True,
            default_value=AccountState.invited_name,
            custom_attrs={"autoComplete": "name"},
        ),
        _email(default_value=AccountState.invited_email),
        _password("new-password", hint=t("account.passwordHint")),
        *more_fields,
        _submit(label),
    )


def _email(**props: Any) -> rx.Component:
    completion = {"autoComplete": "username"}
    return field("email", t("account.email"), AccountState.errors, type="email", custom_attrs=completion, **props)


def _password(purpose: str, **props: Any) -> rx.Component:
    completion = {"autoComplete": purpose}
    return field(
        "password", t("account.password"), AccountState.errors, type="password", custom_attrs=completion, **props
    )


def _submit(label: Any) -> rx.Component:
    return rx.button(label, type="submit", size="3", loading=AccountState.is_busy, margin_top="4px")


def _aside(*parts: Any) -> rx.Component:
    return rx.el.p(parts[0], " ", *parts[1:], class_name=f"{MUTED} text-center")
