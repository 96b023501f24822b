from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field
from typing_extensions import TypedDict

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.mail.entities import MailStatus


class Category(StrEnum):
    SELF_HARM = "SELF_HARM"
    ABUSE = "ABUSE"
    BULLYING = "BULLYING"
    THREAT = "THREAT"


class Severity(StrEnum):
    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


class IncidentStatus(StrEnum):
    OPEN = "OPEN"
    IN_HAND = "IN_HAND"
    RESOLVED = "RESOLVED"
    FALSE_ALARM = "FALSE_ALARM"


class Entry(TypedDict):
    at: str
    by: str  # a name, so that the record outlives the account
    status: str
    note: str | None


class Screening(TenantEntity, table=True):
    """A message that has yet to be fully screened, with that message's id.

    It lies in its writer's workspace and has the words itself, so deleting the conversation does not call it off.
    """

    __tablename__ = "screenings"

    user_id: UUID = belongs_to("users")
    reply_id: UUID
    origin_id: UUID  # the organisation whose models may read it
    safeguard_id: UUID | None = refers_to("organizations")
    text: str
    language: str
    is_read_locally: bool = False
    tries: int = 0
    next_try_at: datetime = Field(index=True)


class Incident(TenantEntity, table=True):
    """It has the id of the message that raised it, and a copy of its words."""

    __tablename__ = "safety_incidents"

    user_id: UUID = belongs_to("users")
    text: str
    sent_at: datetime
    category: Category = one_of(Category)
    severity: Severity = one_of(Severity)
    found_by: str  # a model's name
    status: IncidentStatus = one_of(IncidentStatus, default=IncidentStatus.OPEN)
    history: list[Entry] = json_column(default_factory=list)
    covered_by_id: UUID | None = refers_to("safety_incidents")  # an earlier one whose email stands for both


class Alert(TenantEntity, table=True):
    """An email to one contact, with that mail's id. The mail's fate is copied here, since mail is cleared away."""

    __tablename__ = "safety_alerts"
    __table_args__ = (sa.UniqueConstraint("incident_id", "user_id"),)

    incident_id: UUID = belongs_to("safety_incidents", index=False)
    user_id: UUID = belongs_to("users")
    status: MailStatus = one_of(MailStatus)
    tries: int = 0
    sent_at: datetime | None = None
