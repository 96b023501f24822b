"""Changing a member's role, and removing them. Roles are read at each request, so both take effect at once."""

from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.billing import entitlements
from domain.consoles.entities import TeamMember
from domain.core.errors import Conflict, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora.entities import CorpusMember, CorpusRole
from domain.courses.entities import Course
from domain.identity import api_keys, organizations, sign_ins
from domain.identity.entities import Associate, Membership, Organization, User
from domain.ingestion.adding import INGEST
from domain.invites.entities import Invite
from domain.learning.entities import Enrolment, GroupMember
from domain.partners import webhooks
from domain.runs.entities import Run


async def rename(work: UnitOfWork, organization_id: UUID, name: str) -> Organization:
    organization = await organizations.get(work, organization_id, needs=Role.ADMIN)
    organization.name = required_line(name, field="name")
    return organization


async def get(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> Membership:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    await work.lock(f"members:{organization_id}")  # or two admins could each remove the other
    member = await work.first(select(Membership).filter_by(organization_id=organization_id, user_id=user_id))
    if member is None:
        raise NotFound("This person isn't in the organisation.")
    return member


async def set_role(work: UnitOfWork, organization_id: UUID, user_id: UUID, role: Role) -> Membership:
    member = await get(work, organization_id, user_id)
    await _step_down(work, member, role)
    member.role = role
    return member


async def remove(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> User:
    member = await get(work, organization_id, user_id)
    user = await work.session.get_one(User, user_id)
    await withdraw(work, member)
    waiting = sa.update(Invite).filter_by(organization_id=organization_id, email=user.sign_in_name, revoked_at=None)
    await work.execute(waiting.values(revoked_at=now()))
    return user


async def former(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[User]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await paginate(work, _readmissible(organization_id), wanted, descending=True)


async def readmit(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> Membership:
    """As a student, in no course yet."""
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    if not await work.first(_readmissible(organization_id).where(User.id == user_id)):
        raise NotFound("Only a removed account that the organisation made can be brought back. Invite anyone else.")
    async with work.as_someone(await sign_ins.principal_of(work, user_id)):
        await organizations.join(work, organization_id, Role.STUDENT)
    return await get(work, organization_id, user_id)


def _readmissible(organization_id: UUID) -> SelectOfScalar[User]:
    """Accounts that it made, which may have no address to invite. Anyone else has to agree to come back."""
    was, is_now = (
        col(User.id).in_(select(tie.user_id).filter_by(organization_id=organization_id))
        for tie in (Associate, Membership)
    )
    is_own = (col(User.issued_by_id) == organization_id) | (col(User.managed_by_id) == organization_id)
    return select(User).where(was, ~is_now, is_own)


async def withdraw(work: UnitOfWork, member: Membership) -> None:
    """Their grades and their work stay, should they be invited back."""
    await _step_down(work, member, None)
    own = {"organization_id": member.organization_id, "user_id": member.user_id}
    studies = select(Enrolment.id).filter_by(**own)
    await work.execute(sa.delete(GroupMember).where(col(GroupMember.enrolment_id).in_(studies)))
    await work.execute(sa.update(Enrolment).filter_by(**own, removed_at=None).values(removed_at=now()))
    await work.execute(
        sa.delete(CorpusMember).filter_by(**own).where(col(CorpusMember.corpus_id).in_(select(Course.id)))
    )
    await work.execute(sa.delete(TeamMember).filter_by(**own))
    await entitlements.free_all_seats(work, member.organization_id, member.user_id)
    await work.session.merge(Associate(**own))
    await work.session.delete(member)


async def _step_down(work: UnitOfWork, member: Membership, role: Role | None) -> None:
    others = select(Membership).filter_by(organization_id=member.organization_id).where(Membership.id != member.id)
    if member.role is Role.ADMIN and role is not Role.ADMIN:
        if not await work.first(others.filter_by(role=Role.ADMIN)):
            raise Conflict("An organisation needs at least one admin. Make someone else an admin first.")
        await api_keys.revoke_made_by(work, member.organization_id, member.user_id)
        await webhooks.pause_made_by(work, member.organization_id, member.user_id)
        # An admin can read every link's code, and could come back by one.
        for_staff = sa.update(Invite).filter_by(organization_id=member.organization_id, email=None, revoked_at=None)
        await work.execute(for_staff.where(col(Invite.role) != Role.STUDENT).values(revoked_at=now()))
    if role in (None, Role.STUDENT):
        if member.is_safety_contact and not await work.first(others.filter_by(is_safety_contact=True)):
            raise Conflict("Someone has to hear of incidents. Appoint another safety contact first.")
        member.is_safety_contact = False
        # Re-indexing a material reopens its run, which acts as whoever asked for it.
        heir = others.filter_by(role=Role.ADMIN).with_only_columns(col(Membership.user_id)).limit(1).scalar_subquery()
        theirs = sa.update(Run).filter_by(
            organization_id=member.organization_id, requested_by=member.user_id, kind=INGEST.name
        )
        await work.execute(theirs.where(col(Run.corpus_id).in_(select(Course.id))).values(requested_by=heir))
        authored = sa.delete(CorpusMember).filter_by(
            organization_id=member.organization_id, user_id=member.user_id, role=CorpusRole.AUTHOR
        )
        await work.execute(authored.where(col(CorpusMember.corpus_id).in_(select(Course.id))))
    work.changed(member.organization_id, member.user_id)
