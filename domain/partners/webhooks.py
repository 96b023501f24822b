"""An organisation's webhooks, signed as the Standard Webhooks specification says."""

import base64
import json
from collections.abc import Sequence
from typing import Any
from uuid import UUID

import httpx2
import sqlalchemy as sa
import standardwebhooks
from sqlmodel import col, select

from domain.core import outbound
from domain.core.errors import Invalid
from domain.core.keys import Keys
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.partners.entities import Delivery, EventType, Webhook

MOST = 10


def secret_of(keys: Keys, webhook_id: UUID) -> str:
    return f"whsec_{base64.b64encode(keys.derive(f'webhook:{webhook_id}')).decode()}"


async def listed(work: UnitOfWork, organization_id: UUID) -> Sequence[Webhook]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await work.all(select(Webhook).filter_by(organization_id=organization_id).order_by(col(Webhook.created_at)))


async def create(work: UnitOfWork, organization_id: UUID, url: str, events: Sequence[EventType]) -> Webhook:
    if len(await listed(work, organization_id)) >= MOST:
        raise Invalid("An organisation can have up to {limit} webhooks.", field="url", limit=MOST)
    return await _save(work, Webhook(organization_id=organization_id, url=""), url, events, is_active=True)


async def update(work: UnitOfWork, webhook_id: UUID, url: str, events: Sequence[EventType], is_active: bool) -> Webhook:
    return await _save(
        work, await organizations.administered(work, Webhook, webhook_id), url, events, is_active=is_active
    )


async def delete(work: UnitOfWork, webhook_id: UUID) -> Webhook:
    await work.session.delete(webhook := await organizations.administered(work, Webhook, webhook_id))
    return webhook


async def pause_made_by(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> None:
    """The address may be their own."""
    await work.execute(
        sa.update(Webhook).filter_by(organization_id=organization_id, made_by=user_id).values(is_active=False)
    )


async def ping(work: UnitOfWork, webhook_id: UUID) -> Delivery:
    webhook = await organizations.administered(work, Webhook, webhook_id)
    return await work.add(delivery_to(webhook, EventType.PING, now().isoformat(), {}, None))


def delivery_to(webhook: Webhook, kind: EventType, moment: str, data: dict[str, Any], user_id: UUID | None) -> Delivery:
    body = {"type": kind.lower().replace("_", "."), "timestamp": moment, "data": data}
    return Delivery(
        organization_id=webhook.organization_id,
        webhook_id=webhook.id,
        user_id=user_id,
        type=kind,
        url=webhook.url,
        body=body,
    )


async def send(work: UnitOfWork, delivery: Delivery) -> httpx2.Response:
    """To its webhook's address as that is now. Each try is signed afresh, under the same id."""
    webhook = await work.session.get_one(Webhook, delivery.webhook_id)
    await work.commit()
    if not (webhook.is_active or delivery.type is EventType.PING):
        raise Invalid("The webhook is paused.")
    body, moment, message_id = json.dumps(delivery.body), now(), f"msg_{delivery.id.hex}"
    signature = standardwebhooks.Webhook(secret_of(work.runtime.keys, webhook.id)).sign(message_id, moment, body)
    headers = {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": signature,
    }
    async with httpx2.AsyncClient(**outbound.options(work.runtime.settings)) as http:
        return await http.post(webhook.url, content=body, headers=headers | {"content-type": "application/json"})


async def _save(
    work: UnitOfWork, webhook: Webhook, url: str, events: Sequence[EventType], *, is_active: bool
) -> Webhook:
    if not events:
        raise Invalid("Choose at least one event.", field="events")
    webhook.url = outbound.checked_address(work.runtime.settings, url, field="url")
    webhook.events, webhook.is_active, webhook.made_by = sorted(set(events)), is_active, work.principal.user_id
    return await work.add(webhook)
