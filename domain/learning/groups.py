from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.errors import Conflict, NotFound
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.curriculum import draft
from domain.learning import enrolments, releases
from domain.learning.entities import Enrolment, Group, GroupMember

MAX_GROUPS, MAX_NAME = 200, 100


async def of_course(work: UnitOfWork, course_id: UUID) -> Sequence[Group]:
    await corpora.corpus_to_edit(work, course_id)
    return await work.all(select(Group).where(Group.course_id == course_id).order_by(col(Group.name)))


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Group]:
    readable = select(Group).where(col(Group.course_id).in_(corpora.readable_ids(work.principal)))
    return {row.id: row for row in await work.all(readable.where(among(Group.id, ids)))}


async def to_edit(work: UnitOfWork, group_id: UUID, course_id: UUID | None = None) -> Group:
    own = select(Group).where(Group.id == group_id, col(Group.course_id).in_(corpora.editable_ids(work.principal)))
    group = await work.first(own)
    if group is None or course_id not in (None, group.course_id):
        raise NotFound("This group doesn't exist, or you don't have access to it.", field="groupId")
    work.changed(group.course_id)
    return group


async def create(work: UnitOfWork, course_id: UUID, name: str, *, is_pilot: bool = False) -> Group:
    course = await draft.lock(work, course_id)
    others = await of_course(work, course_id)
    draft.check_room(len(others) + 1, MAX_GROUPS)
    name = _unique_name(name, others)
    return await work.add(
        Group(organization_id=course.organization_id, course_id=course_id, name=name, is_pilot=is_pilot)
    )


async def update(work: UnitOfWork, group_id: UUID, name: str | None, is_pilot: bool | None) -> Group:
    group = await to_edit(work, group_id)
    if name is not None:
        group.name = _unique_name(name, [each for each in await of_course(work, group.course_id) if each is not group])
    if is_pilot is not None:
        group.is_pilot = is_pilot
    if is_pilot:
        members = await work.all(select(GroupMember.enrolment_id).where(GroupMember.group_id == group.id))
        await releases.join_pilot(work, group.course_id, members)
    return group


async def delete(work: UnitOfWork, group_id: UUID) -> Group:
    group = await to_edit(work, group_id)
    await work.execute(sa.delete(Group).where(col(Group.id) == group.id))
    return group


async def set_member(work: UnitOfWork, group_id: UUID, enrolment_id: UUID, *, is_member: bool) -> Enrolment:
    enrolment = await enrolments.to_manage(work, enrolment_id)
    group = await to_edit(work, group_id, enrolment.course_id)
    if is_member:
        await admit(work, group, enrolment)
    else:
        await work.execute(sa.delete(GroupMember).filter_by(group_id=group.id, enrolment_id=enrolment.id))
    return enrolment


async def admit(work: UnitOfWork, group: Group, enrolment: Enrolment) -> None:
    """The caller has decided that they belong."""
    member = GroupMember(group_id=group.id, enrolment_id=enrolment.id, organization_id=group.organization_id)
    await work.execute(insert(GroupMember).values(member.model_dump()).on_conflict_do_nothing())
    if group.is_pilot:
        await releases.join_pilot(work, group.course_id, [enrolment.id])


async def sizes(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, int]:
    group = col(GroupMember.group_id)
    counts = sa.select(group, sa.func.count()).where(among(group, ids)).group_by(group)
    return {row[0]: row[1] for row in await work.execute(counts)}


def _unique_name(name: str, others: Sequence[Group]) -> str:
    name = required_line(name, field="name", limit=MAX_NAME)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Conflict("The course already has a group with this name.", field="name")
    return name
