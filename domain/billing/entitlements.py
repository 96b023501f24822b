"""Who a paid order lets in. Their membership of the course gets an end date, which every access rule reads."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.billing.entities import Entitlement, Order, OrderStatus
from domain.core.errors import Conflict, Forbidden, NotFound, QuotaExceeded
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.access import editable_among
from domain.corpora.entities import CorpusMember
from domain.identity import organizations, sign_ins
from domain.learning import enrolments

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)  # no end date at all means invited, which a refund must not undo


def missing() -> NotFound:
    return NotFound("This order doesn't exist, or you don't have access to it.")


async def check_eligible(work: UnitOfWork, seller_id: UUID, course_id: UUID) -> None:
    """Before the caller pays or takes a seat."""
    await organizations.require_own_account(work, seller_id)
    member = await work.first(select(CorpusMember).filter_by(corpus_id=course_id, user_id=work.principal.user_id))
    if (member and member.ends_at in (None, FOR_GOOD)) or await editable_among(work, [course_id]):
        raise Conflict("You already have this course.")
    if await enrolments.was_removed(work, course_id):
        raise Forbidden("You were removed from this course. Ask your educator for a personal invitation.")


async def open_licences(work: UnitOfWork) -> Sequence[Order]:
    """Of the caller's organisations, which are running and in which they have no seat."""
    mine = select(Entitlement.id).filter_by(order_id=Order.id, user_id=work.principal.user_id)
    held = _running().filter_by(is_licence=True).where(col(Order.buyer_id).in_(work.principal.roles), ~mine.exists())
    return await work.all(held.order_by(col(Order.created_at)))


async def holders(work: UnitOfWork, order_ids: Sequence[UUID]) -> dict[UUID, list[UUID]]:
    found: dict[UUID, list[UUID]] = {each: [] for each in order_ids}
    for row in await work.all(
        select(Entitlement).where(col(Entitlement.order_id).in_(order_ids)).order_by(col(Entitlement.created_at))
    ):
        found[row.order_id].append(row.user_id)
    return found


async def take_seat(work: UnitOfWork, order_id: UUID) -> Order:
    await work.lock(f"licence:{order_id}")
    order = next((each for each in await open_licences(work) if each.id == order_id), None)
    if order is None or order.course_id is None:
        raise missing()
    if len((await holders(work, [order.id]))[order.id]) >= order.seats:
        raise QuotaExceeded("Every seat of this licence is taken. Ask your admin to free one.")
    async with work.reaching(order.organization_id):
        await check_eligible(work, order.organization_id, order.course_id)
        await grant(work, order, work.principal.user_id)
    return order


async def free_seat(work: UnitOfWork, order_id: UUID, user_id: UUID) -> Order:
    order = await work.first(select(Order).filter_by(id=order_id, is_licence=True))
    if order is None or order.buyer_id not in work.principal.administers:
        raise missing()
    await organizations.get(work, order.buyer_id, needs=Role.ADMIN)
    await _free(work, order, user_id)
    return order


async def free_all_seats(work: UnitOfWork, buyer_id: UUID, user_id: UUID) -> None:
    """Of someone who is leaving the organisation that bought them."""
    for order in await work.all(
        select(Order).filter_by(buyer_id=buyer_id).join(Entitlement).filter_by(user_id=user_id)
    ):
        await _free(work, order, user_id)


async def grant(work: UnitOfWork, order: Order, user_id: UUID) -> None:
    assert order.course_id
    await work.add(Entitlement(organization_id=order.organization_id, order_id=order.id, user_id=user_id))
    until = await _last_day(work, order, user_id)
    async with work.as_someone(await sign_ins.principal_of(work, user_id)):
        await organizations.join(work, order.organization_id, Role.STUDENT, has_paid=True)
        await enrolments.enrol(work, order.course_id, order.organization_id, until=until)


async def lapse(work: UnitOfWork, order: Order) -> None:
    for user_id in (await holders(work, [order.id]))[order.id]:
        await _shorten(work, order, user_id)


async def _free(work: UnitOfWork, order: Order, user_id: UUID) -> None:
    async with work.reaching(order.organization_id):
        if (await work.execute(sa.delete(Entitlement).filter_by(order_id=order.id, user_id=user_id))).rowcount:
            await _shorten(work, order, user_id)


async def _shorten(work: UnitOfWork, order: Order, user_id: UUID) -> None:
    bought = sa.update(CorpusMember).filter_by(corpus_id=order.course_id, user_id=user_id)
    until = await _last_day(work, order, user_id)
    await work.execute(bought.where(col(CorpusMember.ends_at).is_not(None)).values(ends_at=until))
    work.changed(order.course_id)


async def _last_day(work: UnitOfWork, order: Order, user_id: UUID) -> datetime:
    theirs = _running().filter_by(course_id=order.course_id).join(Entitlement).filter_by(user_id=user_id)
    return max((each.ends_at or FOR_GOOD for each in await work.all(theirs)), default=now())


def _running() -> SelectOfScalar[Order]:
    paid = select(Order).filter_by(status=OrderStatus.PAID).where(col(Order.course_id).is_not(None))
    return paid.where(col(Order.ends_at).is_(None) | (col(Order.ends_at) > now()))
