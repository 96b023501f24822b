"""An organisation's educators share its models."""

from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.assets.entities import LONGEST_DESCRIPTION, LONGEST_NAME, Asset, AssetPolicy, AssetStatus
from domain.core.errors import Forbidden, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal, Role
from domain.core.text import optional_text, required_line
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.identity import organizations


def visible(principal: Principal) -> SelectOfScalar[Asset]:
    taught_in = [each for each, role in principal.roles.items() if role.covers(Role.EDUCATOR)]
    return select(Asset).where(col(Asset.organization_id).in_(taught_in))


async def enter(work: UnitOfWork, organization_id: UUID) -> None:
    await organizations.get(work, organization_id, needs=Role.EDUCATOR)


async def get(work: UnitOfWork, asset_id: UUID, *, lock: bool = False) -> Asset:
    wanted = visible(work.principal).where(Asset.id == asset_id)
    asset = await work.first(wanted.with_for_update().execution_options(populate_existing=True) if lock else wanted)
    if asset is None:
        raise missing()
    return asset


async def file_of(work: UnitOfWork, asset: Asset) -> File:
    if (file := await work.first(select(File).where(File.id == asset.file_id))) is None:
        raise missing()
    return file


async def listed(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[Asset]:
    await enter(work, organization_id)
    own = visible(work.principal).where(Asset.organization_id == organization_id, Asset.status != AssetStatus.LISTED)
    return await paginate(work, own, wanted, descending=True)


async def describe(work: UnitOfWork, asset_id: UUID, name: str | None, description: str | None) -> Asset:
    asset = await get(work, asset_id, lock=True)
    if name is not None:
        asset.name = required_line(name, field="name", limit=LONGEST_NAME)
    if description is not None:
        asset.description = optional_text(description, field="description", limit=LONGEST_DESCRIPTION) or ""
    asset.text_model = asset.text_vector = None  # the next search embeds it afresh
    return asset


def may_delete(principal: Principal, asset: Asset) -> bool:
    return asset.added_by == principal.user_id or asset.organization_id in principal.administers


async def delete(work: UnitOfWork, asset_id: UUID) -> None:
    """Scenes keep it, since each course has a hold of its own on the file."""
    asset = await get(work, asset_id, lock=True)
    if not may_delete(work.principal, asset):
        raise Forbidden("Only whoever added this model, or an admin, can delete it.")
    await work.execute(sa.delete(Asset).where(col(Asset.id) == asset.id))
    await work.execute(sa.delete(File).where(col(File.id).in_([asset.file_id, asset.original_id])))


async def is_commercial(work: UnitOfWork, organization_id: UUID) -> bool:
    stated = select(AssetPolicy.is_commercial).where(AssetPolicy.organization_id == organization_id)
    return await work.first(stated) is not False


async def set_commercial(work: UnitOfWork, organization_id: UUID, is_so: bool) -> None:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    stating = insert(AssetPolicy).values(AssetPolicy(organization_id=organization_id, is_commercial=is_so).model_dump())
    await work.execute(stating.on_conflict_do_update(index_elements=["organization_id"], set_={"is_commercial": is_so}))


def missing() -> NotFound:
    return NotFound("This model doesn't exist, or you don't have access to it.")
