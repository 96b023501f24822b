from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import Entity, TenantEntity, one_of


class Audience(StrEnum):
    ORGANIZATION = "ORGANIZATION"
    PERSON = "PERSON"


class Plan(Entity, table=True):
    """Of the whole installation. A limit that is None is no limit."""

    __tablename__ = "plans"

    name: str
    audience: Audience = one_of(Audience)
    amount: int  # a month
    currency: str
    monthly_tokens: int | None = Field(default=None, sa_type=sa.BigInteger)
    seats: int | None = None
    is_default: bool = False  # for those of its audience who have no subscription
    is_offered: bool = True
    stripe_price_id: str | None = None


class Subscription(TenantEntity, table=True):
    """A plan until a date: one invoice that an admin recorded, or the copy of a subscription at Stripe.

    A person's belongs to their workspace.
    """

    __tablename__ = "subscriptions"

    plan_id: UUID = Field(foreign_key="plans.id", index=True)
    ends_at: datetime
    amount: int
    currency: str
    invoice_number: str | None = Field(default=None, unique=True)
    stripe_id: str | None = Field(default=None, unique=True)
    stripe_customer_id: str | None = None
    stripe_status: str | None = None
