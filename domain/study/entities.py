"""All but a video's analysis lie in the student's workspace, and go when their corpus does."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field, SQLModel
from typing_extensions import TypedDict

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.profiles.styles import Depth


class Aid(TenantEntity):
    """Something that a run makes from a corpus, or from one of its materials."""

    corpus_id: UUID = belongs_to("corpora")
    material_id: UUID | None = refers_to("materials")
    run_id: UUID | None = refers_to("runs")


class Deck(Aid, table=True):
    __tablename__ = "decks"

    title: str
    is_for_mistakes: bool = False


class Flashcard(TenantEntity, table=True):
    """It is new until it has a `due_at`."""

    __tablename__ = "flashcards"
    __table_args__ = (
        sa.Index("ix_flashcards_due", "organization_id", "due_at", "created_at"),
        sa.Index("ix_flashcards_begun", "organization_id", "begun_at"),
    )

    deck_id: UUID = belongs_to("decks")
    corpus_id: UUID = belongs_to("corpora")
    front: str
    back: str
    citation_ids: list[UUID] = Field(default_factory=list, sa_type=ARRAY(sa.Uuid))
    memory: dict[str, Any] | None = json_column(nullable=True, default=None)  # as the fsrs package writes a card
    begun_at: datetime | None = None
    due_at: datetime | None = None


class NoteKind(StrEnum):
    SUMMARY = "SUMMARY"
    OUTLINE = "OUTLINE"
    EXPLANATION = "EXPLANATION"


class Backing(StrEnum):
    QUOTED = "QUOTED"
    CHECKED = "CHECKED"
    UNSOURCED = "UNSOURCED"
    OWN = "OWN"


class Line(TypedDict):
    text: str
    heading: int  # its level, or 0 for a point
    backing: str | None  # a Backing; None for a heading of ours
    citation_id: str | None


class Note(Aid, table=True):
    __tablename__ = "study_notes"

    kind: NoteKind = one_of(NoteKind)
    title: str
    depth: Depth | None = one_of(Depth, nullable=True, default=None)
    lines: list[Line] = json_column(default_factory=list)
    notices: list[dict[str, Any]] = json_column(default_factory=list)
    revision: int = 1


class Origin(StrEnum):
    QUIZ = "QUIZ"
    PRACTICAL = "PRACTICAL"
    CARD = "CARD"
    ROUND = "ROUND"


class Evidence(TenantEntity, table=True):
    """How well a student did on something that rests on a passage. The passage decides the topic."""

    __tablename__ = "study_evidence"
    __table_args__ = (sa.Index("ix_study_evidence_own", "organization_id", "corpus_id", "created_at"),)

    corpus_id: UUID = belongs_to("corpora")
    citation_id: UUID = belongs_to("citations")
    origin: Origin = one_of(Origin)
    share: float
    tries: int = 1
    seconds: float = 0


class Harvest(SQLModel, table=True):
    """An attempt or a play has been turned into evidence and cards."""

    __tablename__ = "study_harvests"

    id: UUID = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")


class Round(Aid, table=True):
    __tablename__ = "study_rounds"

    topic_key: str | None = None
    length: int
    finished_at: datetime | None = None


class Turn(TenantEntity, table=True):
    """A question that a round may ask. It has a position once it has been asked."""

    __tablename__ = "study_turns"

    round_id: UUID = belongs_to("study_rounds")
    question: dict[str, Any] = json_column()
    citation_id: UUID = belongs_to("citations")
    topic: str
    rank: int  # of its topic, in the order that the round prefers
    knowledge: float  # of its topic, when the round began
    position: int | None = None
    asked_at: datetime | None = None
    tries: int = 0
    is_right: bool | None = None  # None while it is open
    seconds: float = 0


class SkillLevel(StrEnum):
    BEGINNER = "BEGINNER"
    INTERMEDIATE = "INTERMEDIATE"
    ADVANCED = "ADVANCED"


class Subject(TypedDict):
    """One thing that a plan covers."""

    key: str
    title: str
    minutes: int  # for someone who doesn't know it
    edition_id: str | None
    start: int
    end: int


class Plan(TenantEntity, table=True):
    __tablename__ = "study_plans"

    corpus_id: UUID | None = belongs_to("corpora", default=None)
    run_id: UUID | None = refers_to("runs")
    title: str
    begun_on: date
    exam_date: date
    daily_minutes: int
    days_off: list[int] = json_column(default_factory=list)  # Monday is 0
    skill_level: SkillLevel = one_of(SkillLevel)
    subjects: list[Subject] = json_column(default_factory=list)
    left_out: list[str] = json_column(default_factory=list)  # titles
    minutes_lacking: int = 0
    replanned_on: date | None = None  # after a missed day


class TaskKind(StrEnum):
    LEARN = "LEARN"
    REVIEW = "REVIEW"
    OWN = "OWN"


class Task(TenantEntity, table=True):
    __tablename__ = "study_tasks"
    __table_args__ = (sa.Index("ix_study_tasks_day", "organization_id", "day"),)

    plan_id: UUID | None = belongs_to("study_plans", default=None)
    kind: TaskKind = one_of(TaskKind)
    title: str
    day: date | None = None
    minutes: int = 0
    subject_key: str | None = None
    edition_id: UUID | None = refers_to("editions")
    start_offset: int | None = None
    done_at: datetime | None = None
    is_cleared: bool = False  # off the list, but still in its plan


class VideoAnalysis(SQLModel, table=True):
    """Shared by all who may read the edition."""

    __tablename__ = "video_analyses"

    edition_id: UUID = belongs_to("editions", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    run_id: UUID | None = refers_to("runs")
    findings: dict[str, Any] | None = json_column(nullable=True, default=None)
