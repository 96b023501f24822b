from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid, NotFound
from domain.core.keys import Keys, same_secret
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal, Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import CorpusRole
from domain.courses import catalogue
from domain.identity import accounts, organizations, sign_ins
from domain.invites.entities import Invite

MAX_DAYS = 366


@dataclass(frozen=True)
class Invitation:
    """What the holder of a code may know before accepting."""

    organization_id: UUID
    organization_name: str
    course_id: UUID | None
    course_title: str | None
    role: Role


def visible(principal: Principal) -> SelectOfScalar[Invite]:
    """Admins manage all of an organisation's links, and authors those of their courses."""
    for_admin = col(Invite.organization_id).in_(principal.administers)
    return select(Invite).where(for_admin | col(Invite.course_id).in_(corpora.editable_ids(principal)))


def code_of(keys: Keys, invite_id: UUID) -> str:
    return invite_id.hex + keys.password(f"invite:{invite_id}")[:20]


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
    links = visible(work.principal).filter_by(organization_id=organization_id, course_id=course_id, revoked_at=None)
    return await paginate(work, links.where(Invite.expires_at > now()), wanted, descending=True)


async def revoke(work: UnitOfWork, invite_id: UUID) -> Invite:
    invite = await work.first(visible(work.principal).where(Invite.id == invite_id))
    if invite is None:
        raise _unusable()
    invite.revoked_at = invite.revoked_at or now()
    return invite


async def look_up(work: UnitOfWork, code: str) -> Invitation:
    code = code.strip().lower()
    try:
        invite_id = UUID(code[:32])
    except ValueError:
        raise _unusable() from None
    if not same_secret(code, code_of(work.runtime.keys, invite_id)):
        raise _unusable()
    row = (await work.execute(sa.text("SELECT * FROM open_invite(:id)"), {"id": invite_id})).first()
    if row is None:
        raise _unusable()
    return Invitation(row.organization_id, row.organization_name, row.course_id, row.course_title, Role(row.role))


async def accept(work: UnitOfWork, code: str) -> Invitation:
    invitation = await look_up(work, code)
    await organizations.join(work, invitation.organization_id, invitation.role)
    if invitation.course_id:
        await corpora.admit(work, invitation.course_id, invitation.organization_id, CorpusRole.READER)
    return invitation


async def sign_up(work: UnitOfWork, applicant: accounts.Applicant, code: str | None) -> sign_ins.Tokens:
    """Create an account and, given a code, accept its invitation in the same transaction."""
    if not code:
        return await accounts.sign_up(work, applicant)
    await look_up(work, code)
    tokens = await accounts.sign_up(work, applicant, invited=True)
    await accept(work, code)
    return tokens


async def _managed_organization(work: UnitOfWork, course_id: UUID | None, organization_id: UUID | None) -> UUID:
    if course_id and not organization_id:
        return (await catalogue.course_to_edit(work, course_id)).organization_id
    if organization_id and not course_id:
        return (await organizations.get(work, organization_id, needs=Role.ADMIN)).id
    raise Invalid("Name either a course or an organisation.", field="courseId")


def _unusable() -> NotFound:
    return NotFound("This invite link is wrong, expired or withdrawn. Ask for a new one.")
