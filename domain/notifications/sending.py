"""Features call these in the transaction that makes the news."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Protocol
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.entities import CorpusMember, CorpusRole
from domain.notifications.entities import Notification, NotificationKind

LIFETIME = timedelta(days=90)


class Place(Protocol):
    """A course or a library."""

    id: UUID
    organization_id: UUID
    title: str


async def notify(
    work: UnitOfWork,
    user_ids: Iterable[UUID],
    kind: NotificationKind,
    place: Place,
    source_id: UUID,
    path: str,
    subject: str = "",
) -> None:
    if not (people := sorted(set(user_ids))):
        return
    where: dict[str, Any] = {"organization_id": place.organization_id, "corpus_id": place.id, "place": place.title}
    rows = [
        Notification(user_id=each, kind=kind, source_id=source_id, subject=subject, path=path, **where)
        for each in people
    ]
    adding = insert(Notification)
    renewed = {name: adding.excluded[name] for name in ("created_at", "place", "subject", "path", "is_read")}
    await work.execute(
        adding.on_conflict_do_update(index_elements=["user_id", "source_id", "kind"], set_=renewed),
        [row.model_dump() for row in rows],
    )
    work.changed(*people)


async def authors_of(work: UnitOfWork, corpus_id: UUID) -> Iterable[UUID]:
    return await work.all(select(CorpusMember.user_id).filter_by(corpus_id=corpus_id, role=CorpusRole.AUTHOR))


async def withdraw(work: UnitOfWork, corpus_id: UUID, source_id: UUID) -> None:
    gone = sa.delete(Notification).filter_by(corpus_id=corpus_id, source_id=source_id)
    work.changed(*(await work.execute(gone.returning(col(Notification.user_id)))).scalars())


async def forget_old(work: UnitOfWork) -> None:
    await work.execute(sa.select(sa.func.forget_notifications(now() - LIFETIME)))
