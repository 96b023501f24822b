"""The quizzes of a version, taken together."""

import random
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from domain.bank import revisions
from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.items.quiz import QUIZ, Quiz, Reveal


class Trouble(NamedTuple):
    lesson_id: UUID
    reason: Invalid
    forbids_publishing: bool


def quizzes_among(blocks: Iterable[Block]) -> list[Quiz]:
    return [QUIZ.validate_python(each.document) for each in blocks if each.kind is BlockKind.QUIZ]


async def check_dealable(work: UnitOfWork, course_id: UUID, draft_revision: int, quizzes: list[Quiz]) -> set[UUID]:
    """Raises for a quiz that nobody could take. Returns the editions that only random draws may cite."""
    if not quizzes:
        return set()
    labels = await revisions.labels_at(work, course_id, draft_revision, quizzes)
    for quiz in quizzes:
        revisions.deal(quiz, labels, random.Random(0))
    drawn = (each.revision_id for quiz in quizzes if quiz.draws for each in revisions.askable(quiz, labels))
    asked = (await revisions.in_force(work, drawn)).values()
    sources = await succession.sources(work, course_id, {c.citation_id for a in asked for c in a.question.citations})
    return {each.latest.edition_id for each in sources.values()}


async def review(
    work: UnitOfWork, course_id: UUID, draft_revision: int, blocks: Iterable[Block]
) -> tuple[list[Trouble], int]:
    """Each quiz that nobody could take or that shows answers which another holds back, and how many such answers."""
    placed = [(block.lesson_id, quiz) for block in blocks for quiz in quizzes_among([block])]
    labels = await revisions.labels_at(work, course_id, draft_revision, [quiz for _, quiz in placed])
    held = {e.question_id: q for _, q in placed if not _shows_answers(q) for e in revisions.askable(q, labels)}
    troubles, given_away = list[Trouble](), set[UUID]()
    for lesson_id, quiz in placed:
        try:
            revisions.deal(quiz, labels, random.Random(0))
        except Invalid as error:
            troubles.append(Trouble(lesson_id, error, forbids_publishing=True))
        shown = revisions.askable(quiz, labels) if _shows_answers(quiz) else ()
        if spoiled := [each.question_id for each in shown if each.question_id in held]:
            given_away.update(spoiled)
            other = held[spoiled[0]].title
            told = Invalid("“{title}” shows answers to questions of “{name}”.", title=quiz.title, name=other)
            troubles.append(Trouble(lesson_id, told, forbids_publishing=False))
    return troubles, len(given_away)


def _shows_answers(quiz: Quiz) -> bool:
    return quiz.reveal is Reveal.AFTER_SUBMITTING and not quiz.is_exam
