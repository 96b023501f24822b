from itertools import pairwise
from typing import Any
from urllib.parse import urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.chat.turns import Turn
from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import Rating
from ui.client.generated.fragments import ChatMessage, ConversationLink
from ui.client.paging import next_cursor
from ui.components.forms import errors_of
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
    open_form: rx.Field[str] = rx.field("")  # "comment" on a rating, or "note" for the educator
    form_about: rx.Field[str] = rx.field("")
    question: rx.Field[str] = rx.field("")  # the one that the form is about
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    @rx.var
    def latest_id(self) -> str:
        return self.turns[-1].id if self.turns else ""

    @rx.var
    def latest_words(self) -> str:
        return self.turns[-1].whole if self.turns else ""

    @rx.var
    def is_waiting(self) -> bool:
        return bool(self.turns) and self.turns[-1].is_open

    @rx.event
    async def load(self) -> list[Any]:
        """The address names the conversation and the open source, so that Back, reloading and links all work."""

        async def load() -> None:
            await load_course(self)
            await self._follow_address()

        return self._following() if await open_page(self, load) else []

    @rx.event
    def open_chat(self, conversation_id: str) -> EventSpec:
        return rx.redirect(self._address(conversation_id))

    @rx.event
    async def send(self, question: str) -> Any:
        client, is_new = api(self), not self.conversation_id
        focus = query_value(self, "collection") or None
        try:
            conversation_id = self.conversation_id or (await client.start_conversation(id_in_path(self), focus)).id
            reply = await client.send_message(conversation_id, question)
        except ApiError as error:
            self.unsent = question
            return show_failure(error)
        self.conversation_id, self.unsent = conversation_id, ""
        exchange = (await client.messages(conversation_id, 2)).messages
        self.turns = [*self.turns, *(Turn.of(edge.node) for edge in reversed(exchange.edges))]
        # A new conversation gets its own address, and loading that follows the reply.
        return rx.redirect(self._address(self.conversation_id), replace=True) if is_new else _follow(reply.id)

    @rx.event(background=True)
    async def follow(self, message_id: str) -> None:
        async for message in api(self).message_updated(message_id):
            async with self:
                self._show(message)

    @rx.event
    async def stop(self, message_id: str) -> None:
        await api(self).stop_message(message_id)

    @rx.event
    async def regenerate(self, message_id: str) -> Any:
        if not self.is_waiting:  # a second click on the button
            self._show(await api(self).regenerate_message(message_id))
        return _follow(message_id)

    @rx.event
    async def use_general_knowledge(self, message_id: str) -> Any:
        if not self.is_waiting:
            self._show(await api(self).answer_from_general_knowledge(message_id))
        return _follow(message_id)

    @rx.event
    async def rate(self, message_id: str, rating: str) -> None:
        """Pressing the same thumb again takes it back."""
        is_same = any(turn.id == message_id and turn.rating == rating for turn in self.turns)
        self._show(await api(self).rate_message(message_id, None if is_same else Rating(rating)))
        if rating == Rating.UNHELPFUL and not is_same:
            self.open_form, self.form_about, self.errors = "comment", message_id, {}

    @rx.event
    def show_form(self, which: str, message_id: str) -> None:
        self.open_form, self.form_about, self.errors = which, message_id, {}
        if asked := [before.text for before, turn in pairwise(self.turns) if turn.id == message_id]:
            self.question = asked[0]

    @rx.event
    async def submit_form(self, form: dict[str, Any]) -> None:
        try:
            if self.open_form == "comment":
                self._show(await api(self).rate_message(self.form_about, Rating.UNHELPFUL, form["comment"]))
            elif self.open_form == "note":
                self._show(await api(self).escalate_message(self.form_about, form["question"], form["note"]))
        except ApiError as error:
            self.errors = errors_of(error, self.open_form, "question")
        else:
            self.open_form = ""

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
        return rx.redirect(self._address(self.conversation_id), replace=True)

    async def _follow_address(self, *, keeps_history: bool = False) -> None:
        wanted = query_value(self, "chat")
        shown_before = len(self.turns) if wanted == self.conversation_id else 0
        self.conversation_id, self.unsent, self.is_confirming, self.open_form = wanted, "", False, ""
        self.turns, self.earlier_page = [], None
        if not keeps_history:
            self.history, self.history_page = [], None
            await self._load_history()
        await (await self.get_state(SourceState))._follow_address()
        if wanted:
            await self._load_earlier()
        while self.earlier_page and len(self.turns) < shown_before:
            await self._load_earlier()

    @rx.event
    async def note_click(self, message_id: str) -> None:
        await api(self).note_citation_click(message_id)

    def _following(self) -> list[Any]:
        return [_follow(turn.id) for turn in self.turns if turn.is_open]

    async def _load_earlier(self) -> None:
        page = (await api(self).messages(self.conversation_id, MESSAGES_AT_A_TIME, self.earlier_page)).messages
        self.turns = [*(Turn.of(edge.node) for edge in reversed(page.edges)), *self.turns]
        self.earlier_page = next_cursor(page.page_info)

    async def _load_history(self) -> None:
        page = await api(self).conversations(id_in_path(self), self.history_page)
        self.history = [*self.history, *(edge.node for edge in page.edges)]
        self.history_page = next_cursor(page.page_info)

    def _show(self, message: ChatMessage) -> None:
        self.turns = [Turn.of(message) if turn.id == message.id else turn for turn in self.turns]

    def _address(self, conversation_id: str) -> str:
        """The tutor may be beside a lesson, which stays."""
        query = {name: query_value(self, name) for name in ("draft", "lesson", "collection")} | {
            "chat": conversation_id
        }
        return f"{self.router.url.path}?{urlencode({k: v for k, v in query.items() if v})}".removesuffix("?")


def _follow(message_id: str) -> Any:
    return ChatState.follow(message_id)  # type: ignore[misc]
