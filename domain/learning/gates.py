"""Quizzes that a student must pass."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.blocks.kinds import BlockKind
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.items.quiz import Gate
from domain.learning.entities import Enrolment, Result


class Hurdle(NamedTuple):
    block_id: UUID
    lesson_id: UUID
    title: str
    gate: str
    pass_mark: float


async def unpassed(work: UnitOfWork, students: Sequence[Enrolment]) -> dict[UUID, list[Hurdle]]:
    """By enrolment. One who has completed the course has none, whatever a later version or regrade says."""
    going = [each for each in students if each.version and not each.completed_at]
    document, version = col(Block.document), (col(Block.course_id), col(Block.version))
    rules = document["title"].as_string(), document["gate"].as_string(), document["passMark"].as_float()
    gating = sa.select(*version, col(Block.id), col(Block.lesson_id), *rules).where(col(Block.kind) == BlockKind.QUIZ)
    gating = gating.where(rules[1] != Gate.NONE, sa.tuple_(*version).in_({(e.course_id, e.version) for e in going}))
    hurdles = defaultdict(list)
    for course_id, number, *rest in await work.execute(gating):
        hurdles[course_id, number].append(Hurdle(*rest))
    percent = sa.func.coalesce(Result.override, Result.earned, -1)
    own = sa.select(col(Result.enrolment_id), col(Result.block_id), percent).join(Enrolment)
    own = own.where(col(Enrolment.round) == Result.round, among(Enrolment.id, (each.id for each in going)))
    got = {(row[0], row[1]): row[2] for row in await work.execute(own)} if hurdles else {}
    return {
        one.id: [
            each
            for each in hurdles[one.course_id, one.version]
            if got.get((one.id, each.block_id), -1) < each.pass_mark
        ]
        for one in going
    }
