from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.rations import ration_mail
from domain.core.text import required_line, required_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.discussions.entities import Announcement
from domain.learning import enrolments, groups
from domain.learning.entities import Enrolment, GroupMember
from domain.mail import outbox
from domain.notifications import sending
from domain.notifications.entities import NotificationKind

MAX_TEXT = 10_000
MAILINGS_PER_COURSE = 4  # times the setting


async def listed(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[Announcement]:
    await corpora.corpus_to_read(work, course_id)
    my_groups = select(GroupMember.group_id).join(Enrolment).where(Enrolment.user_id == work.principal.user_id)
    group = col(Announcement.group_id)
    is_for_me = group.is_(None) | group.in_(my_groups)
    is_author = col(Announcement.course_id).in_(corpora.editable_ids(work.principal))
    chosen = select(Announcement).where(Announcement.course_id == course_id, is_for_me | is_author)
    return await paginate(work, chosen, wanted, descending=True)


async def announce(
    work: UnitOfWork, course_id: UUID, title: str, text: str, *, group_id: UUID | None, sends_mail: bool
) -> Announcement:
    course = await catalogue.course_to_edit(work, course_id)
    announcement = Announcement(
        organization_id=course.organization_id,
        course_id=course_id,
        group_id=(await groups.to_edit(work, group_id, course_id)).id if group_id else None,
        user_id=work.principal.user_id,
        title=required_line(title, field="title"),
        text=required_text(text, field="text", limit=MAX_TEXT),
    )
    students, path = enrolments.in_course(course_id, group_id), f"/courses/{course_id}/learn"
    if sends_mail:
        await ration_mail(work.runtime, f"announce {course_id}", times=MAILINGS_PER_COURSE)
        subject = f"{course.title}: {announcement.title}"
        body = f"{announcement.text}\n\n{work.runtime.settings.own_url}{path}"
        people = await enrolments.people(work, students)
        await outbox.post(work, [outbox.Letter(each.email, subject, body) for each in people])
    told = await enrolments.user_ids(work, students)
    await sending.notify(work, told, NotificationKind.ANNOUNCEMENT, course, announcement.id, path, announcement.title)
    return await work.add(announcement)


async def delete(work: UnitOfWork, announcement_id: UUID) -> Announcement:
    own = select(Announcement).where(col(Announcement.course_id).in_(corpora.editable_ids(work.principal)))
    if (announcement := await work.first(own.where(Announcement.id == announcement_id))) is None:
        raise NotFound("This announcement doesn't exist, or you don't have access to it.")
    await work.execute(sa.delete(Announcement).where(col(Announcement.id) == announcement.id))
    await sending.withdraw(work, announcement.course_id, announcement.id)
    return announcement
