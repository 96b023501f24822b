from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.chat.turns import Turn
from ui.client.connection import api
from ui.client.generated.fragments import ConversationLink
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page, query_value
from ui.sources.state import SourceState

MESSAGES_AT_A_TIME = 40


class ChatState(rx.State):
    conversation_id: rx.Field[str] = rx.field("")
    turns: rx.Field[list[Turn]] = rx.field(default_factory=list)
    earlier_page: rx.Field[str | None] = rx.field(None)
    history: rx.Field[list[ConversationLink]] = rx.field(default_factory=list)
    history_page: rx.Field[str | None] = rx.field(None)
    sent_count: rx.Field[int] = rx.field(0)  # the question box empties when this changes, so a refusal loses no typing
    is_confirming: rx.Field[bool] = rx.field(False)

    @rx.var
    def is_waiting(self) -> bool:
        return bool(self.turns) and self.turns[-1].is_open

    @rx.event
    async def load(self) -> list[Any]:
        async def load() -> None:
            course = await load_course(self)
            source, wanted = await self.get_state(SourceState), query_value(self, "chat")
            if not wanted or wanted != self.conversation_id or source.corpus_id != course.course_id:
                source.edition_id = ""
            self.conversation_id = wanted
            await self._load_history()
            if wanted:
                await self._load_earlier()

        self.turns, self.history, self.earlier_page, self.history_page, self.is_confirming = [], [], None, None, False
        await open_page(self, load)
        return [_follow(turn.id) for turn in self.turns if turn.is_open]

    @rx.event
    async def send(self, form: dict[str, Any]) -> Any:
        if not form["question"].strip() or self.is_waiting:
            return None
        client, is_new = api(self), not self.conversation_id
        conversation_id = self.conversation_id or (await client.start_conversation(id_in_path(self))).id
        reply = await client.send_message(conversation_id, form["question"])
        self.conversation_id, self.sent_count = conversation_id, self.sent_count + 1
        exchange = (await client.messages(conversation_id, 2)).messages
        self.turns = [*self.turns, *(Turn.of(edge.node) for edge in reversed(exchange.edges))]
        # A new conversation gets its own address, and loading that follows the reply.
        return rx.redirect(f"{self._path()}?chat={conversation_id}", replace=True) if is_new else _follow(reply.id)

    @rx.event(background=True)
    async def follow(self, message_id: str) -> None:
        async for message in api(self).message_updated(message_id):
            async with self:
                self.turns = [Turn.of(message) if turn.id == message_id else turn for turn in self.turns]

    @rx.event
    async def retry(self, message_id: str, run_id: str) -> Any:
        await api(self).retry_run(run_id)
        return _follow(message_id)

    @rx.event
    async def stop(self) -> None:
        if self.is_waiting:
            await api(self).cancel_run(self.turns[-1].run_id)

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
    async def delete(self) -> EventSpec:
        self.is_confirming = False
        await api(self).delete_conversation(self.conversation_id)
        return rx.redirect(self._path(), replace=True)

    async def _load_earlier(self) -> None:
        page = (await api(self).messages(self.conversation_id, MESSAGES_AT_A_TIME, self.earlier_page)).messages
        self.turns = [*(Turn.of(edge.node) for edge in reversed(page.edges)), *self.turns]
        self.earlier_page = page.page_info.end_cursor if page.page_info.has_next_page else None

    async def _load_history(self) -> None:
        page = await api(self).conversations(id_in_path(self), self.history_page)
        self.history = [*self.history, *(edge.node for edge in page.edges)]
        self.history_page = page.page_info.end_cursor if page.page_info.has_next_page else None

    def _path(self) -> str:
        return f"/courses/{id_in_path(self)}/ask"


def _follow(message_id: str) -> Any:
    return ChatState.follow(message_id)  # type: ignore[misc]
