"""Questions as they once stood. Callers have checked access."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.orm import aliased
from sqlmodel import col

from domain.bank.entities import QuestionRevision
from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.items.kinds import QUESTION, Question
from domain.items.quiz import Draw, Quiz


class Label(NamedTuple):
    """What is needed of a question to choose it."""

    question_id: UUID
    revision_id: UUID
    tags: list[str]
    difficulty: str

    def fits(self, draw: Draw) -> bool:
        own = {tag.casefold() for tag in self.tags}
        return draw.difficulty in (None, self.difficulty) and all(tag.casefold() in own for tag in draw.tags)


class Asked(NamedTuple):
    question_id: UUID
    question: Question


async def labels_at(
    work: UnitOfWork, course_id: UUID, draft_revision: int, quizzes: Sequence[Quiz] | None = None
) -> list[Label]:
    """With `quizzes`, at least those that they can ask."""
    row, key = QuestionRevision, col(QuestionRevision.question_id)
    content = col(row.content)
    chosen = sa.select(col(row.is_deleted), key, col(row.id), content["tags"], content["difficulty"].as_string())
    chosen = chosen.where(col(row.course_id) == course_id, col(row.draft_revision) <= draft_revision)
    if quizzes is not None and not any(quiz.draws for quiz in quizzes):
        chosen = chosen.where(among(key, (each.question_id for quiz in quizzes for each in quiz.entries)))
    latest = chosen.ext(distinct_on(key)).order_by(key, col(row.number).desc())
    return [Label(*rest) for is_deleted, *rest in await work.execute(latest) if not is_deleted]


async def in_force(work: UnitOfWork, revision_ids: Iterable[UUID]) -> dict[UUID, Asked]:
    """Each revision, or its correction."""
    row, correction = QuestionRevision, aliased(QuestionRevision)
    chosen = sa.select(col(row.id), col(row.question_id), sa.func.coalesce(correction.content, row.content))
    chosen = chosen.outerjoin(correction, col(correction.id) == row.correction_id).where(among(row.id, revision_ids))
    return {key: Asked(owner, QUESTION.validate_python(content)) for key, owner, content in await work.execute(chosen)}


def askable(quiz: Quiz, labels: Sequence[Label]) -> list[Label]:
    listed = {each.question_id for each in quiz.entries}
    return [each for each in labels if each.question_id in listed or any(map(each.fits, quiz.draws))]


def deal(quiz: Quiz, labels: Sequence[Label], chance: random.Random) -> list[Label]:
    """The questions of one attempt, each once. Raises `Invalid` if the bank cannot fill the quiz."""
    rest = {each.question_id: each for each in labels}
    listed = [rest.pop(each.question_id) for each in quiz.entries if each.question_id in rest]
    pools = [[each.question_id for each in rest.values() if each.fits(draw)] for draw in quiz.draws]
    places = [pool for pool, draw in zip(pools, quiz.draws, strict=True) for _ in range(draw.count)]
    for pool in pools:
        chance.shuffle(pool)
    taken: dict[UUID, int] = {}

    def fill(place: int, tried: set[UUID]) -> bool:
        """Draws may share questions, so an earlier one gives way if it has another to take."""
        if (free := next((each for each in places[place] if each not in taken), None)) is not None:
            taken[free] = place
            return True
        for each in places[place]:
            if each not in tried and (tried.add(each) or fill(taken[each], tried)):  # type: ignore[func-returns-value]
                taken[each] = place
                return True
        return False

    if not all(fill(place, set()) for place in range(len(places))):
        raise Invalid("The bank has too few questions for the random draws of “{title}”.", title=quiz.title)
    paper = listed + [rest[each] for each in sorted(taken, key=taken.__getitem__)]
    if not paper:
        raise Invalid("The quiz “{title}” has no questions.", title=quiz.title)
    if quiz.shuffles_questions:
        chance.shuffle(paper)
    return paper
