"""What the tutor was asked and how it fared, for a course's authors. It never says who asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

import numpy as np
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.ai.metering import Meter
from domain.conversations.entities import Conversation, Grounding, Message, Rating
from domain.core.paging import Page, Slice, check_page_size, paginate
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.questions.entities import LoggedQuestion
from domain.questions.likeness import likeness, vectors_of

GROUPED = 1000  # the newest questions
SAME_TOPIC = 0.45
UNCOVERED = (Grounding.NOT_COVERED, Grounding.GENERAL_KNOWLEDGE)


class QuestionFilter(StrEnum):
    ALL = "ALL"
    NOT_COVERED = "NOT_COVERED"
    UNHELPFUL = "UNHELPFUL"


@dataclass(frozen=True)
class Asked:
    row: LoggedQuestion
    reply: Message

    @property
    def is_uncovered(self) -> bool:
        return self.reply.grounding in UNCOVERED


@dataclass(frozen=True)
class Topic:
    """Its most typical question comes first."""

    questions: Sequence[Asked]

    @property
    def uncovered_count(self) -> int:
        return sum(each.is_uncovered for each in self.questions)

    def rated(self, rating: Rating) -> int:
        return sum(each.reply.rating is rating for each in self.questions)


async def note(work: UnitOfWork, conversation: Conversation, message_id: UUID, question: str) -> None:
    """What is asked of a shared library is no business of its other authors."""
    if (await corpora.corpus_to_read(work, conversation.corpus_id)).is_private:
        return
    row = LoggedQuestion(
        organization_id=conversation.organization_id,
        corpus_id=conversation.corpus_id,
        message_id=message_id,
        question=question,
    )
    await work.execute(insert(LoggedQuestion).values(row.model_dump()).on_conflict_do_nothing())


async def page_of(work: UnitOfWork, corpus_id: UUID, wanted: Slice, only: QuestionFilter) -> Page[Asked]:
    await corpora.corpus_to_edit(work, corpus_id)
    rows = _answered(corpus_id)
    if only is QuestionFilter.NOT_COVERED:
        rows = rows.where(col(Message.grounding).in_(UNCOVERED))
    if only is QuestionFilter.UNHELPFUL:
        rows = rows.where(Message.rating == Rating.UNHELPFUL)
    page = await paginate(work, rows, wanted, descending=True)
    return Page(await _with_replies(work, page.rows), page.cursors, page.has_next, page.has_previous)


async def topics(work: UnitOfWork, corpus_id: UUID, count: int) -> list[Topic]:
    """Those that the materials fail most often come first."""
    meter = Meter(work, (await corpora.corpus_to_edit(work, corpus_id)).organization_id, "topics")
    check_page_size(count)
    rows = await work.all(_answered(corpus_id).order_by(col(LoggedQuestion.created_at).desc()).limit(GROUPED))
    if not rows:
        return []
    asked, vectors = await _with_replies(work, rows), await vectors_of(meter, rows)
    found = [Topic([asked[at] for at in group]) for group in _groups(await likeness(meter, vectors, vectors))]
    found.sort(key=lambda topic: (-topic.uncovered_count, -topic.rated(Rating.UNHELPFUL), -len(topic.questions)))
    return found[:count]


def _groups(alike: Any) -> list[list[int]]:
    """The question with the most neighbours takes them as its group, and so on with the rest."""
    is_left, groups = np.ones(len(alike), bool), []
    closeness = np.where(alike >= SAME_TOPIC, alike, 0)
    pull = closeness.sum(axis=1)
    while is_left.any():
        centre = int(np.where(is_left, pull, -1).argmax())
        [members] = np.nonzero(is_left & (closeness[centre] > 0))
        groups.append(sorted(members.tolist(), key=lambda at: -alike[centre, at]))
        is_left[members] = False
        pull -= closeness[:, members].sum(axis=1)
    return groups


def _answered(corpus_id: UUID) -> SelectOfScalar[LoggedQuestion]:
    own = select(LoggedQuestion).where(LoggedQuestion.corpus_id == corpus_id)
    return own.join(Message).where(col(Message.grounding).is_not(None), col(Message.care).is_(None))


async def _with_replies(work: UnitOfWork, rows: Sequence[LoggedQuestion]) -> list[Asked]:
    replies = await work.all(select(Message).where(col(Message.id).in_([row.message_id for row in rows])))
    by_id = {reply.id: reply for reply in replies}
    return [Asked(row, by_id[row.message_id]) for row in rows]
