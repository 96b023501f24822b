"""Writing the blocks of a draft."""

import asyncio
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlmodel import select

from domain.blocks import kinds
from domain.blocks.kinds import BlockKind, Document
from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.curriculum import contents, draft, questions, scenes
from domain.curriculum.contents import Version
from domain.curriculum.entities import Attachment, Block, Lesson


async def add(
    work: UnitOfWork,
    lesson_id: UUID,
    kind: BlockKind,
    document: Any,
    position: int | None,
    *,
    block_id: UUID | None = None,
) -> Block:
    await draft.find(work, Lesson, lesson_id)
    checked = await asyncio.to_thread(kinds.checked, kind, document)
    course, lesson = await draft.to_change(work, Lesson, lesson_id)
    block = Block(
        organization_id=course.organization_id, course_id=course.id, lesson_id=lesson.id, kind=kind, revision=0
    )
    block.id = block_id or block.id
    siblings = await _siblings(work, block)
    draft.check_room(len(siblings) + 1, draft.MAX_BLOCKS)
    draft.place(block, siblings, position)
    await write(work, block, checked)
    return await work.add(block)


async def update(work: UnitOfWork, block_id: UUID, revision: int, document: Any, is_unverified: bool | None) -> Block:
    kind = (await draft.find(work, Block, block_id)).kind
    checked = None if document is None else await asyncio.to_thread(kinds.checked, kind, document)
    _, block = await draft.to_change(work, Block, block_id, revision)
    await write(work, block, checked or block.document)
    if is_unverified is not None:
        block.is_unverified = is_unverified
    return block


async def move(work: UnitOfWork, block_id: UUID, position: int) -> Block:
    _, block = await draft.to_change(work, Block, block_id)
    draft.place(block, await _siblings(work, block), position)
    await _claim_lesson(work, block)
    return block


async def delete(work: UnitOfWork, block_id: UUID, revision: int) -> Block:
    _, block = await draft.to_change(work, Block, block_id, revision)
    await _claim_lesson(work, block)
    block.is_deleted = True
    return block


async def restore(work: UnitOfWork, block_id: UUID) -> Block:
    block = await draft.find(work, Block, block_id)
    await draft.to_change(work, Lesson, block.lesson_id)
    draft.place(block, await _siblings(work, block), block.position)
    block.is_deleted = False
    return block


async def write(work: UnitOfWork, block: Block, document: Document) -> None:
    """The document has been checked, and the draft is locked."""
    before = set(block.attachment_ids)
    if block.kind is BlockKind.QUIZ:
        document = await questions.filled(work, block.course_id, document)
    elif block.kind is BlockKind.SCENE:
        document = await scenes.cited(work, block.course_id, document)
    if added := set(block.holding(document).attachment_ids) - before:
        own = select(Attachment.id).where(among(Attachment.id, added), Attachment.course_id == block.course_id)
        if len(await work.all(own)) < len(added):
            raise Invalid("This block shows a file that isn't in this course. Upload it here.", field="document")
    block.revision, block.edited_by = block.revision + 1, work.principal.user_id
    await _claim_lesson(work, block)


async def _claim_lesson(work: UnitOfWork, block: Block) -> None:
    lesson = await draft.find(work, Lesson, block.lesson_id)
    if lesson.is_deleted:
        raise draft.deleted()
    lesson.is_edited = True


async def _siblings(work: UnitOfWork, block: Block) -> Sequence[Block]:
    return await work.all(contents.parts(Block, Version(block.course_id)).where(Block.lesson_id == block.lesson_id))
