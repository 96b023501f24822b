import reflex as rx

from ui.shell.state import open_page
from ui.sources.state import SourceState


class OwnPageState(rx.State):
    @rx.event
    async def load(self) -> None:
        """The page fetches its own data from the browser."""
        await open_page(self, (await self.get_state(SourceState))._follow_address)
