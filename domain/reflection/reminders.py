"""One email for each reflection that is due and unfinished."""

from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.i18n import translate
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.identity.entities import User
from domain.learning import enrolments
from domain.mail import outbox
from domain.reflection import schedules
from domain.reflection.entities import Reminder, Schedule, Trigger

WEEKLY_AT, OTHERS_AFTER = timedelta(hours=16), timedelta(hours=2)
TOO_LATE = timedelta(days=3)


async def send(runtime: Runtime) -> None:
    async with runtime.work(GUEST) as work:
        organization_ids = (await work.execute(sa.select(sa.func.organizations_that_reflect()))).scalars().all()
    for organization_id in organization_ids:
        async with runtime.work(GUEST.joining(organization_id, Role.STUDENT)) as work:
            for schedule, course in (await work.session.exec(select(Schedule, Course).join(Course))).all():
                await _remind(work, schedule, course)


async def _remind(work: UnitOfWork, schedule: Schedule, course: Course) -> None:
    """Someone who has finished the course is no longer written to every week."""
    is_weekly = schedule.trigger is Trigger.WEEKLY
    owed = filter(schedules.is_owed, await schedules.come_due(work, schedule, course))
    ripe = [each for each in owed if (WEEKLY_AT if is_weekly else OTHERS_AFTER) <= now() - each.since < TOO_LATE]
    place = {"organization_id": course.organization_id, "schedule_id": schedule.id}
    sent = select(Reminder.user_id, Reminder.occurrence).filter_by(schedule_id=schedule.id)
    done = set(await work.session.exec(sent.where(col(Reminder.occurrence).in_({each.occurrence for each in ripe}))))
    rows = [
        place | {"user_id": e.user_id, "occurrence": e.occurrence}
        for e in ripe
        if (e.user_id, e.occurrence) not in done
    ]
    if not rows:
        return
    marking = insert(Reminder).on_conflict_do_nothing().returning(col(Reminder.user_id))
    students = enrolments.in_course(course.id).filter_by(**({"completed_at": None} if is_weekly else {}))
    fresh = set((await work.execute(marking, rows)).scalars())
    link = f"{work.runtime.settings.own_url}/courses/{course.id}/reflect"
    await outbox.post(
        work, [_letter(each, schedule, link) for each in await enrolments.people(work, students) if each.id in fresh]
    )


def _letter(user: User, schedule: Schedule, link: str) -> outbox.Letter:
    return outbox.Letter(
        user.email,
        translate("Time to reflect: {title}", user.language, title=schedule.title),
        translate(
            "Take ten minutes to think over how it went. You can stop and come back.\n\n{link}",
            user.language,
            link=link,
        ),
    )
