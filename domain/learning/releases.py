"""Publishing, as students meet it: who is pinned to what."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Conflict, Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import draft, publishing
from domain.curriculum.contents import Version
from domain.curriculum.entities import Publication
from domain.learning import enrolments, progress
from domain.learning.entities import Enrolment, Group, GroupMember
from domain.notifications import sending
from domain.notifications.entities import NotificationKind


async def publish(work: UnitOfWork, course_id: UUID, *, note: str | None, is_pilot: bool, moves_all: bool) -> None:
    await draft.lock(work, course_id)
    if is_pilot and not await work.first(select(Group.id).filter_by(course_id=course_id, is_pilot=True)):
        raise Invalid("Mark a group as the pilot cohort first.", field="forPilot")
    publication = await publishing.publish(work, Version(course_id), note=note, is_pilot=is_pilot)
    students = enrolments.in_course(course_id)
    if is_pilot:
        await _pin(work, students.where(_is_piloting()), publication)
    else:
        await _pin(work, students if moves_all else students.where(col(Enrolment.version).is_(None)), publication)


async def roll_back(work: UnitOfWork, course_id: UUID, number: int) -> None:
    """Publishes that version again, and takes students off the later ones. The draft stays as it is."""
    source = await publishing.version_to_review(work, course_id, number)
    publication = await publishing.publish(work, source, note=None, is_pilot=False)
    is_affected = sa.func.coalesce(Enrolment.version, number) >= number
    await _pin(work, enrolments.in_course(course_id).where(is_affected), publication)


async def move_up(work: UnitOfWork, course_id: UUID, enrolment_ids: Sequence[UUID] | None) -> int:
    """To the newest version that is meant for each. Lessons keep their ids, so progress carries over."""
    await draft.lock(work, course_id)
    newest = await publishing.newest(work, course_id)
    if newest is None:
        raise Conflict("Publish the course first.")
    students = enrolments.in_course(course_id)
    students = students if enrolment_ids is None else students.where(among(Enrolment.id, enrolment_ids))
    moved = await _pin(work, students.where(_is_piloting()), newest)
    general = await publishing.newest(work, course_id, counts_pilots=False)
    return moved + (await _pin(work, students, general) if general else 0)


async def join_pilot(work: UnitOfWork, course_id: UUID, enrolment_ids: Sequence[UUID]) -> None:
    """Those who have just come into a pilot group get the version that is being tried."""
    newest = await publishing.newest(work, course_id)
    if newest and newest.is_pilot:
        await _pin(work, enrolments.in_course(course_id).where(among(Enrolment.id, enrolment_ids)), newest)


async def student_counts(work: UnitOfWork, publication_ids: Sequence[UUID]) -> dict[UUID, int]:
    is_on = (col(Publication.course_id) == Enrolment.course_id) & (col(Publication.number) == Enrolment.version)
    pinned = enrolments.visible(work.principal).join(Publication, is_on).where(among(Publication.id, publication_ids))
    counts = pinned.with_only_columns(col(Publication.id), sa.func.count()).group_by(col(Publication.id))
    return {row[0]: row[1] for row in await work.execute(counts)}


def _is_piloting() -> sa.ColumnElement[bool]:
    return col(Enrolment.id).in_(select(GroupMember.enrolment_id).join(Group).where(col(Group.is_pilot)))


async def _pin(work: UnitOfWork, chosen: SelectOfScalar[Enrolment], publication: Publication) -> int:
    behind = chosen.where(sa.func.coalesce(Enrolment.version, 0) < publication.number).order_by(col(Enrolment.id))
    moved = await work.all(behind.with_for_update(key_share=True).execution_options(populate_existing=True))
    for enrolment in moved:
        enrolment.version = publication.number
    await progress.settle(work, moved)  # the lessons that someone had left may be gone
    course, told = await work.session.get_one(Course, publication.course_id), (each.user_id for each in moved)
    await sending.notify(work, told, NotificationKind.NEW_VERSION, course, course.id, f"/courses/{course.id}/learn")
    work.changed(course.id)
    return len(moved)
