"""The platform admin's view: counts and states of every organisation, and none of their content."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.identity import accounts, platform
from domain.identity.entities import Organization

FAILURES_SHOWN = 100


async def tenants(work: UnitOfWork, search: str | None, wanted: Slice) -> Page[Organization]:
    await platform.require_admin(work)
    chosen = select(Organization).filter_by(is_personal=False)
    named = chosen.where(col(Organization.name).icontains(storable(search or "").strip(), autoescape=True))
    return await paginate(work, named, wanted)


async def queues(work: UnitOfWork) -> Sequence[Any]:
    await platform.require_admin(work)
    return (await work.execute(sa.text("SELECT * FROM queue_lengths()"))).all()


async def failed_runs(work: UnitOfWork) -> Sequence[Any]:
    await platform.require_admin(work)
    return (await work.execute(sa.text("SELECT * FROM failed_runs(:most)"), {"most": FAILURES_SHOWN})).all()


async def requeue(work: UnitOfWork, run_id: UUID) -> None:
    """It runs as whoever first asked for it, and the sweeper sends it."""
    await platform.require_admin(work)
    if not (await work.execute(sa.select(sa.func.requeue_failed_run(run_id)))).scalar():
        raise NotFound("This task doesn't exist, or you don't have access to it.")
    work.changed(run_id)


async def names(work: UnitOfWork, user_ids: Sequence[UUID]) -> dict[UUID, str]:
    """Of people and keys. Only colleagues', unless the caller is the platform admin."""
    if not work.principal.is_platform_admin:
        return {key: each.name for key, each in (await accounts.users_by_id(work, user_ids)).items()}
    found = await work.execute(sa.text("SELECT * FROM names_of(:ids)"), {"ids": list(user_ids)})
    return {row.id: row.name for row in found}


async def organization_names(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, str]:
    """Likewise. A workspace has its person's name."""
    known = [each for each in ids if work.principal.is_platform_admin or each in work.principal.roles]
    return {row.id: row.name for row in await work.all(select(Organization).where(col(Organization.id).in_(known)))}


async def addresses(work: UnitOfWork, user_ids: Sequence[UUID]) -> dict[UUID, str]:
    """To send invoices to. Only the platform admin gets any."""
    found = await work.execute(sa.text("SELECT * FROM names_of(:ids)"), {"ids": list(user_ids)})
    return {row.id: row.email for row in found}
