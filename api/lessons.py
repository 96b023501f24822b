"""One version of a course, down to its blocks. However many lessons it has, each level is read once."""

from typing import Self
from uuid import UUID

import strawberry

from api.blocks import Block
from api.core.context import Context, Info, parse_id
from api.core.fields import about, as_id, asks_only_for
from api.core.once import Once
from domain.core.work import UnitOfWork
from domain.curriculum import contents, draft, entities
from domain.curriculum.contents import Sourced
from domain.learning import reading
from domain.learning.reading import Seat

_NEED_NO_SOURCES = {"__typename", "id", "kind", "revision", "isUnverified"}


class View:
    """The caller's access to the seat has been checked."""

    def __init__(self, context: Context, seat: Seat, only_lesson: UUID | None = None) -> None:
        self.seat, version = seat, seat.version
        tree, rows = reading.remembered_at(context.runtime, seat, only_lesson)

        async def bare_blocks(work: UnitOfWork) -> dict[UUID, list[Sourced]]:
            return contents.by_lesson(map(Sourced, await reading.blocks_at(work, seat, only_lesson)))

        async def blocks(work: UnitOfWork) -> dict[UUID, list[Sourced]]:
            rows = await reading.blocks_at(work, seat, only_lesson)
            return contents.by_lesson(await contents.with_sources(work, version.course_id, rows))

        self.tree = Once(context, lambda work: reading.tree_at(work, seat), tree)
        self.blocks = Once(context, blocks)
        self.bare_blocks = Once(context, bare_blocks, contents.by_lesson(map(Sourced, rows)) if rows else None)
        self.stale_counts = Once(context, lambda work: contents.stale_counts(work, version))


@strawberry.type(description="A page of a course.")
class Lesson:
    id: strawberry.ID = about("The same in every version of the course.")
    module_id: strawberry.ID = about("The module that holds it.")
    title: str = about("Its title.")
    objectives: list[str] = about("What a student can do after it.")
    revision: int = about("Of its title and objectives. Name it when changing them.")
    is_edited: bool = about("Whether an author made or changed it. Generating again leaves such a lesson alone.")
    is_completed: bool = about("Whether the caller has finished it. False for authors.")
    is_locked: bool = about("Whether the caller must finish earlier lessons first.")
    view: strawberry.Private[View]

    @classmethod
    def of(cls, row: entities.Lesson, view: View) -> Self:
        own = view.seat.standing
        return cls(
            id=as_id(row.id),
            module_id=as_id(row.module_id),
            is_completed=own is not None and row.id in own.done,
            is_locked=own is not None and row.id in own.locked,
            view=view,
            title=row.title,
            objectives=row.objectives,
            revision=row.revision,
            is_edited=row.is_edited,
        )

    @strawberry.field(description="Its content, in order. Empty while it is locked.")
    def blocks(self, info: Info) -> list[Block]:
        if self.is_locked:
            return []
        read = self.view.bare_blocks if asks_only_for(info, _NEED_NO_SOURCES) else self.view.blocks
        is_for_author = self.view.seat.standing is None
        return read.then(lambda found: [Block.of(each, is_for_author=is_for_author) for each in found[UUID(self.id)]])

    @strawberry.field(description="How many of its blocks are stale.")
    async def stale_count(self) -> int:
        return (await self.view.stale_counts()).get(UUID(self.id), 0)


@strawberry.type(description="A run of lessons under one title.")
class Module:
    id: strawberry.ID = about("The same in every version of the course.")
    title: str = about("Its title.")
    revision: int = about("Name it when renaming the module.")
    view: strawberry.Private[View]

    @classmethod
    def of(cls, row: entities.Module, view: View) -> Self:
        return cls(id=as_id(row.id), title=row.title, revision=row.revision, view=view)

    @strawberry.field(description="In order.")
    def lessons(self) -> list[Lesson]:
        return self.view.tree.then(lambda tree: [Lesson.of(row, self.view) for row in tree.lessons_of[UUID(self.id)]])


@strawberry.type(description="A course's content: its draft, or a publication.")
class CourseVersion:
    number: int = about("From 1 for publications. The draft's is 0.")
    view: strawberry.Private[View]

    @classmethod
    def of(cls, context: Context, seat: Seat) -> Self:
        return cls(number=seat.version.number, view=View(context, seat))

    @strawberry.field(description="In order.")
    def modules(self) -> list[Module]:
        return self.view.tree.then(lambda tree: [Module.of(row, self.view) for row in tree.modules])

    @strawberry.field(description="One lesson, without loading the blocks of the others.")
    async def lesson(self, info: Info, id: strawberry.ID) -> Lesson:
        lesson_id = parse_id(id)
        if row := next((each for each in (await self.view.tree()).lessons if each.id == lesson_id), None):
            return Lesson.of(row, View(info.context, self.view.seat, lesson_id))
        raise draft.missing()
