"""Turning what has happened into deliveries."""

from collections.abc import Awaitable, Callable
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.learning.entities import Enrolment, Result
from domain.partners import students, webhooks
from domain.partners.entities import Event, EventType, Webhook

AT_A_TIME = 500

Listener = Callable[[UnitOfWork, Event], Awaitable[None]]

_SHOWN = {
    EventType.LESSON_COMPLETED: {"lessonId": "lesson_id"},
    EventType.GRADE_CHANGED: {"activityId": "block_id", "isWaiting": "is_waiting"},
    EventType.CERTIFICATE_ISSUED: {"code": "code", "expiresAt": "expires_at"},
    EventType.COURSE_PUBLISHED: {"courseId": "course_id", "version": "number", "isPilot": "is_pilot"},
}


async def fan_out(runtime: Runtime, *listeners: Listener) -> None:
    async with runtime.work(GUEST) as work:
        waiting = (await work.execute(sa.select(sa.func.organizations_with_events()))).scalars().all()
    for organization_id in waiting:
        async with runtime.work(GUEST.joining(organization_id, Role.STUDENT)) as work:
            oldest = select(Event).filter_by(organization_id=organization_id).order_by(col(Event.created_at))
            for event in await work.all(oldest.limit(AT_A_TIME).with_for_update(skip_locked=True)):
                for listen in (_to_webhooks, *listeners):
                    await listen(work, event)
                await work.session.delete(event)


async def _to_webhooks(work: UnitOfWork, event: Event) -> None:
    active = await work.all(select(Webhook).filter_by(organization_id=event.organization_id, is_active=True))
    if not (wanting := [each for each in active if event.type in each.events]):
        return
    row, student = event.changed_row, await _student_in(work, event)
    data = {name: row[column] for name, column in _SHOWN.get(event.type, {}).items()}
    if student:
        external_id = (await students.external_ids(work, [student.id])).get(student.id)
        data |= {"courseId": str(student.course_id), "enrolmentId": str(student.id), "userId": str(student.user_id)}
        data |= {"externalId": external_id, "round": row["round"]}
    elif event.type is not EventType.COURSE_PUBLISHED:
        return  # erased meanwhile
    if event.type is EventType.GRADE_CHANGED:
        data["percent"] = Result.model_validate(row).percent
    about = student.user_id if student else None
    await work.insert(
        [webhooks.delivery_to(each, event.type, event.created_at.isoformat(), data, about) for each in wanting]
    )


async def _student_in(work: UnitOfWork, event: Event) -> Enrolment | None:
    row = event.changed_row
    if "enrolment_id" in row:
        return await work.session.get(Enrolment, UUID(row["enrolment_id"]))
    if "user_id" in row and row["course_id"]:
        return await work.first(
            select(Enrolment).filter_by(course_id=UUID(row["course_id"]), user_id=UUID(row["user_id"]))
        )
    return None
