"""Subscriptions through Stripe Checkout.

An event only says which subscription to look at. Its state is then fetched, so events may repeat or come in any order.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from uuid import UUID

import structlog
from sqlmodel import col, select

from domain.billing import plans
from domain.core.errors import Conflict, Invalid, NotFound, Unavailable
from domain.core.settings import Settings
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity.entities import Organization
from domain.plans.entities import Plan, Subscription

SECONDS = 20
GRACE = timedelta(days=3)  # for a renewal's event to arrive, or a failed payment to be made good
OVER = ("canceled", "incomplete_expired")
_PAID_UP = ("active", "trialing")

log = structlog.get_logger()


def is_set_up(settings: Settings) -> bool:
    return bool(settings.stripe_key and settings.stripe_webhook_secret)


async def running_at_stripe(work: UnitOfWork, buyer_id: UUID) -> Subscription | None:
    own = select(Subscription).filter_by(organization_id=buyer_id)
    return await work.first(own.where(col(Subscription.stripe_status).not_in(OVER)))


async def start(work: UnitOfWork, organization_id: UUID | None, plan_id: UUID) -> str:
    """The page at Stripe to pay on."""
    buyer = await plans.payer(work, organization_id)
    plan, page = await plans.get(work, plan_id, buyer), _page_of(work, buyer)
    if not (plan.is_offered and plan.stripe_price_id and is_set_up(work.runtime.settings)):
        raise Invalid("This plan can't be paid by card. Ask the platform administrator for an invoice.", field="planId")
    if await running_at_stripe(work, buyer.id):
        raise Conflict("There is a subscription already. Change it under Manage billing.")
    known = await _customer_of(work, buyer.id)
    wish = {
        "mode": "subscription",
        "line_items": [{"price": plan.stripe_price_id, "quantity": 1}],
        "subscription_data": {"metadata": {"coursewright": work.runtime.keys.code("stripe", buyer.id)}},
        "success_url": f"{page}?paid=1",
        "cancel_url": page,
        **({"customer": known} if known else {}),
    }
    await work.commit()
    async with _client(work.runtime.settings) as client:
        return str((await client.v1.checkout.sessions.create_async(wish)).url)


async def portal(work: UnitOfWork, organization_id: UUID | None) -> str:
    """The page at Stripe for invoices, cards and cancelling."""
    buyer = await plans.payer(work, organization_id)
    if not (known := await _customer_of(work, buyer.id)):
        raise Conflict("Nothing has been paid by card for this account.")
    await work.commit()
    async with _client(work.runtime.settings) as client:
        wish = {"customer": known, "return_url": _page_of(work, buyer)}
        return str((await client.v1.billing_portal.sessions.create_async(wish)).url)


async def hear(work: UnitOfWork, body: bytes, signature: str | None) -> None:
    settings = work.runtime.settings
    if not (settings.stripe_webhook_secret and is_set_up(settings)):
        raise _not_set_up()
    stripe = await asyncio.to_thread(_load_stripe)
    try:
        secret, tolerance = settings.stripe_webhook_secret.get_secret_value(), stripe.Webhook.DEFAULT_TOLERANCE
        stripe.WebhookSignature.verify_header(body.decode(), signature, secret, tolerance)
        event = json.loads(body)
    except (stripe.SignatureVerificationError, ValueError):
        raise Invalid("This message's signature is wrong or too old.") from None
    if event["type"].startswith("customer.subscription."):
        stripe_id = event["data"]["object"]["id"]
        await work.lock(f"stripe:{stripe_id}")  # so that the state fetched last is stored last
        async with _client(settings) as client:
            state = (await client.v1.subscriptions.retrieve_async(stripe_id)).to_dict()
        # The Stripe account may also serve other products.
        if buyer_id := work.runtime.keys.id_in("stripe", state["metadata"].get("coursewright", "")):
            async with work.reaching(buyer_id):
                await _copy(work, buyer_id, state)


async def _copy(work: UnitOfWork, buyer_id: UUID, state: dict[str, Any]) -> None:
    item, status = state["items"]["data"][0], state["status"]
    row = await work.first(select(Subscription).filter_by(stripe_id=state["id"]))
    plan_id = await work.first(select(Plan.id).filter_by(stripe_price_id=item["price"]["id"])) or (row and row.plan_id)
    buyer = await work.session.get(Organization, buyer_id)
    if not (plan_id and buyer):
        log.error("stripe_subscription_unmatched", subscription=state["id"], price=item["price"]["id"])
        return
    ends_at = min(row.ends_at, now()) if row else now()
    with suppress(KeyError):
        edge = {**dict.fromkeys(_PAID_UP, "current_period_end"), "past_due": "current_period_start"}[status]
        ends_at = datetime.fromtimestamp(item[edge], UTC) + GRACE
    values = {
        "plan_id": plan_id,
        "ends_at": ends_at,
        "amount": item["price"].get("unit_amount") or 0,
        "currency": item["price"]["currency"].upper(),
        "stripe_customer_id": state["customer"],
        "stripe_status": status,
    }
    await work.add(
        row.sqlmodel_update(values) if row else Subscription(organization_id=buyer_id, stripe_id=state["id"], **values)
    )


async def _customer_of(work: UnitOfWork, buyer_id: UUID) -> str | None:
    known = select(col(Subscription.stripe_customer_id)).filter_by(organization_id=buyer_id)
    return await work.first(
        known.where(col(Subscription.stripe_id).is_not(None)).order_by(col(Subscription.created_at).desc())
    )


def _page_of(work: UnitOfWork, buyer: Organization) -> str:
    return work.runtime.settings.own_url + ("/account" if buyer.is_personal else f"/organizations/{buyer.id}/billing")


@cache
def _load_stripe() -> Any:
    import stripe

    stripe.enable_telemetry = False
    return stripe


@asynccontextmanager
async def _client(settings: Settings) -> AsyncIterator[Any]:
    if settings.stripe_key is None:
        raise _not_set_up()
    stripe = await asyncio.to_thread(_load_stripe)
    http = stripe.HTTPXClient(timeout=SECONDS)
    try:
        yield stripe.StripeClient(
            settings.stripe_key.get_secret_value(),
            base_addresses={"api": settings.stripe_url},
            http_client=http,
            max_network_retries=1,
        )
    except stripe.StripeError as error:
        log.error("stripe_failed", error=type(error).__name__, code=error.code, request=error.request_id)
        raise Unavailable("Stripe didn't take the request. Try again, or tell the platform administrator.") from None
    finally:
        await http.close_async()


def _not_set_up() -> NotFound:
    return NotFound("Card payments aren't set up here.")
