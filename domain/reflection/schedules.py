"""When students are asked to reflect: every week, or after a lesson or a practical."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import col, select

from domain.blocks.kinds import BlockKind
from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.tables import now
from domain.core.text import optional_text, required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.curriculum import contents, draft
from domain.curriculum.contents import Version
from domain.curriculum.entities import Block
from domain.learning import enrolments
from domain.learning.entities import Enrolment, Progress
from domain.practicals.entities import Play
from domain.reflection.entities import Reflection, Schedule, Trigger

MOST_SCHEDULES = 100


class Occasion(NamedTuple):
    """Something in the draft that a reflection could follow."""

    trigger: Trigger
    part_id: UUID
    title: str


class Due(NamedTuple):
    schedule: Schedule
    user_id: UUID
    occurrence: str
    since: datetime
    reflection: Reflection | None = None  # if it has been begun


async def of_course(work: UnitOfWork, course_id: UUID) -> Sequence[Schedule]:
    await corpora.corpus_to_read(work, course_id)
    return await work.all(select(Schedule).filter_by(course_id=course_id).order_by(col(Schedule.created_at)))


async def occasions(work: UnitOfWork, course_id: UUID) -> list[Occasion]:
    await corpora.corpus_to_edit(work, course_id)
    scenes = await work.all(contents.parts(Block, Version(course_id)).filter_by(kind=BlockKind.SCENE))
    found = []
    for lesson in (await contents.tree(work, Version(course_id))).lessons:
        found.append(Occasion(Trigger.AFTER_LESSON, lesson.id, lesson.title))
        own = (each for each in scenes if each.lesson_id == lesson.id)
        found += [
            Occasion(Trigger.AFTER_PRACTICAL, each.id, each.document.get("title") or lesson.title) for each in own
        ]
    return found


async def create(
    work: UnitOfWork, course_id: UUID, trigger: Trigger, title: str | None, weekday: int | None, part_id: UUID | None
) -> Schedule:
    course, others = await catalogue.course_to_edit(work, course_id), await of_course(work, course_id)
    draft.check_room(len(others) + 1, MOST_SCHEDULES)
    if trigger is Trigger.WEEKLY:
        if weekday not in range(7):
            raise Invalid("Give a day of the week, from 0 for Monday to 6 for Sunday.", field="weekday")
        part_id, usual = None, course.title
    else:
        titles = {each.part_id: each.title for each in await occasions(work, course_id) if each.trigger is trigger}
        if part_id is None or part_id not in titles:
            raise Invalid("Choose one of this course's lessons or practicals.", field="partId")
        weekday, usual = None, titles[part_id]
    if any((each.weekday, each.part_id) == (weekday, part_id) for each in others):
        raise Conflict("Students are already asked to reflect then.")
    title = required_line(optional_text(title, field="title", limit=200) or usual, field="title")
    place = {"organization_id": course.organization_id, "course_id": course_id}
    return await work.add(
        Schedule.model_validate(place | {"trigger": trigger, "title": title, "weekday": weekday, "part_id": part_id})
    )


async def delete(work: UnitOfWork, schedule_id: UUID) -> Schedule:
    """The reflections that it asked for stay."""
    own = select(Schedule).where(col(Schedule.course_id).in_(corpora.editable_ids(work.principal)))
    if (schedule := await work.first(own.filter_by(id=schedule_id))) is None:
        raise _missing()
    await work.session.delete(schedule)
    return schedule


async def due_for_me(work: UnitOfWork, course_id: UUID | None) -> list[Due]:
    """What the caller has yet to finish, in one course or all, oldest first."""
    me = work.principal.user_id
    taken = enrolments.visible(work.principal).filter_by(user_id=me).with_only_columns(col(Enrolment.course_id))
    pairs = select(Schedule, Course).join(Course).where(col(Course.id).in_(taken))
    rows = (await work.session.exec(pairs.where(Course.id == course_id) if course_id else pairs)).all()
    found = [each for schedule, course in rows for each in await come_due(work, schedule, course, me)]
    return sorted(filter(is_owed, found), key=lambda each: each.since)


async def occurrence_for_me(work: UnitOfWork, course: Course, schedule_id: UUID) -> Due:
    if (schedule := await work.first(select(Schedule).filter_by(id=schedule_id, course_id=course.id))) is None:
        raise _missing()
    if not (found := await come_due(work, schedule, course, work.principal.user_id)):
        raise Conflict("This reflection isn't due for you yet.")
    return found[0]


def is_owed(due: Due) -> bool:
    return not (due.reflection and due.reflection.completed_at)


async def come_due(work: UnitOfWork, schedule: Schedule, course: Course, user_id: UUID | None = None) -> list[Due]:
    """For one student or all. Only the latest week counts, and nothing from before the schedule was made."""
    students = enrolments.in_course(course.id).filter_by(**({"user_id": user_id} if user_id else {}))
    if schedule.weekday is not None:
        today = now().astimezone(zone := ZoneInfo(course.time_zone)).date()
        day = today - timedelta((today.weekday() - schedule.weekday) % 7)
        start, end = (datetime.combine(each, time(), zone) for each in (day, day + timedelta(1)))
        studying = students.where(Enrolment.created_at < end)
        found = [
            Due(schedule, each.user_id, day.isoformat(), start)
            for each in await work.all(studying)
            if schedule.created_at < end
        ]
    else:
        kind, part, ended = _ENDINGS[schedule.trigger]
        doing = students.join(kind, (kind.enrolment_id == Enrolment.id) & (kind.round == Enrolment.round))
        whose = col(Enrolment.user_id), col(Enrolment.round)
        done = doing.where(part == schedule.part_id, ended >= schedule.created_at).group_by(*whose)
        rows = await work.execute(done.with_only_columns(*whose, sa.func.min(ended)))
        found = [Due(schedule, student, f"round {number}", since) for student, number, since in rows]
    begun = select(Reflection).filter_by(schedule_id=schedule.id, **({"user_id": user_id} if user_id else {}))
    sessions = (
        await work.all(begun.where(col(Reflection.occurrence).in_({each.occurrence for each in found})))
        if found
        else ()
    )
    by_key = {(each.user_id, each.occurrence): each for each in sessions}
    return [each._replace(reflection=by_key.get((each.user_id, each.occurrence))) for each in found]


_ENDINGS: dict[Trigger, tuple[Any, Any, Any]] = {
    Trigger.AFTER_LESSON: (Progress, Progress.lesson_id, Progress.completed_at),
    Trigger.AFTER_PRACTICAL: (Play, Play.block_id, Play.finished_at),
}


def _missing() -> NotFound:
    return NotFound("This schedule doesn't exist, or you don't have access to it.")
