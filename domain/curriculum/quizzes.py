"""The quizzes of a version, taken together."""

import random
from collections.abc import Iterable
from uuid import UUID

from domain.bank import revisions
from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.items.quiz import QUIZ, Quiz, Reveal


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
        side = shown if quiz.reveal is Reveal.AFTER_SUBMITTING and not quiz.is_exam else held
        side.update(each.question_id for each in revisions.askable(quiz, labels))
    return len(shown & held)
