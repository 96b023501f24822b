from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import Entity, TenantEntity, belongs_to, json_column, one_of, refers_to


class Seller(SQLModel, table=True):
    """Who an organisation is for tax."""

    __tablename__ = "sellers"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    legal_name: str
    tax_id: str
    country: str


class Offer(TenantEntity, table=True):
    """It has its course's id. Anyone signed in can read one that is on sale, so it has its own copy of the words."""

    __tablename__ = "offers"

    id: UUID = belongs_to("courses", primary_key=True, index=False)
    title: str
    seller_name: str
    summary: str
    amount: int
    currency: str
    access_days: int | None = None  # None is for good
    is_on_sale: bool = True


class OrderStatus(StrEnum):
    PENDING = "PENDING"
    PAID = "PAID"
    CANCELLED = "CANCELLED"
    REFUNDED = "REFUNDED"


class Order(TenantEntity, table=True):
    """Of the seller's organisation. One that an organisation placed is a licence for as many seats as it has."""

    __tablename__ = "orders"

    course_id: UUID | None = refers_to("courses")
    title: str
    buyer_id: UUID = belongs_to("organizations")  # a person's is their workspace
    placed_by: UUID | None = refers_to("users")
    is_licence: bool
    seats: int
    amount: int
    currency: str
    access_days: int | None = None
    status: OrderStatus = one_of(OrderStatus, default=OrderStatus.PENDING)
    invoice_number: str | None = None
    paid_at: datetime | None = None
    ends_at: datetime | None = None


class Entitlement(TenantEntity, table=True):
    """One person's seat under an order."""

    __tablename__ = "entitlements"
    __table_args__ = (sa.UniqueConstraint("order_id", "user_id"),)

    order_id: UUID = belongs_to("orders", index=False)
    user_id: UUID = belongs_to("users")


class Account(StrEnum):
    CASH = "CASH"  # what the platform holds
    FEES = "FEES"  # what it has earned
    PAYABLE = "PAYABLE"  # what it owes the seller


class Movement(StrEnum):
    SALE = "SALE"
    REFUND = "REFUND"
    PAYOUT = "PAYOUT"


class LedgerEntry(Entity, table=True):
    """Never changed or deleted, so it has no foreign keys. Postgres refuses a movement that does not sum to zero."""

    __tablename__ = "ledger_entries"

    organization_id: UUID = Field(index=True)
    movement_id: UUID = Field(index=True)
    movement: Movement = one_of(Movement)
    account: Account = one_of(Account)
    amount: int = Field(sa_type=sa.BigInteger)  # a debit is positive, and a credit negative
    currency: str
    order_id: UUID | None = Field(default=None, index=True)
    reference: str
    tax_identity: dict[str, str] = json_column(default_factory=dict)  # the seller's, as it was
