from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import Entity, now, one_of


class MailStatus(StrEnum):
    HELD = "HELD"
    WAITING = "WAITING"
    SENT = "SENT"
    FAILED = "FAILED"


class Mail(Entity, table=True):
    __tablename__ = "mails"
    __table_args__ = (sa.Index("ix_mails_due", "next_try_at", postgresql_where=sa.text("status = 'WAITING'")),)

    recipient: str
    subject: str
    sealed_body: bytes  # its links open accounts, so a database dump must not show them
    status: MailStatus = one_of(MailStatus)
    is_urgent: bool = False  # it goes first, and is tried sooner and for longer
    tries: int = 0
    next_try_at: datetime = Field(default_factory=now)
    error: str | None = None
