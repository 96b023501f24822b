"""Double-entry books of what each seller has earned and been paid. A mistake is put right by another movement."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlmodel import col, select

from domain.billing.entities import Account, LedgerEntry, Movement, Order, Seller
from domain.core.errors import Conflict, Invalid
from domain.core.money import checked_money
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity import organizations, platform


async def sale(work: UnitOfWork, order: Order) -> None:
    """The fee is rounded down, in the seller's favour."""
    fee = order.amount * work.runtime.settings.platform_fee_percent // 100
    amounts = {Account.CASH: order.amount, Account.FEES: -fee, Account.PAYABLE: fee - order.amount}
    await _post(work, order.organization_id, Movement.SALE, amounts, order.currency, order.invoice_number, order.id)


async def refund(work: UnitOfWork, order: Order) -> None:
    """Reverses the sale as it was booked. After a payout, the seller then owes the platform."""
    sold = await work.all(select(LedgerEntry).filter_by(order_id=order.id, movement=Movement.SALE))
    amounts = {each.account: -each.amount for each in sold}
    await _post(work, order.organization_id, Movement.REFUND, amounts, order.currency, order.invoice_number, order.id)


async def pay_out(work: UnitOfWork, organization_id: UUID, amount: int, currency: str, reference: str) -> LedgerEntry:
    """Records a transfer that was made elsewhere."""
    await platform.require_admin(work)
    money, reference = checked_money(amount, currency), required_line(reference, field="reference")
    await work.lock(f"ledger:{organization_id}")
    owed = {each.currency: each.owed for each in await balances(work, None) if each.organization_id == organization_id}
    if not 0 < money.amount <= owed.get(money.currency, 0):
        raise Invalid("A payout must be more than nothing, and no more than is owed.", field="amount")
    same = select(LedgerEntry).filter_by(organization_id=organization_id, movement=Movement.PAYOUT, reference=reference)
    if await work.first(same):
        raise Conflict("A payout with this reference is already recorded.", field="reference")
    async with work.reaching(organization_id):
        amounts = {Account.PAYABLE: money.amount, Account.CASH: -money.amount}
        await _post(work, organization_id, Movement.PAYOUT, amounts, money.currency, reference, None)
    return (await work.session.exec(same.filter_by(account=Account.PAYABLE))).one()


async def balances(work: UnitOfWork, organization_id: UUID | None) -> Sequence[Any]:
    """What is `owed`, and the `fees` taken, for each seller and currency. With no id, every seller's."""
    entry = LedgerEntry
    sums = (
        sa.func.coalesce(-sa.func.sum(entry.amount).filter(col(entry.account) == account), 0).label(name)
        for name, account in (("owed", Account.PAYABLE), ("fees", Account.FEES))
    )
    keys = col(entry.organization_id), col(entry.currency)
    summed = sa.select(*keys, *sums).where(await _open_to_caller(work, organization_id))
    return (await work.execute(summed.group_by(*keys).order_by(*keys))).all()


async def entries(work: UnitOfWork, organization_id: UUID | None, wanted: Slice) -> Page[LedgerEntry]:
    return await paginate(
        work, select(LedgerEntry).where(await _open_to_caller(work, organization_id)), wanted, descending=True
    )


async def _open_to_caller(work: UnitOfWork, organization_id: UUID | None) -> sa.ColumnElement[bool]:
    if organization_id is None:
        await platform.require_admin(work)
        return sa.true()
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return col(LedgerEntry.organization_id) == organization_id


async def _post(
    work: UnitOfWork,
    seller_id: UUID,
    movement: Movement,
    amounts: Mapping[Account, int],
    currency: str,
    reference: str | None,
    order_id: UUID | None,
) -> None:
    await work.lock(f"ledger:{seller_id}")
    seller = await work.session.get(Seller, seller_id)
    shared: dict[str, Any] = {
        "organization_id": seller_id,
        "movement_id": uuid4(),
        "movement": movement,
        "created_at": now(),
    }
    shared |= {"currency": currency, "reference": reference or "", "order_id": order_id}
    shared["tax_identity"] = seller.model_dump(exclude={"organization_id"}) if seller else {}
    await work.insert(
        [LedgerEntry(account=account, amount=amount, **shared) for account, amount in amounts.items() if amount]
    )
