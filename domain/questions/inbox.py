"""A student hands a question to the course's authors, who alone see it, with the student's name."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.conversations import access, talking
from domain.conversations.access import MessageState
from domain.conversations.entities import ConversationKind
from domain.core.errors import Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.prepared import CALLER, among_given
from domain.core.principal import Principal
from domain.core.tables import now
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course
from domain.notifications import sending
from domain.notifications.entities import NotificationKind
from domain.questions import faq
from domain.questions.entities import Escalation, EscalationStatus


def visible(principal: Principal) -> SelectOfScalar[Escalation]:
    corpus = col(Escalation.corpus_id)
    is_own = (col(Escalation.user_id) == principal.user_id) & corpus.in_(corpora.readable_ids(principal))
    return select(Escalation).where(is_own | corpus.in_(corpora.editable_ids(principal)))


async def escalate(work: UnitOfWork, message_id: UUID, question: str | None, note: str | None) -> MessageState:
    """Only what the student typed or approves is sent, never words of earlier turns. Asking again changes the note."""
    state = await talking.reply_to_change(work, message_id)
    reply, note = state.message, optional_text(note, field="note", limit=talking.MAX_MESSAGE)
    if earlier := (await by_message(work, [message_id])).get(message_id):
        earlier.note = note or earlier.note
        return state
    conversation = await access.get(work, reply.conversation_id)
    if conversation.kind is not ConversationKind.TUTOR:
        raise Invalid("Only a question to the tutor can be sent to the course's authors.", field="messageId")
    [asked] = await access.before(work, reply, 1)
    escalation = await work.add(
        Escalation(
            organization_id=reply.organization_id,
            corpus_id=conversation.corpus_id,
            message_id=reply.id,
            conversation_id=conversation.id,
            user_id=conversation.user_id,
            question=optional_text(question, field="question", limit=talking.MAX_MESSAGE) or asked.text,
            note=note,
        )
    )
    if course := await work.session.get(Course, conversation.corpus_id):
        told, path = await sending.authors_of(work, course.id), f"/courses/{course.id}/questions"
        await sending.notify(work, told, NotificationKind.QUESTION_ASKED, course, escalation.id, path)
    return state


async def page_of(
    work: UnitOfWork, corpus_id: UUID, wanted: Slice, *, is_open: bool | None, only_own: bool
) -> Page[Escalation]:
    await corpora.corpus_to_read(work, corpus_id)
    rows = visible(work.principal).where(Escalation.corpus_id == corpus_id)
    if is_open is not None:
        rows = rows.where((col(Escalation.status) == EscalationStatus.OPEN) == is_open)
    if only_own:
        rows = rows.where(Escalation.user_id == work.principal.user_id)
    return await paginate(work, rows, wanted, descending=True)


async def by_message(work: UnitOfWork, message_ids: Sequence[UUID]) -> dict[UUID, Escalation]:
    rows = await work.all(visible(work.principal).where(col(Escalation.message_id).in_(message_ids)))
    return {row.message_id: row for row in rows}


_OPEN_COUNTS = (
    visible(CALLER)
    .where(among_given(Escalation.corpus_id), Escalation.status == EscalationStatus.OPEN)
    .with_only_columns(col(Escalation.corpus_id), sa.func.count())
    .group_by(col(Escalation.corpus_id))
)


async def open_counts(work: UnitOfWork, corpus_ids: Sequence[UUID]) -> dict[UUID, int]:
    return dict(await work.run_rows(_OPEN_COUNTS, ids=list(corpus_ids)))


async def answer(work: UnitOfWork, escalation_id: UUID, text: str, *, pin_as: str | None) -> Escalation:
    """`pin_as` words the question for the FAQ, where the student's own wording may be too personal."""
    escalation = await _to_close(work, escalation_id)
    escalation.status, escalation.answer = EscalationStatus.ANSWERED, faq.checked_answer(text)
    if pin_as is not None:
        await faq.pin(work, escalation.corpus_id, pin_as, text)
    if course := await work.session.get(Course, escalation.corpus_id):
        told, path = [escalation.user_id], f"/courses/{course.id}/ask?chat={escalation.conversation_id}"
        await sending.notify(work, told, NotificationKind.QUESTION_ANSWERED, course, escalation.id, path)
    return escalation


async def dismiss(work: UnitOfWork, escalation_id: UUID) -> Escalation:
    escalation = await _to_close(work, escalation_id)
    if escalation.status is EscalationStatus.OPEN:
        escalation.status = EscalationStatus.DISMISSED
    return escalation


async def _to_close(work: UnitOfWork, escalation_id: UUID) -> Escalation:
    escalation = await work.first(visible(work.principal).where(Escalation.id == escalation_id))
    if escalation is None:
        raise NotFound("This question doesn't exist, or you don't have access to it.")
    await corpora.corpus_to_edit(work, escalation.corpus_id)
    escalation.closed_at = now()
    return escalation
