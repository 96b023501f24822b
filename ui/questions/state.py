from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import QuestionFilter
from ui.client.generated.fragments import EscalationRow, LoggedRow, TopicRow
from ui.client.paging import next_cursor
from ui.components.forms import errors_of
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page, query_value

# Each view, and its filters. The first of each is the default.
VIEWS = {"inbox": ["OPEN", "CLOSED"], "topics": [""], "log": [each.value for each in QuestionFilter]}


class QuestionsState(rx.State):
    view: rx.Field[str] = rx.field("inbox")
    only: rx.Field[str] = rx.field("OPEN")
    escalations: rx.Field[list[EscalationRow]] = rx.field(default_factory=list)
    topics: rx.Field[list[TopicRow]] = rx.field(default_factory=list)
    log: rx.Field[list[LoggedRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    is_loading: rx.Field[bool] = rx.field(False)

    answering: rx.Field[str] = rx.field("")  # an escalation's id
    question: rx.Field[str] = rx.field("")
    answer: rx.Field[str] = rx.field("")
    pins: rx.Field[bool] = rx.field(False)
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    @rx.event
    async def load(self) -> Any:
        view, only = query_value(self, "view"), query_value(self, "only")
        self.view = view if view in VIEWS else "inbox"
        self.only, self.answering, self.is_loading = only if only in VIEWS[self.view] else VIEWS[self.view][0], "", True
        yield
        await open_page(self, self._reload)
        self.is_loading = False

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._load_page()

    @rx.event
    def begin(self, escalation_id: str, question: str, answer: str | None) -> None:
        self.answering, self.question, self.answer, self.pins, self.errors = (
            escalation_id,
            question,
            answer or "",
            False,
            {},
        )

    @rx.event
    def close(self) -> None:
        self.answering = ""

    @rx.event
    def set_pins(self, pins: bool) -> None:
        self.pins = pins

    @rx.event
    async def send_answer(self, form: dict[str, Any]) -> None:
        if not self.answering:  # a second click on the button
            return
        try:
            await api(self).answer_escalation(self.answering, form["answer"], form.get("question"))
        except ApiError as error:
            self.errors = errors_of(error, "question", "answer")
            return
        self.answering = ""
        await self._reload()

    @rx.event
    async def dismiss(self, escalation_id: str) -> None:
        await api(self).dismiss_escalation(escalation_id)
        await self._reload()

    async def _reload(self) -> None:
        if not (await load_course(self)).can_edit:
            self.view, self.only = "log", QuestionFilter.ALL.value  # whose refusal says why
        self.escalations, self.topics, self.log, self.next_page = [], [], [], None
        await self._load_page()

    async def _load_page(self) -> None:
        client, course_id = api(self), id_in_path(self)
        if self.view == "topics":
            self.topics = list(await client.question_topics(course_id))
        elif self.view == "inbox":
            sent = await client.escalations(course_id, False, self.only == "OPEN", self.next_page)
            self.escalations = [*self.escalations, *(edge.node for edge in sent.edges)]
            self.next_page = next_cursor(sent.page_info)
        else:
            asked = await client.question_log(course_id, QuestionFilter(self.only), self.next_page)
            self.log = [*self.log, *(edge.node for edge in asked.edges)]
            self.next_page = next_cursor(asked.page_info)
