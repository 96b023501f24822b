"""What every page with dialogs and forms keeps."""

from collections.abc import Awaitable
from typing import Any, TypeVar

import reflex as rx

from ui.client.generated.base_client import ApiError
from ui.components.forms import dialog, dialog_buttons, errors_of, form

T = TypeVar("T")


class Dialogs(rx.State, mixin=True):
    doing: rx.Field[str] = rx.field("")  # names the open dialog
    subject_id: rx.Field[str] = rx.field("")
    subject_name: rx.Field[str] = rx.field("")
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    @rx.event
    def ask_to(self, doing: str, subject_id: str, subject_name: str) -> None:
        self.doing, self.subject_id, self.subject_name, self.errors = doing, subject_id, subject_name, {}

    @rx.event
    def close(self) -> None:
        self.doing, self.errors = "", {}

    async def _attempt(self, call: Awaitable[T], *fields: str) -> T | None:
        """Closes the dialog, or shows the refusal beside its field and returns None."""
        try:
            result = await call
        except ApiError as error:
            self.errors = errors_of(error, *fields)
            return None
        self.doing, self.errors = "", {}
        return result

    def _confirmed(self) -> bool:
        """False for a second click on the button."""
        was_open, self.doing = bool(self.doing), ""
        return was_open


def form_dialog(
    state: Any, doing: str, title: Any, hint: Any, on_submit: Any, label: Any, *fields: Any
) -> rx.Component:
    body = form(state.errors, on_submit, *fields, dialog_buttons(label, type="submit"))
    return dialog(state.doing == doing, state.close, title, hint, body)


def confirmation(state: Any, doing: str, title: Any, hint: Any, on_confirm: Any, label: Any) -> rx.Component:
    buttons = dialog_buttons(label, color_scheme="red", on_click=on_confirm)
    return dialog(state.doing == doing, state.close, title, hint, buttons)
