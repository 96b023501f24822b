from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.components.browser import run_in_browser
from ui.components.dialogs import Dialogs
from ui.shell.state import id_in_path, open_page


class RecoveryState(Dialogs, rx.State):
    sends_mail: rx.Field[bool] = rx.field(False)
    address: rx.Field[str] = rx.field("")  # set once it has been written to, or confirmed

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            self.sends_mail = (await api(self).sends_mail()).sends_mail

        self.address, self.errors = "", {}
        await open_page(self, load, for_guests=True)

    @rx.event
    async def verify(self) -> None:
        async def load() -> None:
            self.address = await api(self).verify_email(id_in_path(self))

        await open_page(self, load, for_guests=True)

    @rx.event
    async def request_link(self, form: dict[str, Any]) -> None:
        if not self.address and await self._attempt(api(self).request_password_reset(form["email"]), "email"):
            self.address = form["email"]

    @rx.event
    async def set_password(self, form: dict[str, Any]) -> EventSpec | None:
        signed_in = await self._attempt(api(self).reset_password(id_in_path(self), form["password"]), "password")
        return run_in_browser("openSession", signed_in.refresh_token, "/") if signed_in else None
