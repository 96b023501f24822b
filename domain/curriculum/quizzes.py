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


async def count_given_away(work: UnitOfWork, course_id: UUID, draft_revision: int, quizzes: list[Quiz]) -> int:
    """Questions of exams, or of quizzes that hold their answers back, whose answers a practice quiz shows at once."""
    labels = await revisions.labels_at(work, course_id, draft_revision, quizzes)
    shown, held = set[UUID](), set[UUID]()
    for quiz in quizzes:
        (shown if _shows_answers(quiz) else held).update(each.question_id for each in revisions.askable(quiz, labels))
    return len(shown & held)


async def troubles(work: UnitOfWork, course_id: UUID, draft_revision: int, blocks: Iterable[Block]) -> list[Trouble]:
    """Each quiz that nobody could take, or that gives away another's answers."""
    placed = [(block.lesson_id, quiz) for block in blocks for quiz in quizzes_among([block])]
    labels = await revisions.labels_at(work, course_id, draft_revision, [quiz for _, quiz in placed])
    held = {e.question_id: q for _, q in placed if not _shows_answers(q) for e in revisions.askable(q, labels)}
    found = []
    for lesson_id, quiz in placed:
        try:
            revisions.deal(quiz, labels, random.Random(0))
        except Invalid as error:
            found.append(Trouble(lesson_id, error, forbids_publishing=True))
        spoiled = (held.get(each.question_id) for each in revisions.askable(quiz, labels))
        if _shows_answers(quiz) and (other := next(filter(None, spoiled), None)):
            told = Invalid("“{title}” shows answers to questions of “{name}”.", title=quiz.title, name=other.title)
            found.append(Trouble(lesson_id, told, forbids_publishing=False))
    return found


def _shows_answers(quiz: Quiz) -> bool:
    return quiz.reveal is Reveal.AFTER_SUBMITTING and not quiz.is_exam
