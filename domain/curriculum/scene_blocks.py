"""Adding a scene to a draft, and finding it there."""

import asyncio
from typing import Any
from uuid import UUID

from domain.blocks import kinds
from domain.blocks.kinds import BlockKind
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents, draft, editing, structure
from domain.curriculum.contents import Version
from domain.curriculum.entities import Block, Lesson


async def create(
    work: UnitOfWork, course_id: UUID, lesson_id: UUID | None, document: Any, scene_id: UUID | None = None
) -> Block:
    """With no lesson, it gets one of its own at the end of the course."""
    await corpus_to_edit(work, course_id)
    if lesson_id is None:
        title = (await asyncio.to_thread(kinds.checked, BlockKind.SCENE, document))["title"]
        modules = (await contents.tree(work, Version(course_id))).modules
        module = modules[-1] if modules else await structure.add_module(work, course_id, title, None)
        lesson_id = (await structure.add_lesson(work, module.id, title, None)).id
    elif (await draft.find(work, Lesson, lesson_id)).course_id != course_id:
        raise draft.missing()
    return await editing.add(work, lesson_id, BlockKind.SCENE, document, None, block_id=scene_id)


async def find(work: UnitOfWork, block_id: UUID) -> Block:
    block = await draft.find(work, Block, block_id)
    if block.kind is not BlockKind.SCENE or block.is_deleted:
        raise draft.missing()
    return block
