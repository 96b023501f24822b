"""Telling students of their certificates and due dates."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import col, select

from domain.certificates import register
from domain.certificates.entities import Certificate
from domain.core.i18n import translate
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.identity import accounts
from domain.learning import assignments, enrolments, standing
from domain.learning.entities import Assignment, Enrolment
from domain.mail import outbox
from domain.notifications import sending
from domain.notifications.entities import NotificationKind

REMIND_BEFORE_DUE = timedelta(days=1)


async def certificate_earned(work: UnitOfWork, course: Course, certificate: Certificate) -> None:
    path = register.path_of(certificate)
    await sending.notify(work, [certificate.user_id], NotificationKind.CERTIFICATE, course, certificate.id, path)
    user = (await accounts.users_by_id(work, [certificate.user_id]))[certificate.user_id]
    subject = translate("You have completed {course}", user.language, course=certificate.course_title)
    link = work.runtime.settings.own_url + path
    body = translate("Well done. Your certificate is here:\n\n{link}", user.language, link=link)
    await outbox.post(work, [outbox.Letter(user.email, subject, body)])


async def send_reminders(runtime: Runtime) -> None:
    """Each is sent once: its row is marked in the transaction that writes the mail."""
    async with runtime.work(GUEST) as work:
        due = sa.select(sa.func.organizations_to_remind(register.RENEWABLE_BEFORE))
        organization_ids = (await work.execute(due)).scalars().all()
    for organization_id in organization_ids:
        async with runtime.work(GUEST.joining(organization_id, Role.STUDENT)) as work:
            await _remind_of_certificates(work)
            await _remind_of_assignments(work)


async def _remind_of_certificates(work: UnitOfWork) -> None:
    lapsing = select(Certificate).where(col(Certificate.expires_at) < now() + register.RENEWABLE_BEFORE)
    for each in await work.all(lapsing.filter_by(reminded_at=None).with_for_update(skip_locked=True)):
        if not each.expires_at or register.status_of(each) is register.CertificateStatus.VALID:
            continue
        each.reminded_at = now()
        if each.revoked_at or not each.course_id:
            continue
        holder = enrolments.in_course(each.course_id).filter_by(user_id=each.user_id, round=each.round)
        for user in await enrolments.people(work, holder):
            day = each.expires_at.astimezone(ZoneInfo(each.time_zone)).date().isoformat()
            subject = translate(
                "Your certificate for {course} runs out on {date}", user.language, course=each.course_title, date=day
            )
            link = f"{work.runtime.settings.own_url}/courses/{each.course_id}/learn"
            body = translate("Take the course again to renew it:\n\n{link}", user.language, link=link)
            await outbox.post(work, [outbox.Letter(user.email, subject, body)])


async def _remind_of_assignments(work: UnitOfWork) -> None:
    near = select(Assignment, Course).join(Course).where(Assignment.due_date <= (now() + timedelta(days=2)).date())
    waiting = near.where(~col(Assignment.is_reminded)).with_for_update(skip_locked=True, of=Assignment)
    for assignment, course in (await work.session.exec(waiting)).all():
        deadline = assignments.due_at(assignment, course)
        if now() < deadline - REMIND_BEFORE_DUE:
            continue
        assignment.is_reminded = True
        students = enrolments.in_course(course.id, assignment.group_id)
        behind = [
            own.enrolment.id
            for own in (await standing.of_all(work, await work.all(students))).values()
            if any(duty.status is assignments.DutyStatus.OPEN for duty in assignments.duties(own, [assignment]))
        ]
        people = await enrolments.people(work, students.where(col(Enrolment.id).in_(behind)))
        told, path = (user.id for user in people), f"/courses/{course.id}/learn"
        await sending.notify(work, told, NotificationKind.DUE_SOON, course, assignment.id, path, assignment.title)
        words = {
            "title": assignment.title,
            "course": course.title,
            "due": f"{deadline:%Y-%m-%d %H:%M} ({course.time_zone})",
            "link": work.runtime.settings.own_url + path,
        }
        letters = [
            outbox.Letter(
                user.email,
                translate("Due soon: {title}", user.language, **words),
                translate("“{title}” in {course} is due on {due}.\n\n{link}", user.language, **words),
            )
            for user in people
        ]
        await outbox.post(work, letters)
