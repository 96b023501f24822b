from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import Entity, json_column, one_of


class AuditEvent(StrEnum):
    SIGNED_IN = "SIGNED_IN"
    SIGN_IN_FAILED = "SIGN_IN_FAILED"
    REFUSED = "REFUSED"
    RATE_LIMITED = "RATE_LIMITED"
    ADMIN_ACTION = "ADMIN_ACTION"
    DATA_EXPORTED = "DATA_EXPORTED"
    ACCOUNT_ERASED = "ACCOUNT_ERASED"


class AuditEntry(Entity, table=True):
    """It holds no name or typed text, and no foreign key, so erasing a person need not change it."""

    __tablename__ = "audit_entries"
    __table_args__ = (sa.Index("ix_audit_entries_order", "created_at", "id"),)

    event: AuditEvent = one_of(AuditEvent)
    action: str  # an operation, a route or a way of signing in
    actor_id: UUID | None = Field(default=None, index=True)
    organization_id: UUID | None = Field(default=None, index=True)
    address: str = ""
    details: dict[str, str] = json_column(default_factory=dict)
