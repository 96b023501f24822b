"""A call first reserves the most that it can use, so that calls made side by side cannot pass the cap together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.failures import OUTAGES
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.quotas import allowances
from domain.quotas.entities import Reservation, UsageMonth

LOOK_AGAIN_SECONDS = 0.25
CALL_TIMEOUTS = 5  # how many a reservation outlasts, since the local model gets several for a long reply


@asynccontextmanager
async def holding(
    work: UnitOfWork, organization_id: UUID, tokens: int, *, waits: bool, uses_grace: bool = False
) -> AsyncIterator[bool]:
    """Yields whether there is room. With `waits`, other calls that stand in the way are first let finish."""
    allowance = await allowances.of(work, organization_id)
    await work.commit()
    if allowance.cap is None:
        yield True
        return
    limit = allowance.cap + uses_grace * allowance.cap * allowance.budget.grace_percent // 100
    if (held := await _reserve(work, organization_id, tokens, limit, waits)) is None:
        yield False
        return
    try:
        yield True
    finally:
        with suppress(*OUTAGES):
            async with work.runtime.work(work.principal) as own:
                await own.execute(sa.delete(Reservation).where(col(Reservation.id) == held))


async def _reserve(work: UnitOfWork, organization_id: UUID, tokens: int, limit: int, waits: bool) -> UUID | None:
    lifetime = timedelta(seconds=60 + CALL_TIMEOUTS * work.runtime.settings.model_timeout_seconds)
    used = select(UsageMonth.tokens).filter_by(organization_id=organization_id, month=allowances.this_month())
    held = select(sa.func.sum(Reservation.tokens)).where(Reservation.organization_id == organization_id)
    # One statement, so that a call which ends meanwhile is seen in one sum or the other.
    both = sa.select(*(sa.func.coalesce(each.scalar_subquery(), 0) for each in (used, held)))
    while True:
        async with work.runtime.work(work.principal) as own:
            await own.lock(f"allowance:{organization_id}")
            lapsed = sa.delete(Reservation).where(col(Reservation.expires_at) < now())
            await own.execute(lapsed.filter_by(organization_id=organization_id))
            spent, reserved = (await own.execute(both)).one()
            if spent + reserved + tokens <= limit:
                row = Reservation(organization_id=organization_id, tokens=tokens, expires_at=now() + lifetime)
                return (await own.add(row)).id
        if not waits or spent + tokens > limit:
            return None
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
