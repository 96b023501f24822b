"""Changing a draft. Every mutation is for the course's authors."""

from enum import Enum

import strawberry
from strawberry.scalars import JSON

from api.blocks import Block
from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.lessons import Lesson, Module, View
from domain.blocks.kinds import BlockKind
from domain.curriculum import attachments, draft, editing, entities, refreshing, structure
from domain.curriculum.contents import Version
from domain.learning.reading import Seat

_POSITION = "Its place among its siblings, from 0."
_REVISION = "The revision that the change was made to. If it is no longer current, the change is a CONFLICT."


@strawberry.enum(description="What an attachment is wanted as. The file is checked to be one.")
class AttachmentUse(Enum):
    IMAGE = "image"
    VIDEO = "video"
    FILE = "file"


@strawberry.type(description="A file that the blocks of one course may show.")
class Attachment:
    id: strawberry.ID = about("Put it in a document as an `attachmentId`.")
    name: str = about("Its file's name.")
    media_type: str = about("Told from its content.")
    url: str = about("It takes the same credentials as this API.")


@strawberry.input(description="A new module.")
class AddModuleInput:
    course_id: strawberry.ID = about("The course.")
    title: str = about("Up to 200 characters.")
    position: int | None = about(f"{_POSITION} Left out, it comes last.", default=None)


@strawberry.input(description="A module's new title.")
class RenameModuleInput:
    module_id: strawberry.ID = about("The module.")
    revision: int = about(_REVISION)
    title: str = about("Up to 200 characters.")


@strawberry.input(description="A module's new place.")
class MoveModuleInput:
    module_id: strawberry.ID = about("The module.")
    position: int = about(_POSITION)


@strawberry.input(description="A new lesson.")
class AddLessonInput:
    module_id: strawberry.ID = about("The module to hold it.")
    title: str = about("Up to 200 characters.")
    position: int | None = about(f"{_POSITION} Left out, it comes last.", default=None)


@strawberry.input(description="A change to a lesson. What is left out stays.")
class UpdateLessonInput:
    lesson_id: strawberry.ID = about("The lesson.")
    revision: int = about(_REVISION)
    title: str | None = about("Up to 200 characters.", default=None)
    objectives: list[str] | None = about(f"Up to {structure.MAX_OBJECTIVES}.", default=None)


@strawberry.input(description="A lesson's new place.")
class MoveLessonInput:
    lesson_id: strawberry.ID = about("The lesson.")
    module_id: strawberry.ID = about("Its module, or another of the same course.")
    position: int = about(_POSITION)


@strawberry.input(description="A new block.")
class AddBlockInput:
    lesson_id: strawberry.ID = about("The lesson to hold it.")
    kind: BlockKind = about("One of `blockTypes`.")
    document: JSON = about("It must fit the kind's schema.")
    position: int | None = about(f"{_POSITION} Left out, it comes last.", default=None)


@strawberry.input(description="A change to a block. What is left out stays.")
class UpdateBlockInput:
    block_id: strawberry.ID = about("The block.")
    revision: int = about(_REVISION)
    document: JSON | None = about("Its whole new content.", default=None)
    is_unverified: bool | None = about("False says that an author has checked it.", default=None)


@strawberry.input(description="A block's new place in its lesson.")
class MoveBlockInput:
    block_id: strawberry.ID = about("The block.")
    position: int = about(_POSITION)


@strawberry.input(description="A block to delete.")
class DeleteBlockInput:
    block_id: strawberry.ID = about("The block.")
    revision: int = about(_REVISION)


@strawberry.input(description="A stale block to bring up to date.")
class RefreshBlockInput:
    block_id: strawberry.ID = about("The block.")
    revision: int = about(_REVISION)
    keeps_text: bool = about("Move only its citations. If a passage has gone, it becomes unverified.", default=False)


@strawberry.input(description="An upload for blocks to show.")
class AddAttachmentInput:
    course_id: strawberry.ID = about("The course.")
    file_id: strawberry.ID = about("The upload.")
    use: AttachmentUse = about("What it is for.", default=AttachmentUse.FILE)


@strawberry.type
class Query:
    @strawberry.field(description="A block of a draft, as it is now.")
    async def block(self, info: Info, id: strawberry.ID) -> Block:
        async with info.context.work() as work:
            return await Block.in_draft(work, await draft.find(work, entities.Block, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a module to the draft.")
    async def add_module(self, info: Info, input: AddModuleInput) -> Module:
        async with info.context.work() as work:
            return _module(
                info, await structure.add_module(work, parse_id(input.course_id), input.title, input.position)
            )

    @strawberry.mutation(description="Rename a module.")
    async def rename_module(self, info: Info, input: RenameModuleInput) -> Module:
        async with info.context.work() as work:
            return _module(
                info, await structure.rename_module(work, parse_id(input.module_id), input.revision, input.title)
            )

    @strawberry.mutation(description="Move a module.")
    async def move_module(self, info: Info, input: MoveModuleInput) -> Module:
        async with info.context.work() as work:
            return _module(info, await structure.move_module(work, parse_id(input.module_id), input.position))

    @strawberry.mutation(description="Take a module and its lessons out of the draft. `restoreModule` undoes it.")
    async def delete_module(self, info: Info, id: strawberry.ID) -> Module:
        async with info.context.work() as work:
            return _module(info, await structure.delete_module(work, parse_id(id)))

    @strawberry.mutation(description="Bring a deleted module back.")
    async def restore_module(self, info: Info, id: strawberry.ID) -> Module:
        async with info.context.work() as work:
            return _module(info, await structure.restore_module(work, parse_id(id)))

    @strawberry.mutation(description="Add an empty lesson.")
    async def add_lesson(self, info: Info, input: AddLessonInput) -> Lesson:
        async with info.context.work() as work:
            return _lesson(
                info, await structure.add_lesson(work, parse_id(input.module_id), input.title, input.position)
            )

    @strawberry.mutation(description="Change a lesson's title or objectives.")
    async def update_lesson(self, info: Info, input: UpdateLessonInput) -> Lesson:
        change = input.revision, input.title, input.objectives
        async with info.context.work() as work:
            return _lesson(info, await structure.update_lesson(work, parse_id(input.lesson_id), *change))

    @strawberry.mutation(description="Move a lesson.")
    async def move_lesson(self, info: Info, input: MoveLessonInput) -> Lesson:
        ids = parse_id(input.lesson_id), parse_id(input.module_id)
        async with info.context.work() as work:
            return _lesson(info, await structure.move_lesson(work, *ids, input.position))

    @strawberry.mutation(description="Take a lesson out of the draft. Generating again does not bring it back.")
    async def delete_lesson(self, info: Info, id: strawberry.ID) -> Lesson:
        async with info.context.work() as work:
            return _lesson(info, await structure.delete_lesson(work, parse_id(id)))

    @strawberry.mutation(description="Bring a deleted lesson back, and its module if need be.")
    async def restore_lesson(self, info: Info, id: strawberry.ID) -> Lesson:
        async with info.context.work() as work:
            return _lesson(info, await structure.restore_lesson(work, parse_id(id)))

    @strawberry.mutation(description="Add a block to a lesson.")
    async def add_block(self, info: Info, input: AddBlockInput) -> Block:
        async with info.context.work() as work:
            row = await editing.add(work, parse_id(input.lesson_id), input.kind, input.document, input.position)
            return await Block.in_draft(work, row)

    @strawberry.mutation(description="Change a block.")
    async def update_block(self, info: Info, input: UpdateBlockInput) -> Block:
        change = input.revision, input.document, input.is_unverified
        async with info.context.work() as work:
            return await Block.in_draft(work, await editing.update(work, parse_id(input.block_id), *change))

    @strawberry.mutation(description="Move a block.")
    async def move_block(self, info: Info, input: MoveBlockInput) -> Block:
        async with info.context.work() as work:
            return await Block.in_draft(work, await editing.move(work, parse_id(input.block_id), input.position))

    @strawberry.mutation(description="Take a block out of its lesson. `restoreBlock` undoes it.")
    async def delete_block(self, info: Info, input: DeleteBlockInput) -> Block:
        async with info.context.work() as work:
            return await Block.in_draft(work, await editing.delete(work, parse_id(input.block_id), input.revision))

    @strawberry.mutation(description="Bring a deleted block back.")
    async def restore_block(self, info: Info, id: strawberry.ID) -> Block:
        async with info.context.work() as work:
            return await Block.in_draft(work, await editing.restore(work, parse_id(id)))

    @strawberry.mutation(description="Apply a stale block's `update`.")
    async def refresh_block(self, info: Info, input: RefreshBlockInput) -> Block:
        async with info.context.work() as work:
            row = await refreshing.refresh(work, parse_id(input.block_id), input.revision, keeps_text=input.keeps_text)
            return await Block.in_draft(work, row)

    @strawberry.mutation(description="Keep an upload for a course's blocks to show.")
    async def add_attachment(self, info: Info, input: AddAttachmentInput) -> Attachment:
        async with info.context.work() as work:
            row = await attachments.attach(work, parse_id(input.course_id), parse_id(input.file_id), input.use.value)
        url = info.context.link(f"/attachments/{row.id}")
        return Attachment(id=as_id(row.id), name=row.name, media_type=row.media_type, url=url)


def _module(info: Info, row: entities.Module) -> Module:
    return Module.of(row, View(info.context, Seat(Version(row.course_id))))


def _lesson(info: Info, row: entities.Lesson) -> Lesson:
    return Lesson.of(row, View(info.context, Seat(Version(row.course_id)), row.id))
