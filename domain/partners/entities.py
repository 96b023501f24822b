from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column, now, one_of, refers_to


class EventType(StrEnum):
    ENROLMENT_CREATED = "ENROLMENT_CREATED"
    ENROLMENT_REMOVED = "ENROLMENT_REMOVED"
    LESSON_COMPLETED = "LESSON_COMPLETED"
    COURSE_COMPLETED = "COURSE_COMPLETED"
    GRADE_CHANGED = "GRADE_CHANGED"
    CERTIFICATE_ISSUED = "CERTIFICATE_ISSUED"
    COURSE_PUBLISHED = "COURSE_PUBLISHED"
    PING = "PING"


class Event(TenantEntity, table=True):
    """Written by a trigger, with the change itself, if anyone is listening. It soon becomes deliveries."""

    __tablename__ = "partner_events"

    type: EventType = one_of(EventType)
    changed_row: dict[str, Any] = json_column()


class Webhook(TenantEntity, table=True):
    """Its secret is derived from its id."""

    __tablename__ = "webhooks"

    url: str
    events: list[str] = json_column(default_factory=list)
    made_by: UUID | None = refers_to("users")
    is_active: bool = True


class DeliveryStatus(StrEnum):
    WAITING = "WAITING"
    DELIVERED = "DELIVERED"
    FAILED = "FAILED"


class Delivery(TenantEntity, table=True):
    """To a webhook, or a score to a learning platform."""

    __tablename__ = "deliveries"
    __table_args__ = (sa.Index("ix_deliveries_due", "next_try_at", postgresql_where=sa.text("status = 'WAITING'")),)

    webhook_id: UUID | None = belongs_to("webhooks", default=None)
    platform_id: UUID | None = belongs_to("lti_platforms", default=None)
    user_id: UUID | None = belongs_to("users", default=None)  # whom it is about
    type: EventType = one_of(EventType)
    url: str
    body: dict[str, Any] = json_column()
    status: DeliveryStatus = one_of(DeliveryStatus, default=DeliveryStatus.WAITING)
    tries: list[dict[str, Any]] = json_column(default_factory=list)
    next_try_at: datetime = Field(default_factory=now)


class IdempotentRequest(SQLModel, table=True):
    __tablename__ = "idempotent_requests"

    user_id: UUID = belongs_to("users", primary_key=True, index=False)
    key: str = Field(primary_key=True)
    created_at: datetime = Field(default_factory=now, index=True)
    fingerprint: str
    sealed_reply: bytes | None = None  # it can hold a secret, such as a new key's
