from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, Invalid, NotFound
from domain.core.keys import Keys
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import KeyAccess, Principal, Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import CorpusRole
from domain.courses import catalogue
from domain.identity import accounts, organizations, recovery, sign_ins
from domain.invites.entities import Invite
from domain.learning import enrolments, groups

MAX_DAYS = 366


@dataclass(frozen=True)
class Invitation:
    """What the holder of a code may know before accepting."""

    organization_id: UUID
    organization_name: str
    course_id: UUID | None
    course_title: str | None
    role: Role
    email: str | None
    name: str | None


def visible(principal: Principal) -> SelectOfScalar[Invite]:
    """Admins manage all of an organisation's links, and authors those of their courses."""
    for_admin = col(Invite.organization_id).in_(principal.administers)
    return select(Invite).where(for_admin | col(Invite.course_id).in_(corpora.editable_ids(principal)))


def code_of(keys: Keys, invite_id: UUID) -> str:
    return keys.code("invite", invite_id)


async def create(
    work: UnitOfWork, *, course_id: UUID | None, organization_id: UUID | None, role: Role, days: int
) -> Invite:
    organization_id = await _managed_organization(work, course_id, organization_id)
    if course_id and role is not Role.STUDENT:
        raise Invalid("A course's link brings people in as students.", field="role")
    if not 1 <= days <= MAX_DAYS:
        raise Invalid("A link can last between 1 and {limit} days.", field="expiresInDays", limit=MAX_DAYS)
    return await work.add(
        Invite(organization_id=organization_id, course_id=course_id, role=role, expires_at=now() + timedelta(days))
    )


async def active(
    work: UnitOfWork, wanted: Slice, *, course_id: UUID | None = None, organization_id: UUID | None = None
) -> Page[Invite]:
    organization_id = await _managed_organization(work, course_id, organization_id)
    links = visible(work.principal).filter_by(organization_id=organization_id, course_id=course_id, email=None)
    return await paginate(
        work, links.filter_by(revoked_at=None).where(Invite.expires_at > now()), wanted, descending=True
    )


async def revoke(work: UnitOfWork, invite_id: UUID, *, is_personal: bool = False) -> Invite:
    of_kind = col(Invite.email).is_not(None) if is_personal else col(Invite.email).is_(None)
    invite = await work.first(visible(work.principal).where(Invite.id == invite_id, of_kind))
    if invite is None:
        raise _unusable()
    if invite.course_id is None:
        await organizations.get(work, invite.organization_id, needs=Role.ADMIN)
    invite.revoked_at = invite.revoked_at or now()
    return invite


async def look_up(work: UnitOfWork, code: str) -> Invitation:
    asked = {"id": work.runtime.keys.id_in("invite", code)}
    row = (await work.execute(sa.text("SELECT * FROM open_invite(:id)"), asked)).first()
    if row is None:
        raise _unusable()
    return replace(Invitation(*row), role=Role(row.role))


async def accept(work: UnitOfWork, code: str) -> Invitation:
    invitation, me = await look_up(work, code), await accounts.me(work)
    if invitation.email:
        if invitation.email != me.email:
            raise Forbidden("This invitation is for {email}. Use that address.", field="email", email=invitation.email)
        me.verified_at = me.verified_at or now()  # its code went nowhere but to that mailbox
    if me.has_issued_password and invitation.organization_id not in work.principal.roles:
        raise Forbidden("Choose a password of your own in your profile before you join another organisation.")
    await organizations.join(
        work, invitation.organization_id, Role.STUDENT if invitation.course_id else invitation.role
    )
    if invitation.course_id:
        await _join_course(work, invitation.course_id, invitation, me.sign_in_name)
    return invitation


async def sign_up(work: UnitOfWork, applicant: accounts.Applicant, code: str | None) -> sign_ins.Tokens:
    """Create an account and, given a code, accept its invitation in the same transaction."""
    if code:
        await look_up(work, code)
    tokens = await accounts.sign_up(work, applicant, invited=bool(code))
    if code:
        await accept(work, code)
    if work.runtime.settings.smtp_url:
        await recovery.send_verification(work)
    return tokens


async def _join_course(work: UnitOfWork, course_id: UUID, invitation: Invitation, email: str) -> None:
    """Someone on a roster who comes by the course's common link still lands in their group."""
    waiting = select(Invite).filter_by(course_id=course_id, email=email, role=invitation.role, revoked_at=None)
    personal = await work.all(waiting.filter_by(accepted_at=None))
    for each in personal:
        each.accepted_at = now()
    work.changed(course_id)
    if invitation.role is Role.EDUCATOR:
        if personal:
            await corpora.admit(work, course_id, invitation.organization_id, CorpusRole.AUTHOR)
    elif not await corpora.editable_among(work, [course_id]):
        if not personal and await enrolments.was_removed(work, course_id):
            raise Forbidden("You were removed from this course. Ask your educator for a personal invitation.")
        enrolment = await enrolments.enrol(work, course_id, invitation.organization_id)
        for group in (await groups.by_id(work, [each.group_id for each in personal if each.group_id])).values():
            await groups.admit(work, group, enrolment)


async def _managed_organization(work: UnitOfWork, course_id: UUID | None, organization_id: UUID | None) -> UUID:
    if work.principal.key_access not in (None, KeyAccess.WRITE):  # a link's code lets its holder in
        organizations.require_person(work)
    if course_id and not organization_id:
        return (await catalogue.course_to_edit(work, course_id)).organization_id
    if organization_id and not course_id:
        return (await organizations.get(work, organization_id, needs=Role.ADMIN)).id
    raise Invalid("Name either a course or an organisation.", field="courseId")


def _unusable() -> NotFound:
    return NotFound("This invite link is wrong, expired or withdrawn. Ask for a new one.")
