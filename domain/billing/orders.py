"""From placing an order to its payment, which the platform admin records, and perhaps its refund."""

from datetime import timedelta
from enum import StrEnum
from uuid import UUID

from sqlmodel import col, select

from domain.billing import entitlements, ledger, plans
from domain.billing.entities import Offer, Order, OrderStatus
from domain.core.errors import Conflict, NotFound
from domain.core.money import checked_money
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import now
from domain.core.text import required_line, within
from domain.core.work import UnitOfWork
from domain.identity import platform

MOST_SEATS = 10_000


class Side(StrEnum):
    BOUGHT = "BOUGHT"
    SOLD = "SOLD"
    ALL = "ALL"


async def listed(work: UnitOfWork, side: Side, organization_id: UUID | None, wanted: Slice) -> Page[Order]:
    chosen = select(Order)
    if side is Side.ALL:
        await platform.require_admin(work)
    else:
        party = Order.buyer_id if side is Side.BOUGHT else Order.organization_id
        chosen = chosen.where(party == (await plans.payer(work, organization_id)).id)
    return await paginate(work, chosen, wanted, descending=True)


async def place(work: UnitOfWork, course_id: UUID, organization_id: UUID | None, seats: int) -> Order:
    """For the caller, or as a licence for an organisation. A free course is had at once."""
    buyer = await plans.payer(work, organization_id)
    if (offer := await work.first(select(Offer).filter_by(id=course_id, is_on_sale=True))) is None:
        raise NotFound("This course isn't for sale.", field="courseId")
    seats = within(seats, 1, 1 if buyer.is_personal else MOST_SEATS, field="seats")
    await work.lock(f"orders:{buyer.id}")
    if await work.first(select(Order).filter_by(course_id=course_id, buyer_id=buyer.id, status=OrderStatus.PENDING)):
        raise Conflict("An order for this course is already waiting for payment.")
    async with work.reaching(offer.organization_id):
        if buyer.is_personal:
            await entitlements.check_eligible(work, offer.organization_id, course_id)
        order = Order(
            **offer.model_dump(include={"organization_id", "title", "access_days"}),
            **checked_money(offer.amount * seats, offer.currency)._asdict(),
            course_id=course_id,
            buyer_id=buyer.id,
            placed_by=work.principal.user_id,
            is_licence=not buyer.is_personal,
            seats=seats,
        )
        await work.add(order)
        if not order.amount:
            await _fulfil(work, order)
    return order


async def cancel(work: UnitOfWork, order_id: UUID) -> Order:
    order = await _locked(work, order_id)
    if order.buyer_id in work.principal.administers:
        await plans.payer(work, order.buyer_id if order.is_licence else None)
    elif work.principal.is_platform_admin:
        await platform.require_admin(work)
    else:
        raise entitlements.missing()
    _move(order, OrderStatus.PENDING, OrderStatus.CANCELLED)
    return order


async def record_payment(work: UnitOfWork, order_id: UUID, invoice_number: str) -> Order:
    await platform.require_admin(work)
    order = await _locked(work, order_id)
    if order.course_id is None:
        raise Conflict("The course of this order has been deleted.")
    async with work.reaching(order.organization_id):
        await _fulfil(work, order)
        order.invoice_number = required_line(invoice_number, field="invoiceNumber")
        await ledger.sale(work, order)
    return order


async def refund(work: UnitOfWork, order_id: UUID) -> Order:
    """Access ends. The students' work is kept."""
    await platform.require_admin(work)
    order = await _locked(work, order_id)
    async with work.reaching(order.organization_id):
        _move(order, OrderStatus.PAID, OrderStatus.REFUNDED)
        await ledger.refund(work, order)
        await entitlements.lapse(work, order)
    return order


async def _fulfil(work: UnitOfWork, order: Order) -> None:
    """A renewal runs on from the end of the order before it."""
    _move(order, OrderStatus.PENDING, OrderStatus.PAID)
    order.paid_at = now()
    if order.access_days:
        earlier = select(col(Order.ends_at)).filter_by(
            course_id=order.course_id, buyer_id=order.buyer_id, status=OrderStatus.PAID
        )
        running = earlier.where(col(Order.ends_at) > now()).order_by(col(Order.ends_at).desc())
        start = await work.first(running) if order.amount and not order.is_licence else None
        order.ends_at = (start or now()) + timedelta(order.access_days)
    if order.placed_by and not order.is_licence:
        await entitlements.grant(work, order, order.placed_by)


async def _locked(work: UnitOfWork, order_id: UUID) -> Order:
    if (order := await work.session.get(Order, order_id, with_for_update=True)) is None:
        raise entitlements.missing()
    return order


def _move(order: Order, before: OrderStatus, after: OrderStatus) -> None:
    if order.status is not before:
        raise Conflict("This order has changed meanwhile. Look at it again.")
    order.status = after
