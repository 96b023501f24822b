"""The platform admin's plans, and the invoices that put an account on one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.money import checked_money
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import optional_text, required_line, within
from domain.core.work import UnitOfWork
from domain.identity import accounts, organizations, platform, sign_ins
from domain.identity.entities import Organization
from domain.plans.entities import Audience, Plan, Subscription
from domain.quotas.allowances import MOST_TOKENS

MOST_SEATS = 10**6


@dataclass(frozen=True)
class PlanDetails:
    name: str
    audience: Audience
    amount: int
    currency: str
    monthly_tokens: float | None
    seats: int | None
    is_default: bool
    is_offered: bool
    stripe_price_id: str | None


async def listed(work: UnitOfWork) -> Sequence[Plan]:
    chosen = select(Plan) if work.principal.is_platform_admin else select(Plan).filter_by(is_offered=True)
    return await work.all(chosen.order_by(col(Plan.audience), col(Plan.amount), col(Plan.created_at)))


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Plan]:
    return {row.id: row for row in await work.all(select(Plan).where(col(Plan.id).in_(ids)))}


async def get(work: UnitOfWork, plan_id: UUID, buyer: Organization | None = None) -> Plan:
    if (plan := await work.session.get(Plan, plan_id)) is None:
        raise NotFound("There is no such plan.", field="planId")
    if buyer and buyer.is_personal != (plan.audience is Audience.PERSON):
        raise Invalid("This plan is for another kind of account.", field="planId")
    return plan


async def save(work: UnitOfWork, plan_id: UUID | None, details: PlanDetails) -> Plan:
    """New limits hold at once for everyone on the plan."""
    await platform.require_admin(work)
    await work.lock("plans")
    tokens, seats = details.monthly_tokens, details.seats
    values: dict[str, Any] = (
        vars(details)
        | checked_money(details.amount, details.currency)._asdict()
        | {
            "name": required_line(details.name, field="name"),
            "monthly_tokens": None if tokens is None else within(tokens, 0, MOST_TOKENS, field="monthlyTokens"),
            "seats": None if seats is None else within(seats, 1, MOST_SEATS, field="seats"),
            "stripe_price_id": optional_text(details.stripe_price_id, field="stripePriceId", limit=200),
        }
    )
    plan = await get(work, plan_id) if plan_id else Plan(**values)
    if plan.audience is not details.audience:
        raise Invalid("Who a plan is for can't be changed. Add another plan.", field="audience")
    if details.is_default:
        others = sa.update(Plan).filter_by(audience=plan.audience).where(col(Plan.id) != plan.id)
        await work.execute(others.values(is_default=False))
    return await work.add(plan.sqlmodel_update(values))


async def payer(work: UnitOfWork, organization_id: UUID | None) -> Organization:
    """An organisation that the caller administers, or with no id, their own workspace."""
    if organization_id:
        return await organizations.get(work, organization_id, needs=Role.ADMIN)
    organizations.require_person(work)
    return await work.session.get_one(Organization, work.principal.workspace_id)


async def customer(work: UnitOfWork, organization_id: UUID | None, person: str | None) -> Organization:
    """For the platform admin: an organisation by its id, or a person's workspace by their address or username."""
    await platform.require_admin(work)
    if person and not organization_id:
        asked = {"name": accounts.sign_in_name(person)}
        user_id = (await work.execute(sa.text("SELECT user_id FROM credential_of(:name)"), asked)).scalar()
        organization_id = (await sign_ins.principal_of(work, user_id)).workspace_id if user_id else None
    if found := await work.first(select(Organization).filter_by(id=organization_id)):
        return found
    raise NotFound("There is no such organisation or person.", field="person")


async def record_invoice(
    work: UnitOfWork, buyer: Organization, plan_id: UUID, number: str, amount: int | None, paid_through: date
) -> Subscription:
    await platform.require_admin(work)
    plan, ends_at = await get(work, plan_id, buyer), datetime.combine(paid_through, time.max, UTC)
    if not now() < ends_at < now().replace(year=now().year + 100, day=1):
        raise Invalid("Choose a day from today on.", field="paidThrough")
    row = Subscription(
        organization_id=buyer.id,
        plan_id=plan.id,
        ends_at=ends_at,
        invoice_number=required_line(number, field="number"),
        **checked_money(plan.amount if amount is None else amount, plan.currency)._asdict(),
    )
    try:
        return await work.add(row)
    except IntegrityError:
        raise Conflict("An invoice with this number is already recorded.", field="number") from None


async def end(work: UnitOfWork, subscription_id: UUID) -> Subscription:
    await platform.require_admin(work)
    if (row := await work.session.get(Subscription, subscription_id)) is None:
        raise NotFound("This doesn't exist, or you don't have access to it.")
    if row.stripe_id:
        raise Conflict("This subscription is kept at Stripe. Cancel it there.")
    row.ends_at = min(row.ends_at, now())
    return row


async def history(work: UnitOfWork, buyer_id: UUID | None, wanted: Slice) -> Page[Subscription]:
    """With no id, everyone's. Otherwise the caller has checked access."""
    if buyer_id is None:
        await platform.require_admin(work)
    chosen = select(Subscription).filter_by(organization_id=buyer_id) if buyer_id else select(Subscription)
    return await paginate(work, chosen, wanted, descending=True)
