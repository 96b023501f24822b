from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.reflection.engine import Reason


class ProtocolVersion(TenantEntity, table=True):
    """Never changed, so that every reflection can be replayed."""

    __tablename__ = "reflection_protocols"
    __table_args__ = (sa.UniqueConstraint("course_id", "number"),)

    course_id: UUID = belongs_to("courses", index=False)
    number: int
    source: str
    saved_by: UUID | None = refers_to("users")  # None for the default


class Trigger(StrEnum):
    WEEKLY = "WEEKLY"
    AFTER_LESSON = "AFTER_LESSON"
    AFTER_PRACTICAL = "AFTER_PRACTICAL"


class Schedule(TenantEntity, table=True):
    __tablename__ = "reflection_schedules"

    course_id: UUID = belongs_to("courses")
    trigger: Trigger = one_of(Trigger)
    title: str
    weekday: int | None = None  # Monday is 0
    part_id: UUID | None = None  # the lesson, or the practical's block


class Reminder(SQLModel, table=True):
    __tablename__ = "reflection_reminders"

    schedule_id: UUID = belongs_to("reflection_schedules", primary_key=True, index=False)
    user_id: UUID = belongs_to("users", primary_key=True)
    occurrence: str = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")


class Reflection(TenantEntity, table=True):
    """It has its conversation's id. Where it stands follows from its steps."""

    __tablename__ = "reflections"

    id: UUID = belongs_to("conversations", primary_key=True, index=False)
    course_id: UUID = belongs_to("courses")
    user_id: UUID = belongs_to("users")
    protocol_id: UUID = belongs_to("reflection_protocols")
    schedule_id: UUID | None = refers_to("reflection_schedules")
    occurrence: str | None = None  # of the schedule: a day, or a round of the course
    occasion: str
    called: str  # the name that the agent uses
    last_goal: str | None = None
    language: str
    prompt_version: str
    model_name: str
    stage: str  # the last one, once it is completed
    completed_at: datetime | None = None
    drawn: dict[str, str] | None = json_column(nullable=True, default=None)  # the summary, by part
    corrections: dict[str, str] = json_column(default_factory=dict)
    task_id: UUID | None = refers_to("study_tasks")

    @property
    def summary(self) -> dict[str, str] | None:
        return None if self.drawn is None else self.drawn | self.corrections


class Step(SQLModel, table=True):
    """What the engine was told of one answer, and what it did."""

    __tablename__ = "reflection_steps"

    reflection_id: UUID = belongs_to("reflections", primary_key=True, index=False)
    position: int = Field(primary_key=True)  # of the answer
    organization_id: UUID = belongs_to("organizations")
    stage: str
    met: list[str] = json_column()
    judged_by: str
    next_stage: str
    reason: Reason = one_of(Reason)


class Consent(StrEnum):
    NONE = "NONE"
    PSEUDONYMOUS = "PSEUDONYMOUS"
    NAMED = "NAMED"


class ConsentChoice(TenantEntity, table=True):
    """The latest holds, and the earlier ones are the record."""

    __tablename__ = "research_consents"

    course_id: UUID = belongs_to("courses")
    user_id: UUID = belongs_to("users")
    consent: Consent = one_of(Consent)
