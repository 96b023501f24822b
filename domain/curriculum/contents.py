"""Reading one version of a course, in a fixed number of queries. Callers have checked access to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.blocks import references
from domain.blocks.kinds import Document
from domain.citations import succession
from domain.citations.entities import Citation
from domain.citations.succession import Source
from domain.core.work import UnitOfWork
from domain.curriculum.entities import DRAFT, Block, Lesson, Module, Part

P = TypeVar("P", bound=Part)


class Version(NamedTuple):
    course_id: UUID
    number: int = DRAFT


@dataclass(frozen=True)
class Tree:
    modules: Sequence[Module]
    lessons_of: dict[UUID, list[Lesson]]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for module in self.modules for lesson in self.lessons_of[module.id]]


@dataclass(frozen=True)
class Sourced:
    """A block with what it cites. In the draft, a citation stands for its words in the newest edition that has them."""

    block: Block
    sources: Sequence[Source] = field(default_factory=list)

    @property
    def is_stale(self) -> bool:
        return sum(source.is_sound for source in self.sources) < len(self.block.citation_ids)

    @property
    def document(self) -> Document:
        moves = {str(each.citation.id): str(self.shown(each).id) for each in self.sources}
        has_moved = any(old != new for old, new in moves.items())
        return references.repointed(self.block.document, moves) if has_moved else self.block.document

    def shown(self, source: Source) -> Citation:
        return source.latest if self.block.version == DRAFT else source.citation


def parts(kind: type[P], version: Version) -> SelectOfScalar[P]:
    alive = select(kind).filter_by(course_id=version.course_id, version=version.number, is_deleted=False)
    return alive.order_by(col(kind.position), col(kind.id))


async def tree(work: UnitOfWork, version: Version) -> Tree:
    modules, lessons_of = await work.all(parts(Module, version)), defaultdict(list)
    for lesson in await work.all(parts(Lesson, version)):
        lessons_of[lesson.module_id].append(lesson)
    return Tree(modules, lessons_of)


async def blocks(work: UnitOfWork, version: Version, lesson_id: UUID | None = None) -> dict[UUID, list[Sourced]]:
    return by_lesson(await with_sources(work, version.course_id, await block_rows(work, version, lesson_id)))


async def block_rows(work: UnitOfWork, version: Version, lesson_id: UUID | None) -> Sequence[Block]:
    wanted = parts(Block, version)
    return await work.all(wanted if lesson_id is None else wanted.where(Block.lesson_id == lesson_id))


def by_lesson(sourced: Iterable[Sourced]) -> dict[UUID, list[Sourced]]:
    grouped = defaultdict(list)
    for each in sourced:
        grouped[each.block.lesson_id].append(each)
    return grouped


async def with_sources(work: UnitOfWork, course_id: UUID, rows: Sequence[Block]) -> list[Sourced]:
    found = await succession.sources(work, course_id, {each for row in rows for each in row.citation_ids})
    return [Sourced(row, [found[each] for each in row.citation_ids if each in found]) for row in rows]


async def stale_counts(work: UnitOfWork, version: Version) -> dict[UUID, int]:
    """By lesson, without loading the documents."""
    lessons = parts(Lesson, version).join(Module).where(~col(Module.is_deleted)).order_by(None)
    cited = (
        parts(Block, version).where(col(Block.lesson_id).in_(lessons.with_only_columns(col(Lesson.id)))).order_by(None)
    )
    pairs = cited.with_only_columns(
        col(Block.id), col(Block.lesson_id), sa.func.unnest(Block.citation_ids).label("cited")
    ).subquery()
    is_sound = succession.sound_ids(version.course_id).where(Citation.id == pairs.c.cited).exists()
    counts = sa.select(pairs.c.lesson_id, sa.func.count(pairs.c.id.distinct())).where(~is_sound)
    return {row[0]: row[1] for row in await work.execute(counts.group_by(pairs.c.lesson_id))}
