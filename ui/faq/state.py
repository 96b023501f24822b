from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.fragments import EscalationRow, FaqRow
from ui.client.paging import next_cursor
from ui.components.forms import errors_of
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page


class FaqState(rx.State):
    entries: rx.Field[list[FaqRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    sent: rx.Field[list[EscalationRow]] = rx.field(default_factory=list)
    doing: rx.Field[str] = rx.field("")  # which dialog is open: "edit" or "delete"
    entry_id: rx.Field[str] = rx.field("")
    question: rx.Field[str] = rx.field("")
    answer: rx.Field[str] = rx.field("")
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            await load_course(self)
            await self._reload()
            own = await api(self).escalations(id_in_path(self), only_own=True)
            self.sent = [edge.node for edge in own.edges]

        self.doing = ""
        await open_page(self, load)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._load_page()

    @rx.event
    def begin(self, doing: str, entry_id: str, question: str, answer: str) -> None:
        self.doing, self.entry_id, self.question, self.answer, self.errors = doing, entry_id, question, answer, {}

    @rx.event
    def close(self) -> None:
        self.doing = ""

    @rx.event
    async def save(self, form: dict[str, Any]) -> EventSpec | None:
        if not self.doing:  # a second click on the button
            return None
        try:
            if self.entry_id:
                await api(self).update_faq_entry(self.entry_id, form["question"], form["answer"])
            else:
                await api(self).pin_answer(id_in_path(self), form["question"], form["answer"])
        except ApiError as error:
            self.errors = errors_of(error, "question", "answer")
            return None
        self.doing = ""
        await self._reload()
        return say("faq.saved")

    @rx.event
    async def delete(self) -> None:
        if self.doing:
            self.doing = ""
            await api(self).delete_faq_entry(self.entry_id)
            await self._reload()

    async def _reload(self) -> None:
        self.entries, self.next_page = [], None
        await self._load_page()

    async def _load_page(self) -> None:
        page = await api(self).faq(id_in_path(self), self.next_page)
        self.entries = [*self.entries, *(edge.node for edge in page.edges)]
        self.next_page = next_cursor(page.page_info)
