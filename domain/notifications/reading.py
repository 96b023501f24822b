"""A person sees their own notifications, about what they can still open."""

from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import NotFound
from domain.core.i18n import translate
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.notifications.entities import Notification
from domain.notifications.entities import NotificationKind as Kind


def visible(principal: Principal) -> SelectOfScalar[Notification]:
    own = select(Notification).filter_by(user_id=principal.user_id)
    return own.where(col(Notification.corpus_id).in_(corpora.readable_ids(principal)))


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Notification]:
    return await paginate(work, visible(work.principal), wanted, descending=True)


async def unread_count(work: UnitOfWork) -> int:
    counting = _unread(work.principal).with_only_columns(sa.func.count(col(Notification.id)))
    return int((await work.execute(counting)).scalar_one())


async def mark_read(work: UnitOfWork, notification_id: UUID) -> Notification:
    row = await work.first(visible(work.principal).where(Notification.id == notification_id))
    if row is None:
        raise NotFound("This notification doesn't exist, or you don't have access to it.")
    row.is_read = True
    work.changed(row.user_id)
    return row


async def mark_all_read(work: UnitOfWork) -> int:
    unread = _unread(work.principal).with_only_columns(col(Notification.id)).correlate(None)
    work.changed(work.principal.user_id)
    marking = sa.update(Notification).where(col(Notification.id).in_(unread)).values(is_read=True)
    return (await work.execute(marking)).rowcount


def sentence(row: Notification, language: str) -> str:
    title = row.subject
    return {
        Kind.ANNOUNCEMENT: translate("Announcement: {title}", language, title=title),
        Kind.ASSIGNMENT: translate("New assignment: {title}", language, title=title),
        Kind.DUE_SOON: translate("Due soon: {title}", language, title=title),
        Kind.NEW_VERSION: translate("There are new or changed lessons", language),
        Kind.GRADE_REVIEWED: translate("Your teacher has looked at an answer of yours", language),
        Kind.CERTIFICATE: translate("You have earned a certificate", language),
        Kind.REPLY: translate("New reply in the discussion of “{title}”", language, title=title),
        Kind.QUESTION_ASKED: translate("A student has sent you a question", language),
        Kind.QUESTION_ANSWERED: translate("Your teacher has answered your question", language),
        Kind.LESSONS_BUILT: translate("Your lessons are ready to review", language),
        Kind.AGENT_FINISHED: translate("The report on “{title}” is ready", language, title=title),
        Kind.LIBRARY_SHARED: translate("A library has been shared with you", language),
    }[row.kind]


def _unread(principal: Principal) -> SelectOfScalar[Notification]:
    return visible(principal).where(~col(Notification.is_read))
