import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import MailRow
from ui.client.paging import extended
from ui.shell.state import open_page


class OutboxState(rx.State):
    mails: rx.Field[list[MailRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            self.mails, self.next_page = extended([], await api(self).outbox())

        await open_page(self, load)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            self.mails, self.next_page = extended(self.mails, await api(self).outbox(self.next_page))
