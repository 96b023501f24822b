from decimal import Decimal
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to


class ModelChoice(SQLModel, table=True):
    """The platform admin's choice of language model. At most one row; settings override it."""

    __tablename__ = "model_choice"

    id: int = Field(default=1, primary_key=True)
    name: str
    url: str | None = None
    encrypted_key: bytes | None = None


class ModelPolicy(SQLModel, table=True):
    """An organisation's rules on where its text may go. With no row, the defaults hold."""

    __tablename__ = "model_policies"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    is_self_hosted_only: bool = False
    uses_installation_model: bool = True


class ModelProvider(TenantEntity, table=True):
    """One of an organisation's own models. They are tried in the order of `position`."""

    __tablename__ = "model_providers"

    position: int
    name: str
    small_name: str | None = None
    strong_name: str | None = None
    url: str | None = None
    encrypted_key: bytes | None = None
    is_vetted: bool = False  # the platform admin gave the address, so it may be a private one


class UsageRecord(TenantEntity, table=True):
    __tablename__ = "usage_records"
    __table_args__ = (sa.Index("ix_usage_records_months", "organization_id", "created_at"),)

    user_id: UUID | None = Field(foreign_key="users.id", ondelete="SET NULL", index=True)
    task: str
    model: str
    input_tokens: int
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: Decimal = Field(default=Decimal(0), max_digits=14, decimal_places=8)  # US dollars
