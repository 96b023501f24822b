from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field, SQLModel

from domain.blocks.kinds import BlockKind
from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.items.quiz import Lockdown


class Attempt(TenantEntity, table=True):
    """Never changed. It names an enrolment rather than a person."""

    __tablename__ = "attempts"
    __table_args__ = (
        sa.UniqueConstraint("enrolment_id", "block_id", "round", "number"),
        sa.Index("ix_attempts_block", "course_id", "block_id"),
    )

    course_id: UUID = belongs_to("courses", index=False)
    enrolment_id: UUID = belongs_to("enrolments", index=False)
    block_id: UUID
    lesson_id: UUID
    kind: BlockKind = one_of(BlockKind)
    version: int
    round: int
    number: int
    rules: dict[str, Any] = json_column()  # the block's title, and a quiz's settings
    revision_ids: list[UUID] = Field(default_factory=list, sa_type=ARRAY(sa.Uuid))  # its questions, in order
    lockdown: Lockdown | None = one_of(Lockdown, nullable=True, default=None)


class Event(StrEnum):
    TIMED = "TIMED"  # the deadline was set or moved
    ANSWERED = "ANSWERED"
    SUBMITTED = "SUBMITTED"
    MARKED = "MARKED"  # by the keys
    SUGGESTED = "SUGGESTED"  # by the grader of open answers
    OVERRIDDEN = "OVERRIDDEN"
    DISPUTED = "DISPUTED"
    REPORTED = "REPORTED"  # by a widget or an embed


class LogEntry(TenantEntity, table=True):
    """Never changed. Whatever a person wrote is in its `Words`, which can be erased."""

    __tablename__ = "attempt_entries"
    __table_args__ = (
        sa.UniqueConstraint("attempt_id", "number"),
        sa.Index("ix_attempt_entries_end", "attempt_id", unique=True, postgresql_where=sa.text("event = 'SUBMITTED'")),
    )

    attempt_id: UUID = belongs_to("attempts", index=False)
    number: int
    event: Event = one_of(Event)
    question_id: UUID | None = None
    author_id: UUID | None = None  # no foreign key, since clearing one would change the row
    facts: dict[str, Any] = json_column(default_factory=dict)


class Words(SQLModel, table=True):
    __tablename__ = "attempt_words"

    entry_id: UUID = belongs_to("attempt_entries", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    content: dict[str, Any] = json_column()
    file_id: UUID | None = refers_to("files")


class Tally(SQLModel, table=True):
    """Where an attempt's log has got to. Replaying the log gives it again."""

    __tablename__ = "attempt_tallies"
    __table_args__ = (sa.Index("ix_attempt_tallies_due", "deadline", postgresql_where=sa.text("finished_at IS NULL")),)

    attempt_id: UUID = belongs_to("attempts", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    entry_count: int = 0
    deadline: datetime | None = None
    finished_at: datetime | None = None
    points: float | None = None
    max_points: float | None = None
    waiting_count: int = 0  # answers that have no grade yet, and so far count as nothing

    @property
    def percent(self) -> float | None:
        if self.points is None:
            return None
        return round(100 * self.points / self.max_points, 6) if self.max_points else 100


class ReviewReason(StrEnum):
    DISPUTED = "DISPUTED"
    DOUBTFUL = "DOUBTFUL"
    UNGRADED = "UNGRADED"


class Review(TenantEntity, table=True):
    """An answer that waits for a person. It follows from the log, like the tally."""

    __tablename__ = "reviews"
    __table_args__ = (sa.UniqueConstraint("attempt_id", "question_id"),)

    course_id: UUID = belongs_to("courses")
    attempt_id: UUID = belongs_to("attempts", index=False)
    question_id: UUID
    reason: ReviewReason = one_of(ReviewReason)


class Accommodation(TenantEntity, table=True):
    """It takes effect at once, whichever version a student is on."""

    __tablename__ = "accommodations"

    course_id: UUID = belongs_to("courses")
    enrolment_id: UUID | None = belongs_to("enrolments", default=None)  # None is everyone
    block_id: UUID | None = None  # None is every quiz
    extra_percent: int = 0
    extra_minutes: int = 0
    extra_attempts: int = 0
    closes_at: datetime | None = Field(default=None, sa_type=sa.DateTime())  # on the course's clock


class Counting(StrEnum):
    BEST = "BEST"
    LAST = "LAST"


class Weighting(SQLModel, table=True):
    """How an activity counts in the gradebook, where that is not as its best attempt with a weight of 1."""

    __tablename__ = "weightings"

    course_id: UUID = belongs_to("courses", primary_key=True, index=False)
    block_id: UUID = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    weight: float = 1
    counting: Counting = one_of(Counting, default=Counting.BEST)
