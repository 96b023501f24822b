from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.users import User
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.identity import accounts
from domain.questions import entities, faq, inbox
from domain.questions.entities import EscalationStatus

strawberry.enum(EscalationStatus, description="Whether an author has dealt with an escalation, and how.")


@strawberry.type(description="A question that a student has sent to a course's authors.")
class Escalation:
    id: strawberry.ID = about("The escalation's id.")
    conversation_id: strawberry.ID = about("Where it was asked. Only the student can open that.")
    question: str = about("The question.")
    note: str | None = about("What the student added.")
    status: EscalationStatus = about("Where it stands.")
    answer: str | None = about("An author's answer.")
    created_at: datetime = about("When it was sent.")
    closed_at: datetime | None = about("When it was last answered or dismissed.")
    user_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Escalation) -> Self:
        shown = row.model_dump(include={"question", "note", "status", "answer", "created_at", "closed_at", "user_id"})
        return cls(id=as_id(row.id), conversation_id=as_id(row.conversation_id), **shown)

    @strawberry.field(description="Who sent it. Null if they have left the organisation.")
    async def student(self, info: Info) -> User | None:
        row = await info.context.load(accounts.users_by_id, self.user_id)
        return User.of(row) if row else None


@strawberry.input(description="An author's answer to an escalation.")
class AnswerEscalationInput:
    escalation_id: strawberry.ID = about("The escalation. Answering again replaces the answer.")
    answer: str = about(f"Up to {faq.MAX_ANSWER} characters.")
    pin_as: str | None = about("If given, the answer also joins the FAQ under this question.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A corpus's escalations, newest first: all for an author, else the caller's own.")
    async def escalations(
        self,
        info: Info,
        corpus_id: strawberry.ID,
        is_open: bool | None = None,
        only_own: bool = False,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Escalation]:
        async with info.context.work() as work:
            page = await inbox.page_of(
                work, parse_id(corpus_id), Slice(first, after), is_open=is_open, only_own=only_own
            )
        return connection(page, Escalation.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Answer an escalation. For the course's authors.")
    async def answer_escalation(self, info: Info, input: AnswerEscalationInput) -> Escalation:
        async with info.context.work() as work:
            row = await inbox.answer(work, parse_id(input.escalation_id), input.answer, pin_as=input.pin_as)
        return Escalation.of(row)

    @strawberry.mutation(description="Close an escalation without an answer. For the course's authors.")
    async def dismiss_escalation(self, info: Info, id: strawberry.ID) -> Escalation:
        async with info.context.work() as work:
            return Escalation.of(await inbox.dismiss(work, parse_id(id)))
