from decimal import Decimal
from uuid import UUID

from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity


class ModelChoice(SQLModel, table=True):
    """The platform admin's choice of language model. At most one row; settings override it."""

    __tablename__ = "model_choice"

    id: int = Field(default=1, primary_key=True)
    name: str
    url: str | None = None
    encrypted_key: bytes | None = None


class UsageRecord(TenantEntity, table=True):
    __tablename__ = "usage_records"

    user_id: UUID | None = Field(foreign_key="users.id", ondelete="SET NULL", index=True)
    task: str
    model: str
    input_tokens: int
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: Decimal = Field(default=Decimal(0), max_digits=14, decimal_places=8)  # US dollars
