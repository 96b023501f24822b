from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.chat.turns import Turn
from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.fragments import ConversationLink
from ui.client.paging import next_cursor
from ui.components.progress import retry_run
from ui.courses.state import load_course
from ui.shell.safety import show_failure
from ui.shell.state import id_in_path, open_page, query_value
from ui.sources.state import SourceState

MESSAGES_AT_A_TIME = 40


class ChatState(rx.State):
    conversation_id: rx.Field[str] = rx.field("")
    turns: rx.Field[list[Turn]] = rx.field(default_factory=list)
    earlier_page: rx.Field[str | None] = rx.field(None)
    history: rx.Field[list[ConversationLink]] = rx.field(default_factory=list)
    history_page: rx.Field[str | None] = rx.field(None)
    unsent: rx.Field[str] = rx.field("")
    is_confirming: rx.Field[bool] = rx.field(False)

    @rx.var
    def is_waiting(self) -> bool:
        return bool(self.turns) and self.turns[-1].is_open

    @rx.event
    async def load(self) -> list[Any]:
        """The address names the conversation and the open source, so that Back, reloading and links all work."""
        wanted = query_value(self, "chat")
        shown_before = len(self.turns) if wanted == self.conversation_id else 0

        async def load() -> None:
            await load_course(self)
            await self._load_history()
            await self._load_source()
            if wanted:
                await self._load_earlier()
            while self.earlier_page and len(self.turns) < shown_before:
                await self._load_earlier()

        self.conversation_id, self.unsent, self.is_confirming = wanted, "", False
        self.turns, self.history, self.earlier_page, self.history_page = [], [], None, None
        await open_page(self, load)
        return [_follow(turn.id) for turn in self.turns if turn.is_open]

    @rx.event
    async def send(self, question: str) -> Any:
        client, is_new = api(self), not self.conversation_id
        try:
            conversation_id = self.conversation_id or (await client.start_conversation(id_in_path(self))).id
            reply = await client.send_message(conversation_id, question)
        except ApiError as error:
            self.unsent = question
            return show_failure(error)
        self.conversation_id, self.unsent = conversation_id, ""
        exchange = (await client.messages(conversation_id, 2)).messages
        self.turns = [*self.turns, *(Turn.of(edge.node) for edge in reversed(exchange.edges))]
        # A new conversation gets its own address, and loading that follows the reply.
        return rx.redirect(self._address(), replace=True) if is_new else _follow(reply.id)

    @rx.event
    async def open_source(self, edition_id: str, start: int, end: int) -> EventSpec:
        source = await self.get_state(SourceState)
        if (source.edition_id, source.start, source.end) == (edition_id, start, end):
            source.openings += 1  # the address stays, but the viewer scrolls back
        return rx.redirect(self._address(source=edition_id, start=start, end=end), replace=bool(source.edition_id))

    @rx.event
    def close_source(self) -> EventSpec:
        return rx.redirect(self._address(), replace=True)

    @rx.event(background=True)
    async def follow(self, message_id: str) -> None:
        async for message in api(self).message_updated(message_id):
            async with self:
                self.turns = [Turn.of(message) if turn.id == message_id else turn for turn in self.turns]

    @rx.event
    async def retry(self, message_id: str, run_id: str) -> Any:
        await retry_run(self, run_id)
        return _follow(message_id)

    @rx.event
    async def stop(self, run_id: str) -> None:
        await api(self).cancel_run(run_id)

    @rx.event
    async def show_earlier(self) -> None:
        if self.earlier_page:
            await self._load_earlier()

    @rx.event
    async def show_more_history(self) -> None:
        if self.history_page:
            await self._load_history()

    @rx.event
    def set_confirming(self, is_confirming: bool) -> None:
        self.is_confirming = is_confirming

    @rx.event
    async def delete(self) -> EventSpec | None:
        if not self.is_confirming:  # a second click on the button
            return None
        self.is_confirming = False
        await api(self).delete_conversation(self.conversation_id)
        self.conversation_id = ""
        return rx.redirect(self._address(), replace=True)

    async def _load_earlier(self) -> None:
        page = (await api(self).messages(self.conversation_id, MESSAGES_AT_A_TIME, self.earlier_page)).messages
        self.turns = [*(Turn.of(edge.node) for edge in reversed(page.edges)), *self.turns]
        self.earlier_page = next_cursor(page.page_info)

    async def _load_history(self) -> None:
        page = await api(self).conversations(id_in_path(self), self.history_page)
        self.history = [*self.history, *(edge.node for edge in page.edges)]
        self.history_page = next_cursor(page.page_info)

    async def _load_source(self) -> None:
        source = await self.get_state(SourceState)
        source.edition_id = ""
        if edition_id := query_value(self, "source"):
            with suppress(ApiError):  # deleted or hidden since, which its citation now says
                await source._open(edition_id)

    def _address(self, **place: object) -> str:
        query = {"chat": self.conversation_id, **place} if self.conversation_id else {}
        return f"/courses/{quote(id_in_path(self))}/ask?{urlencode(query)}".removesuffix("?")


def _follow(message_id: str) -> Any:
    return ChatState.follow(message_id)  # type: ignore[misc]
