from collections.abc import Sequence
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal, Role
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity.entities import Membership, Organization


def visible(principal: Principal) -> SelectOfScalar[Organization]:
    return select(Organization).where(col(Organization.id).in_(principal.roles), ~col(Organization.is_personal))


async def get(work: UnitOfWork, organization_id: UUID, *, needs: Role = Role.STUDENT) -> Organization:
    organization = await work.first(visible(work.principal).where(Organization.id == organization_id))
    if organization is None:
        raise NotFound("This organisation doesn't exist, or you don't belong to it.")
    if not work.principal.roles[organization_id].covers(needs):
        raise Forbidden("Your role in this organisation doesn't allow that.")
    return organization


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Organization]:
    return {row.id: row for row in await work.all(visible(work.principal).where(col(Organization.id).in_(ids)))}


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Organization]:
    return await paginate(work, visible(work.principal), wanted)


def may_create(work: UnitOfWork) -> bool:
    return work.principal.is_platform_admin or work.runtime.settings.open_signup


async def create(work: UnitOfWork, name: str) -> Organization:
    if not may_create(work):
        raise Forbidden("Only the platform administrator can create organisations here.")
    organization = Organization(name=required_line(name, field="name"))
    await work.act_as(work.principal.joining(organization.id, Role.ADMIN))
    await work.add(organization)
    await work.add(
        Membership(
            organization_id=organization.id, user_id=work.principal.user_id, role=Role.ADMIN, is_safety_contact=True
        )
    )
    return organization


async def join(work: UnitOfWork, organization_id: UUID, role: Role) -> None:
    """Give the caller a role that an invitation has granted. Nobody is demoted by it."""
    held = work.principal.roles.get(organization_id)
    if held and held.covers(role):
        return
    await work.act_as(work.principal.joining(organization_id, role))
    membership = Membership(organization_id=organization_id, user_id=work.principal.user_id, role=role)
    await work.execute(
        insert(Membership)
        .values(membership.model_dump())
        .on_conflict_do_update(index_elements=["organization_id", "user_id"], set_={"role": role})
    )


async def members(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[Membership]:
    await get(work, organization_id, needs=Role.ADMIN)
    return await paginate(work, select(Membership).where(Membership.organization_id == organization_id), wanted)
