from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of


class Mode(StrEnum):
    PRACTICE = "PRACTICE"
    ASSESSED = "ASSESSED"
    PREVIEW = "PREVIEW"


class Snapshot(TenantEntity, table=True):
    """A scene as it was played. Its id is made from its content, so plays share it."""

    __tablename__ = "scene_snapshots"

    course_id: UUID = belongs_to("courses")
    document: dict[str, Any] = json_column()


class Play(TenantEntity, table=True):
    """Where its moves have got to. An assessed one has the id of its attempt."""

    __tablename__ = "scene_plays"
    __table_args__ = (sa.Index("ix_scene_plays_block", "course_id", "block_id"),)

    course_id: UUID = belongs_to("courses", index=False)
    user_id: UUID = belongs_to("users")
    enrolment_id: UUID | None = belongs_to("enrolments", default=None)  # None in a preview
    snapshot_id: UUID = belongs_to("scene_snapshots")
    block_id: UUID
    lesson_id: UUID
    round: int = 0
    mode: Mode = one_of(Mode)
    state: dict[str, Any] = json_column()
    move_count: int = 0
    slowness: float = 1  # real seconds in one of the scene's, for a student with extra time
    moved_at: datetime  # when the state's clock was right
    finished_at: datetime | None = None
    score: float = 0
    passed: bool = False


class Move(SQLModel, table=True):
    """Never changed. Replaying a play's moves gives its state again."""

    __tablename__ = "scene_moves"

    play_id: UUID = belongs_to("scene_plays", primary_key=True, index=False)
    number: int = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    action: dict[str, Any] = json_column()
    clock: float
    effects: list[dict[str, Any]] = json_column()
