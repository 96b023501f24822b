from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.audit import log
from domain.core.errors import Forbidden, NotFound, QuotaExceeded
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal, Role
from domain.core.tables import TenantEntity
from domain.core.text import required_line, storable
from domain.core.work import UnitOfWork
from domain.identity.entities import Membership, Organization, User
from domain.plans import terms

Row = TypeVar("Row", bound=TenantEntity)


def visible(principal: Principal) -> SelectOfScalar[Organization]:
    return select(Organization).where(col(Organization.id).in_(principal.roles), ~col(Organization.is_personal))


async def get(
    work: UnitOfWork, organization_id: UUID, *, needs: Role = Role.STUDENT, keys_too: bool = False
) -> Organization:
    """An API key has an admin's reach over courses, but runs the organisation only where `keys_too` says so."""
    organization = await work.first(visible(work.principal).where(Organization.id == organization_id))
    if organization is None:
        raise NotFound("This organisation doesn't exist, or you don't belong to it.")
    if not work.principal.roles[organization_id].covers(needs):
        raise Forbidden("Your role in this organisation doesn't allow that.")
    if needs is Role.ADMIN and not keys_too:
        require_person(work)
        await log.note_admin_power(work, organization_id)
    return organization


async def administered(work: UnitOfWork, kind: type[Row], row_id: UUID) -> Row:
    """A row of an organisation that the caller is an admin of."""
    row = await work.session.get(kind, row_id)
    if row is None or row.organization_id not in work.principal.administers:
        raise NotFound("This doesn't exist, or you don't have access to it.")
    await get(work, row.organization_id, needs=Role.ADMIN)
    return row


def require_person(work: UnitOfWork) -> None:
    if work.principal.key_access:
        raise Forbidden("An API key can't do that. Sign in as a person.")


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Organization]:
    return {row.id: row for row in await work.all(visible(work.principal).where(col(Organization.id).in_(ids)))}


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Organization]:
    return await paginate(work, visible(work.principal), wanted)


def may_create(work: UnitOfWork) -> bool:
    return work.principal.is_platform_admin or work.runtime.settings.open_signup


async def create(work: UnitOfWork, name: str) -> Organization:
    if not may_create(work):
        raise Forbidden("Only the platform administrator can create organisations here.")
    await require_own_account(work, None)
    organization = Organization(name=required_line(name, field="name"))
    await work.act_as(work.principal.joining(organization.id, Role.ADMIN))
    await work.add(organization)
    await work.add(
        Membership(
            organization_id=organization.id, user_id=work.principal.user_id, role=Role.ADMIN, is_safety_contact=True
        )
    )
    return organization


async def join(work: UnitOfWork, organization_id: UUID, role: Role, *, has_paid: bool = False) -> None:
    """Give the caller a role that an invitation has granted. Nobody is demoted by it."""
    held = work.principal.roles.get(organization_id)
    if held and held.covers(role):
        return
    await require_own_account(work, organization_id)
    await work.act_as(work.principal.joining(organization_id, role))
    if not (held or has_paid):
        await _require_seat(work, organization_id)
    membership = Membership(organization_id=organization_id, user_id=work.principal.user_id, role=role)
    await work.execute(
        insert(Membership)
        .values(membership.model_dump())
        .on_conflict_do_update(index_elements=["organization_id", "user_id"], set_={"role": role})
    )


async def members(
    work: UnitOfWork, organization_id: UUID, wanted: Slice, search: str | None = None
) -> Page[Membership]:
    await get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    chosen = select(Membership).where(Membership.organization_id == organization_id)
    if (search or "").strip():
        chosen = chosen.where(col(Membership.user_id).in_(named(search or "")))
    return await paginate(work, chosen, wanted)


def named(words: str) -> SelectOfScalar[UUID]:
    fields = (User.name, User.email, User.username)
    return select(User.id).where(
        sa.or_(*(col(each).icontains(storable(words).strip(), autoescape=True) for each in fields))
    )


async def member_count(work: UnitOfWork, organization_id: UUID) -> int:
    return await work.first(select(sa.func.count()).where(Membership.organization_id == organization_id)) or 0


async def _require_seat(work: UnitOfWork, organization_id: UUID) -> None:
    if (seats := (await terms.of(work, organization_id, is_personal=False)).seats) is not None:
        await work.lock(f"members:{organization_id}")
        if await member_count(work, organization_id) >= seats:
            raise QuotaExceeded("This organisation has no free seats. Its admin can free one or change the plan.")


async def require_own_account(work: UnitOfWork, joining: UUID | None) -> None:
    """Or one organisation's systems could sign in to another."""
    require_person(work)
    if await work.first(select(col(User.managed_by_id)).filter_by(id=work.principal.user_id)) not in (None, joining):
        raise Forbidden(
            "This account was made by your organisation and stays within it. "
            "To make it your own, reset its password from the sign-in page."
        )
