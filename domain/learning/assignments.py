"""Lessons that are due by a day and time in the course's time zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from uuid import UUID
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Invalid, NotFound
from domain.core.tables import among, now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.curriculum import draft
from domain.curriculum.entities import Lesson, Module
from domain.learning import enrolments, groups, standing
from domain.learning.entities import Assignment
from domain.learning.standing import Standing, Step
from domain.notifications import sending
from domain.notifications.entities import NotificationKind

END_OF_DAY = time(23, 59)
MAX_ASSIGNMENTS = 500
YEARS = range(2000, 2200)


class DutyStatus(StrEnum):
    OPEN = "OPEN"
    OVERDUE = "OVERDUE"
    DONE = "DONE"
    DONE_LATE = "DONE_LATE"


@dataclass(frozen=True)
class Terms:
    title: str
    due_date: date
    due_time: time | None = None
    part_id: UUID | None = None
    group_id: UUID | None = None


@dataclass(frozen=True)
class Duty:
    """An assignment, as it stands for one student."""

    assignment: Assignment
    due_at: datetime
    status: DutyStatus
    next_step: Step | None

    @property
    def is_done(self) -> bool:
        return self.status in (DutyStatus.DONE, DutyStatus.DONE_LATE)


def due_at(assignment: Assignment, course: Course) -> datetime:
    """A time that a clock change repeats is its first passing, and one that it skips falls after the change."""
    zone = ZoneInfo(course.time_zone)
    return datetime.fromtimestamp(datetime.combine(assignment.due_date, assignment.due_time, zone).timestamp(), zone)


def duties(own: Standing, assignments: Sequence[Assignment]) -> list[Duty]:
    found, group_ids = [], {None, *(group.id for group in own.groups)}
    for each in assignments:
        steps = [step for step in own.steps if each.part_id in (None, step.lesson_id, step.module_id)]
        if each.course_id != own.course.id or each.group_id not in group_ids or not steps:
            continue
        deadline, left = due_at(each, own.course), [step for step in steps if step.lesson_id not in own.done]
        if left and not (each.part_id is None and own.enrolment.completed_at):
            status = DutyStatus.OVERDUE if now() > deadline else DutyStatus.OPEN
        else:
            ends = [own.efforts[step.lesson_id].completed_at for step in steps if step.lesson_id in own.done]
            is_late = any(end and end.replace(second=0, microsecond=0) > deadline for end in ends)
            status = DutyStatus.DONE_LATE if is_late else DutyStatus.DONE
        found.append(Duty(each, deadline, status, left[0] if left else None))
    return found


async def by_course(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, list[Assignment]]:
    """Soonest first. The caller has checked access."""
    chosen = select(Assignment).where(among(Assignment.course_id, course_ids))
    rows = await work.all(chosen.order_by(col(Assignment.due_date), col(Assignment.due_time), col(Assignment.title)))
    return {each: [row for row in rows if row.course_id == each] for each in course_ids}


async def of_caller(work: UnitOfWork) -> list[tuple[Course, Duty]]:
    """In every course that they take, soonest first."""
    taken = enrolments.visible(work.principal).filter_by(user_id=work.principal.user_id)
    course_ids = [each.course_id for each in await work.all(taken)]
    set_work, places = await by_course(work, course_ids), await standing.mine(work, course_ids)
    found = [(place.course, duty) for key, place in places.items() for duty in duties(place, set_work[key])]
    return sorted(found, key=lambda each: each[1].due_at)


async def of_course(work: UnitOfWork, course_id: UUID) -> list[Assignment]:
    await corpora.corpus_to_edit(work, course_id)
    return (await by_course(work, [course_id]))[course_id]


async def create(work: UnitOfWork, course_id: UUID, terms: Terms) -> Assignment:
    course = await catalogue.course_to_edit(work, course_id)
    draft.check_room(len(await of_course(work, course_id)) + 1, MAX_ASSIGNMENTS)
    values = vars(await _checked(work, course_id, terms))
    assignment = await work.add(Assignment(organization_id=course.organization_id, course_id=course_id, **values))
    told = await enrolments.user_ids(work, enrolments.in_course(course_id, assignment.group_id))
    path = f"/courses/{course_id}/learn"
    await sending.notify(work, told, NotificationKind.ASSIGNMENT, course, assignment.id, path, assignment.title)
    return assignment


async def update(work: UnitOfWork, assignment_id: UUID, terms: Terms) -> Assignment:
    assignment = await _to_edit(work, assignment_id)
    terms = await _checked(work, assignment.course_id, terms)
    assignment.is_reminded &= (assignment.due_date, assignment.due_time) == (terms.due_date, terms.due_time)
    return assignment.sqlmodel_update(vars(terms))


async def delete(work: UnitOfWork, assignment_id: UUID) -> Assignment:
    assignment = await _to_edit(work, assignment_id)
    await work.execute(sa.delete(Assignment).where(col(Assignment.id) == assignment.id))
    await sending.withdraw(work, assignment.course_id, assignment.id)
    return assignment


async def _to_edit(work: UnitOfWork, assignment_id: UUID) -> Assignment:
    own = select(Assignment).where(col(Assignment.course_id).in_(corpora.editable_ids(work.principal)))
    if (assignment := await work.first(own.where(Assignment.id == assignment_id))) is None:
        raise NotFound("This assignment doesn't exist, or you don't have access to it.")
    return assignment


async def _checked(work: UnitOfWork, course_id: UUID, terms: Terms) -> Terms:
    if terms.due_date.year not in YEARS:
        raise Invalid("Check the year of the due date.", field="dueDate")
    if terms.due_time and terms.due_time.tzinfo:
        raise Invalid("Give the time without an offset: it is in the course's time zone.", field="dueTime")
    if terms.group_id:
        await groups.to_edit(work, terms.group_id, course_id)
    parts = (select(kind.id).filter_by(id=terms.part_id, course_id=course_id) for kind in (Module, Lesson))
    if terms.part_id and not (await work.execute(sa.union(*parts))).first():
        raise draft.missing()
    work.changed(course_id)
    due_time = (terms.due_time or END_OF_DAY).replace(second=0, microsecond=0)
    return Terms(required_line(terms.title, field="title"), terms.due_date, due_time, terms.part_id, terms.group_id)
