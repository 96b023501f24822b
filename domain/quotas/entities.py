from datetime import date, datetime
from decimal import Decimal
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column


class Budget(SQLModel, table=True):
    """An organisation's own limits. With no row, the defaults hold."""

    __tablename__ = "budgets"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    hard_cap_tokens: int | None = Field(default=None, sa_type=sa.BigInteger)
    soft_cap_percent: int = 80
    grace_percent: int = 10  # past the cap, in which students still get a cheaper model
    cost_alert_cents: int | None = None


class UsageMonth(SQLModel, table=True):
    """The sum of a month's usage records, which a trigger keeps."""

    __tablename__ = "usage_months"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    month: date = Field(primary_key=True)
    tokens: int = Field(default=0, sa_type=sa.BigInteger)
    cost: Decimal = Field(default=Decimal(0), max_digits=18, decimal_places=8)
    is_checked: bool = False  # against the limits, since it last grew
    warned_of: list[str] = json_column(default_factory=list)


class Reservation(TenantEntity, table=True):
    """The most that a call under way can use. It expires in case its worker dies."""

    __tablename__ = "reservations"

    tokens: int
    expires_at: datetime
