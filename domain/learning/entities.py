from datetime import date, datetime, time
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, now


class Enrolment(TenantEntity, table=True):
    __tablename__ = "enrolments"
    __table_args__ = (sa.UniqueConstraint("course_id", "user_id"),)

    course_id: UUID = belongs_to("courses", index=False)
    user_id: UUID = belongs_to("users")
    version: int | None = None  # until there is a publication for them
    round: int = 1  # recertifying begins another
    completed_at: datetime | None = None
    last_lesson_id: UUID | None = None
    last_seen_at: datetime | None = None
    removed_at: datetime | None = None  # their record waits for them, should they be invited back


class Progress(SQLModel, table=True):
    __tablename__ = "progress"

    enrolment_id: UUID = belongs_to("enrolments", primary_key=True, index=False)
    round: int = Field(primary_key=True)
    lesson_id: UUID = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    seconds: float = 0
    completed_at: datetime | None = None


class Result(SQLModel, table=True):
    """A student's grade for one activity, in percent."""

    __tablename__ = "results"
    __table_args__ = (sa.Index("ix_results_changes", "organization_id", "changed_at"),)

    enrolment_id: UUID = belongs_to("enrolments", primary_key=True, index=False)
    round: int = Field(primary_key=True)
    block_id: UUID = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    earned: float | None = None  # by the attempt that counts
    override: float | None = None
    attempt_count: int = 0
    is_waiting: bool = False  # for an answer to be graded
    changed_at: datetime = Field(default_factory=now)  # kept by a trigger

    @property
    def percent(self) -> float | None:
        return self.earned if self.override is None else self.override


class Group(TenantEntity, table=True):
    __tablename__ = "groups"

    course_id: UUID = belongs_to("courses")
    name: str
    is_pilot: bool = False


class GroupMember(SQLModel, table=True):
    __tablename__ = "group_members"

    group_id: UUID = belongs_to("groups", primary_key=True, index=False)
    enrolment_id: UUID = belongs_to("enrolments", primary_key=True)
    organization_id: UUID = belongs_to("organizations")


class Assignment(TenantEntity, table=True):
    """The day and time are the course's own, so they stay if its time zone is corrected."""

    __tablename__ = "assignments"

    course_id: UUID = belongs_to("courses")
    group_id: UUID | None = belongs_to("groups", default=None)
    part_id: UUID | None = None  # a module or lesson; None is the whole course
    title: str
    due_date: date = Field(index=True)
    due_time: time
    is_reminded: bool = False


class Feedback(TenantEntity, table=True):
    __tablename__ = "feedback"
    __table_args__ = (sa.UniqueConstraint("enrolment_id", "lesson_id", "version"),)

    course_id: UUID = belongs_to("courses")
    enrolment_id: UUID = belongs_to("enrolments", index=False)
    lesson_id: UUID
    version: int
    lesson_title: str
    rating: int
    comment: str | None = None
