"""Sending, retrying and the log of it. A delivery arrives at least once, and in no promised order."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

import httpx2
import sqlalchemy as sa
from sqlmodel import select

from domain.core.failures import explain
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.partners import webhooks
from domain.partners.entities import Delivery, DeliveryStatus

PAUSES_SECONDS = (5, 60, 300, 1800, 7200, 18_000, 36_000, 36_000)
AT_A_TIME, TRIES_KEPT = 8, 20

Sender = Callable[[UnitOfWork, Delivery], Awaitable[httpx2.Response]]


async def listed(
    work: UnitOfWork, organization_id: UUID, status: DeliveryStatus | None, wanted: Slice
) -> Page[Delivery]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    chosen = select(Delivery).filter_by(organization_id=organization_id)
    return await paginate(work, chosen.filter_by(status=status) if status else chosen, wanted, descending=True)


async def send_again(work: UnitOfWork, delivery_id: UUID) -> Delivery:
    delivery = await organizations.administered(work, Delivery, delivery_id)
    delivery.status, delivery.next_try_at = DeliveryStatus.WAITING, now()
    return delivery


async def send_due(runtime: Runtime, send_score: Sender) -> None:
    """Taking one puts its next try off for a while, so two workers don't both send it, and a dead one loses nothing."""
    while True:
        async with runtime.work(GUEST) as work:
            due = (await work.execute(sa.text("SELECT * FROM take_due_deliveries(:most)"), {"most": AT_A_TIME})).all()
        await asyncio.gather(*(_try(runtime, send_score, *each) for each in due))
        if len(due) < AT_A_TIME:
            return


async def _try(runtime: Runtime, send_score: Sender, delivery_id: UUID, organization_id: UUID) -> None:
    async with runtime.work(GUEST.joining(organization_id, Role.STUDENT)) as work:
        if (delivery := await work.session.get(Delivery, delivery_id)) is None:
            return
        outcome: dict[str, Any] = {"at": now().isoformat(), "status": None, "error": None}
        try:
            response = await (webhooks.send if delivery.webhook_id else send_score)(work, delivery)
            outcome["status"], has_arrived = response.status_code, response.is_success
        except Exception as error:
            outcome["error"], has_arrived = explain(error).stored(), False
        changes: dict[str, Any] = {"tries": [*delivery.tries, outcome][-TRIES_KEPT:]}
        if has_arrived or len(delivery.tries) >= len(PAUSES_SECONDS):
            changes["status"] = DeliveryStatus.DELIVERED if has_arrived else DeliveryStatus.FAILED
        else:
            changes["next_try_at"] = now() + timedelta(seconds=PAUSES_SECONDS[len(delivery.tries)])
        await work.execute(sa.update(Delivery).filter_by(id=delivery_id).values(changes))
