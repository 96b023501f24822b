"""Answers that an educator has pinned. Everyone in the course reads them."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.conversations.talking import MAX_MESSAGE
from domain.core.errors import Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.text import required_line, required_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.questions.entities import FaqEntry

MAX_ANSWER = 5000
MAX_ENTRIES = 500


async def page_of(work: UnitOfWork, corpus_id: UUID, wanted: Slice) -> Page[FaqEntry]:
    await corpora.corpus_to_read(work, corpus_id)
    return await paginate(work, select(FaqEntry).where(FaqEntry.corpus_id == corpus_id), wanted, descending=True)


async def all_in(work: UnitOfWork, corpus_id: UUID) -> Sequence[FaqEntry]:
    """Newest first. The caller has checked access."""
    return await work.all(select(FaqEntry).filter_by(corpus_id=corpus_id).order_by(col(FaqEntry.created_at).desc()))


async def pin(work: UnitOfWork, corpus_id: UUID, question: str, answer: str) -> FaqEntry:
    """Pinning the same question again replaces its answer."""
    corpus = await corpora.corpus_to_edit(work, corpus_id)
    question, answer = _checked_question(question), checked_answer(answer)
    own = select(FaqEntry).where(FaqEntry.corpus_id == corpus_id)
    if same := await work.first(own.where(sa.func.lower(FaqEntry.question) == sa.func.lower(question))):
        same.answer = answer
        return same
    if await work.first(own.offset(MAX_ENTRIES - 1).limit(1)):
        raise Invalid("The FAQ is full, at {limit} answers. Remove one first.", field="question", limit=MAX_ENTRIES)
    return await work.add(
        FaqEntry(organization_id=corpus.organization_id, corpus_id=corpus_id, question=question, answer=answer)
    )


async def update(work: UnitOfWork, entry_id: UUID, *, question: str | None, answer: str | None) -> FaqEntry:
    entry = await _entry_to_edit(work, entry_id)
    if question is not None:
        entry.question, entry.embedding_model = _checked_question(question), None
    if answer is not None:
        entry.answer = checked_answer(answer)
    return entry


async def delete(work: UnitOfWork, entry_id: UUID) -> FaqEntry:
    entry = await _entry_to_edit(work, entry_id)
    await work.session.delete(entry)
    return entry


def checked_answer(answer: str) -> str:
    return required_text(answer, field="answer", limit=MAX_ANSWER)


def _checked_question(question: str) -> str:
    return required_line(question, field="question", limit=MAX_MESSAGE)


async def _entry_to_edit(work: UnitOfWork, entry_id: UUID) -> FaqEntry:
    is_readable = col(FaqEntry.corpus_id).in_(corpora.readable_ids(work.principal))
    entry = await work.first(select(FaqEntry).where(FaqEntry.id == entry_id, is_readable))
    if entry is None:
        raise NotFound("This answer doesn't exist, or you don't have access to it.")
    await corpora.corpus_to_edit(work, entry.corpus_id)
    return entry
