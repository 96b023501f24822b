"""Quizzes that a student must pass."""

from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.blocks.kinds import BlockKind
from domain.core.work import UnitOfWork
from domain.curriculum.contents import Version
from domain.curriculum.entities import Block
from domain.items.quiz import Gate


class Hurdle(NamedTuple):
    block_id: UUID
    lesson_id: UUID
    title: str
    gate: str
    pass_mark: float


async def of(work: UnitOfWork, version: Version) -> list[Hurdle]:
    document = col(Block.document)
    rules = document["title"].as_string(), document["gate"].as_string(), document["passMark"].as_float()
    gating = sa.select(col(Block.id), col(Block.lesson_id), *rules).where(rules[1] != Gate.NONE)
    own = gating.filter_by(kind=BlockKind.QUIZ, course_id=version.course_id, version=version.number)
    return [Hurdle(*row) for row in await work.execute(own)]
