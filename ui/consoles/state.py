import asyncio

import reflex as rx

from ui.client.connection import api
from ui.shell.state import id_in_path, open_page


class ConsoleState(rx.State):
    """The pages fetch their own data. Asking for a little first turns away whoever may not see it."""

    @rx.event
    async def load(self) -> None:
        await open_page(self, lambda: api(self).kept_for(id_in_path(self)))

    @rx.event
    async def load_platform(self) -> None:
        await open_page(self, api(self).flags)

    @rx.event
    async def load_for_guests(self) -> None:
        await open_page(self, lambda: asyncio.sleep(0), for_guests=True)
