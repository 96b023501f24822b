"""Who studies a course. A student sees their own enrolment, and its authors see them all."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal
from domain.core.tables import among, now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import CorpusMember, CorpusRole
from domain.courses.entities import Course
from domain.curriculum import publishing
from domain.identity import organizations
from domain.identity.entities import User
from domain.learning.entities import Enrolment, GroupMember


def visible(principal: Principal) -> SelectOfScalar[Enrolment]:
    return active().where(may_see(principal))


def active() -> SelectOfScalar[Enrolment]:
    return select(Enrolment).where(col(Enrolment.removed_at).is_(None))


def in_course(course_id: UUID, group_id: UUID | None = None) -> SelectOfScalar[Enrolment]:
    own = active().where(Enrolment.course_id == course_id)
    members = select(GroupMember.enrolment_id).where(GroupMember.group_id == group_id)
    return own.where(col(Enrolment.id).in_(members)) if group_id else own


async def enrol(
    work: UnitOfWork, course_id: UUID, organization_id: UUID, *, until: datetime | None = None
) -> Enrolment:
    """The caller, whom an invitation has admitted, or a purchase `until` some time."""
    await corpora.admit(work, course_id, organization_id, CorpusRole.READER, until=until)
    await work.first(select(Course.id).where(Course.id == course_id).with_for_update(read=True))  # not mid-publication
    current = await publishing.newest(work, course_id, counts_pilots=False)
    row = Enrolment(organization_id=organization_id, course_id=course_id, user_id=work.principal.user_id)
    await work.execute(insert(Enrolment).values(row.model_dump()).on_conflict_do_nothing())
    own = select(Enrolment).filter_by(course_id=course_id, user_id=row.user_id)
    enrolment = (await work.session.exec(own)).one()
    enrolment.removed_at, enrolment.version = None, enrolment.version or (current.number if current else None)
    work.changed(course_id)
    return enrolment


async def was_removed(work: UnitOfWork, course_id: UUID) -> bool:
    own = select(Enrolment.removed_at).filter_by(course_id=course_id, user_id=work.principal.user_id)
    return (await work.execute(own)).scalar() is not None


async def mine(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, Enrolment]:
    own = visible(work.principal).where(Enrolment.user_id == work.principal.user_id)
    return {row.course_id: row for row in await work.all(own.where(among(Enrolment.course_id, course_ids)))}


async def mine_to_change(work: UnitOfWork, course_id: UUID) -> Enrolment:
    await corpora.corpus_to_read(work, course_id)
    own = in_course(course_id).where(Enrolment.user_id == work.principal.user_id).with_for_update(key_share=True)
    if (enrolment := await work.first(own.execution_options(populate_existing=True))) is None:
        raise Forbidden("Only the students of this course can do that.")
    return enrolment


async def all_mine(work: UnitOfWork, wanted: Slice) -> Page[Enrolment]:
    own = visible(work.principal).where(Enrolment.user_id == work.principal.user_id)
    return await paginate(work, own, wanted, descending=True)


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Enrolment]:
    return {row.id: row for row in await work.all(visible(work.principal).where(among(Enrolment.id, ids)))}


async def listed(
    work: UnitOfWork, course_id: UUID, wanted: Slice, *, group_id: UUID | None, search: str | None
) -> Page[Enrolment]:
    await corpora.corpus_to_edit(work, course_id)
    return await watched(work, course_id, wanted, group_id=group_id, search=search)


async def watched(
    work: UnitOfWork, course_id: UUID, wanted: Slice, *, group_id: UUID | None, search: str | None
) -> Page[Enrolment]:
    await corpora.corpus_to_read(work, course_id)
    chosen = in_course(course_id, group_id).where(may_see(work.principal))
    if search and search.strip():
        chosen = chosen.where(col(Enrolment.user_id).in_(organizations.named(search)))
    return await paginate(work, chosen, wanted)


async def to_manage(work: UnitOfWork, enrolment_id: UUID) -> Enrolment:
    if (enrolment := (await by_id(work, [enrolment_id])).get(enrolment_id)) is None:
        raise NotFound("This student isn't in the course, or you don't have access to it.")
    await corpora.corpus_to_edit(work, enrolment.course_id)
    return enrolment


async def remove(work: UnitOfWork, enrolment_id: UUID) -> Enrolment:
    enrolment = await to_manage(work, enrolment_id)
    enrolment.removed_at = now()
    work.changed(enrolment.course_id)
    membership = {"corpus_id": enrolment.course_id, "user_id": enrolment.user_id, "role": CorpusRole.READER}
    await work.execute(sa.delete(CorpusMember).filter_by(**membership))
    await work.execute(sa.delete(GroupMember).filter_by(enrolment_id=enrolment.id))
    return enrolment


async def people(work: UnitOfWork, chosen: SelectOfScalar[Enrolment]) -> Sequence[User]:
    return await work.all(select(User).where(col(User.id).in_(chosen.with_only_columns(col(Enrolment.user_id)))))


async def user_ids(work: UnitOfWork, chosen: SelectOfScalar[Enrolment]) -> Sequence[UUID]:
    return (await work.execute(chosen.with_only_columns(col(Enrolment.user_id)))).scalars().all()


def may_see(principal: Principal) -> sa.ColumnElement[bool]:
    course = col(Enrolment.course_id)
    is_mine = (col(Enrolment.user_id) == principal.user_id) & course.in_(corpora.readable_ids(principal))
    return is_mine | course.in_(corpora.editable_ids(principal))
