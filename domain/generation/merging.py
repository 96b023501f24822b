"""Bringing the draft into line with the outline, around whatever its authors have done."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

from sqlmodel import select

from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import draft
from domain.curriculum.entities import DRAFT, Block, Lesson, Module, Part
from domain.generation import quizzes
from domain.generation.entities import PlannedModule
from domain.generation.lessons import Manuscript

P = TypeVar("P", bound=Part)


async def lay_out(work: UnitOfWork, course: Course, plan: Sequence[PlannedModule]) -> list[Lesson]:
    """Makes, renames and removes the modules and lessons that are generation's own. Returns those to write."""
    modules, lessons = await _all(work, Module, course), await _all(work, Lesson, course)
    for lesson in lessons.values():
        lesson.is_deleted |= modules[lesson.module_id].is_deleted and _is_planned(lesson.module_id, plan)
    alive = [each for each in lessons.values() if not each.is_deleted and not modules[each.module_id].is_deleted]
    alive_ids, theirs = {each.id for each in alive}, {each.id for each in alive if each.is_edited}
    held = {key for each in alive if each.is_edited for key in each.section_keys}
    place = {"organization_id": course.organization_id, "course_id": course.id, "is_edited": False, "is_deleted": True}
    wanted_modules, wanted_lessons, to_write = [], defaultdict(list), []
    for planned in plan:
        module = modules.get(UUID(planned["id"])) or Module.model_validate(place | {"id": planned["id"], "title": ""})
        modules[module.id] = await work.add(module)
        if not module.is_edited:
            _retitle(module, planned["title"])
        wanted_modules.append(module)
        for entry in planned["lessons"]:
            fresh = place | {"id": entry["id"], "title": "", "module_id": module.id}
            lesson = lessons.get(UUID(entry["id"])) or Lesson.model_validate(fresh)
            keys = [key for key in entry["sections"] if key not in held]
            if lesson.id not in theirs and entry["sections"] and not keys:
                continue
            if lesson.id not in alive_ids or not course.is_rearranged:
                lesson.module_id = module.id
            if lesson.id not in theirs:
                _retitle(lesson, entry["title"], objectives=entry["objectives"], section_keys=keys, is_edited=False)
                to_write.append(lesson)
            work.session.add(lessons.setdefault(lesson.id, lesson))
            wanted_lessons[lesson.module_id].append(lesson)
    kept = theirs | {each.id for each in to_write}
    for lesson in (each for each in alive if each.id not in kept):
        lesson.is_deleted, lesson.section_keys = True, []
    _arrange_all(course, modules, lessons, wanted_modules, wanted_lessons)
    return to_write


async def fill(work: UnitOfWork, lesson_id: UUID, script: Manuscript) -> None:
    """Unless an author has begun on the lesson while it was being written."""
    lesson = await draft.find(work, Lesson, lesson_id)
    citations = await succession.cite_for_keeps(work, script.typesetter.quotes.values())
    course = await draft.begin_change(work, lesson.course_id)
    await work.session.refresh(lesson)
    if lesson.is_edited or lesson.is_deleted:
        return
    await script.store_attachments(work)
    asked = [script.typesetter.cited(each, citations) for each in script.questions]
    if quiz := await quizzes.keep(work, course, lesson, asked, script.language):
        script.blocks[quizzes.block_id_in(lesson)] = BlockKind.QUIZ, quiz
    old = {row.id: row for row in await work.all(select(Block).filter_by(lesson_id=lesson.id, version=DRAFT))}
    for row in old.values():
        row.is_deleted = row.id not in script.blocks
    place = {"organization_id": lesson.organization_id, "course_id": lesson.course_id, "lesson_id": lesson.id}
    for position, (block_id, (kind, document)) in enumerate(script.blocks.items()):
        block = old.get(block_id) or Block.model_validate(place | {"id": block_id, "kind": kind, "revision": 0})
        if (cited := script.typesetter.cited(document, citations)) != block.document:
            block.holding(cited).sqlmodel_update(
                {"revision": block.revision + 1, "edited_by": None, "is_unverified": False}
            )
        block.position = position
        work.session.add(block)


async def _all(work: UnitOfWork, kind: type[P], course: Course) -> dict[UUID, P]:
    return {row.id: row for row in await work.all(select(kind).filter_by(course_id=course.id, version=DRAFT))}


def _is_planned(module_id: UUID, plan: Sequence[PlannedModule]) -> bool:
    return any(each["id"] == str(module_id) for each in plan)


def _retitle(part: Module | Lesson, title: str, **more: object) -> None:
    changes = {name: value for name, value in {"title": title, **more}.items() if getattr(part, name) != value}
    if changes:
        part.sqlmodel_update(changes | {"revision": part.revision + bool(part.title)})


def _arrange_all(
    course: Course,
    modules: dict[UUID, Module],
    lessons: dict[UUID, Lesson],
    wanted_modules: Sequence[Module],
    wanted_lessons: dict[UUID, list[Lesson]],
) -> None:
    inside = defaultdict(list)
    for lesson in lessons.values():
        if not lesson.is_deleted:
            inside[lesson.module_id].append(lesson)
    for module_id in modules:
        _arrange(inside[module_id], wanted_lessons[module_id], keeps_order=course.is_rearranged)
    for module in modules.values():
        module.is_deleted |= not (module.is_edited or inside[module.id] or wanted_lessons[module.id])
    needed = [each for each in wanted_modules if wanted_lessons[each.id]]
    _arrange([each for each in modules.values() if not each.is_deleted], needed, keeps_order=course.is_rearranged)


def _arrange(present: Sequence[P], wanted: Sequence[P], *, keeps_order: bool) -> None:
    """In the outline's order. If the authors have their own, each newcomer follows what it follows in the outline."""
    order = [each.id for each in sorted(present, key=lambda each: each.position)]
    if not keeps_order:
        planned = {each.id for each in wanted}
        order = [*(each.id for each in wanted), *(each for each in order if each not in planned)]
    for at, part in enumerate(wanted):
        if part.is_deleted and keeps_order:
            order.insert(order.index(wanted[at - 1].id) + 1 if at else len(order), part.id)
        part.is_deleted = False
    parts = {each.id: each for each in (*present, *wanted)}
    for position, part_id in enumerate(order):
        parts[part_id].position = position
