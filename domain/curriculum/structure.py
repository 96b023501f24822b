"""Adding, renaming, moving and deleting the draft's modules and lessons."""

from collections.abc import Sequence
from uuid import UUID

from domain.core.errors import Invalid
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.curriculum import contents, draft
from domain.curriculum.contents import Version
from domain.curriculum.entities import Lesson, Module

MAX_OBJECTIVES, MAX_OBJECTIVE = 20, 300


async def add_module(work: UnitOfWork, course_id: UUID, title: str, position: int | None) -> Module:
    course = await draft.begin_change(work, course_id)
    module = Module(organization_id=course.organization_id, course_id=course.id, title=_title(title))
    modules = await work.all(contents.parts(Module, Version(course.id)))
    draft.check_room(len(modules) + 1, draft.MAX_MODULES)
    draft.place(module, modules, position)
    course.is_rearranged = True
    return await work.add(module)


async def rename_module(work: UnitOfWork, module_id: UUID, revision: int, title: str) -> Module:
    _, module = await draft.to_change(work, Module, module_id, revision)
    module.title, module.revision, module.is_edited = _title(title), module.revision + 1, True
    return module


async def move_module(work: UnitOfWork, module_id: UUID, position: int) -> Module:
    course, module = await draft.to_change(work, Module, module_id)
    draft.place(module, await work.all(contents.parts(Module, Version(course.id))), position)
    course.is_rearranged = True
    return module


async def add_lesson(work: UnitOfWork, module_id: UUID, title: str, position: int | None) -> Lesson:
    course, module = await draft.to_change(work, Module, module_id)
    tree = await contents.tree(work, Version(course.id))
    draft.check_room(len(tree.lessons) + 1, draft.MAX_LESSONS)
    lesson = Lesson(
        organization_id=course.organization_id, course_id=course.id, module_id=module.id, title=_title(title)
    )
    draft.place(lesson, tree.lessons_of[module.id], position)
    course.is_rearranged = True
    return await work.add(lesson)


async def update_lesson(
    work: UnitOfWork, lesson_id: UUID, revision: int, title: str | None, objectives: Sequence[str] | None
) -> Lesson:
    _, lesson = await draft.to_change(work, Lesson, lesson_id, revision)
    if title is not None:
        lesson.title = _title(title)
    if objectives is not None:
        lesson.objectives = checked_objectives(objectives)
    lesson.revision, lesson.is_edited = lesson.revision + 1, True
    return lesson


async def move_lesson(work: UnitOfWork, lesson_id: UUID, module_id: UUID, position: int) -> Lesson:
    course, lesson = await draft.to_change(work, Lesson, lesson_id)
    tree = await contents.tree(work, Version(course.id))
    if all(module.id != module_id for module in tree.modules):
        raise draft.missing()
    draft.place(lesson, tree.lessons_of[module_id], position)
    lesson.module_id, course.is_rearranged = module_id, True
    return lesson


async def delete_module(work: UnitOfWork, module_id: UUID) -> Module:
    _, module = await draft.to_change(work, Module, module_id)
    module.is_deleted = True
    return module


async def delete_lesson(work: UnitOfWork, lesson_id: UUID) -> Lesson:
    _, lesson = await draft.to_change(work, Lesson, lesson_id)
    lesson.is_deleted = True
    return lesson


async def restore_module(work: UnitOfWork, module_id: UUID) -> Module:
    module = await draft.find(work, Module, module_id)
    course = await draft.begin_change(work, module.course_id)
    draft.place(module, await work.all(contents.parts(Module, Version(course.id))), module.position)
    module.is_deleted = False
    return module


async def restore_lesson(work: UnitOfWork, lesson_id: UUID) -> Lesson:
    lesson = await draft.find(work, Lesson, lesson_id)
    module = await restore_module(work, lesson.module_id)
    draft.place(lesson, (await contents.tree(work, Version(module.course_id))).lessons_of[module.id], lesson.position)
    lesson.is_deleted = False
    return lesson


def checked_objectives(objectives: Sequence[str]) -> list[str]:
    lines = [required_line(each, field="objectives", limit=MAX_OBJECTIVE) for each in objectives if each.strip()]
    if len(lines) > MAX_OBJECTIVES:
        raise Invalid("A lesson can have up to {limit} objectives.", field="objectives", limit=MAX_OBJECTIVES)
    return lines


def _title(title: str) -> str:
    return required_line(title, field="title")
