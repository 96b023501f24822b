from datetime import datetime
from enum import StrEnum
from uuid import UUID

from pgvector.sqlalchemy import VECTOR
from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, one_of


class Worded(TenantEntity):
    """A question of a corpus. Its vector is made when it is first needed, and again if the model changes."""

    corpus_id: UUID = belongs_to("corpora")
    question: str
    embedding: list[float] | None = Field(default=None, sa_type=VECTOR)
    embedding_model: str | None = None


class LoggedQuestion(Worded, table=True):
    """It names no one, and goes when its conversation is deleted."""

    __tablename__ = "logged_questions"

    message_id: UUID = belongs_to("messages", unique=True)  # the reply


class FaqEntry(Worded, table=True):
    __tablename__ = "faq_entries"

    answer: str


class EscalationStatus(StrEnum):
    OPEN = "OPEN"
    ANSWERED = "ANSWERED"
    DISMISSED = "DISMISSED"


class Escalation(TenantEntity, table=True):
    __tablename__ = "escalations"

    corpus_id: UUID = belongs_to("corpora")
    message_id: UUID = belongs_to("messages", unique=True)  # the reply that did not help
    conversation_id: UUID = belongs_to("conversations")
    user_id: UUID = belongs_to("users")
    question: str
    note: str | None = None
    status: EscalationStatus = one_of(EscalationStatus, default=EscalationStatus.OPEN)
    answer: str | None = None
    closed_at: datetime | None = None
