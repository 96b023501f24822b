"""The guards on every change to a draft: one change at a time, and each made to the revision that its author saw."""

from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course
from domain.curriculum.entities import DRAFT, Part

P = TypeVar("P", bound=Part)

MAX_MODULES, MAX_LESSONS, MAX_BLOCKS = 500, 5000, 500  # in a course, a course and a lesson


async def lock(work: UnitOfWork, course_id: UUID) -> Course:
    """For its authors. Until the commit, nobody else changes or publishes the draft."""
    await corpora.corpus_to_edit(work, course_id)
    locked = select(Course).where(Course.id == course_id).with_for_update(key_share=True)
    course = await work.first(locked.execution_options(populate_existing=True))
    if course is None:
        raise corpora.missing()
    work.changed(course.id)
    return course


async def begin_change(work: UnitOfWork, course_id: UUID) -> Course:
    course = await lock(work, course_id)
    course.draft_revision += 1
    return course


async def find(work: UnitOfWork, kind: type[P], part_id: UUID) -> P:
    own = select(kind).filter_by(id=part_id, version=DRAFT).execution_options(populate_existing=True)
    part = await work.first(own.where(col(kind.course_id).in_(corpora.editable_ids(work.principal))))
    if part is None:
        raise missing()
    return part


async def to_change(work: UnitOfWork, kind: type[P], part_id: UUID, revision: int | None = None) -> tuple[Course, P]:
    course = await begin_change(work, (await find(work, kind, part_id)).course_id)
    part = await find(work, kind, part_id)  # as it is now that we hold the lock
    if part.is_deleted:
        raise deleted()
    if revision is not None and revision != part.revision:
        raise Conflict("Someone else has changed this meanwhile. Look at their version first.", field="revision")
    return course, part


def place(part: P, siblings: Sequence[P], position: int | None) -> None:
    """At the end, unless a position is given."""
    order = [each for each in siblings if each.id != part.id]
    order.insert(len(order) if position is None else max(position, 0), part)
    for number, each in enumerate(order):
        each.position = number


def check_room(count: int, limit: int) -> None:
    if count > limit:
        raise Invalid("There is room for at most {limit} of these here.", limit=limit)


def deleted() -> Conflict:
    return Conflict("This has been deleted from the draft meanwhile.")


def missing() -> NotFound:
    return NotFound("This part of the course doesn't exist, or you don't have access to it.")
