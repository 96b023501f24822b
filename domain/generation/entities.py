from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlmodel import SQLModel
from typing_extensions import TypedDict

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to


class PlannedLesson(TypedDict):
    id: str  # which the draft's lesson takes
    title: str
    objectives: list[str]
    sections: list[str]  # their keys


class PlannedModule(TypedDict):
    id: str
    title: str
    lessons: list[PlannedLesson]


class Outline(SQLModel, table=True):
    __tablename__ = "outlines"

    course_id: UUID = belongs_to("courses", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    modules: list[PlannedModule] = json_column(default_factory=list)
    edition_ids: list[str] = json_column(default_factory=list)  # that it was planned from
    material_ids: list[str] = json_column(default_factory=list)
    revision: int = 0
    is_edited: bool = False
    run_id: UUID | None = refers_to("runs")
    notice: dict[str, Any] | None = json_column(nullable=True, default=None)  # why the model was passed over


class Action(StrEnum):
    WRITE = "WRITE"
    REWRITE = "REWRITE"
    SIMPLIFY = "SIMPLIFY"
    TRANSLATE = "TRANSLATE"
    EXPAND = "EXPAND"


class ProposalStatus(StrEnum):
    OPEN = "OPEN"
    ACCEPTED = "ACCEPTED"
    REJECTED = "REJECTED"


class Proposal(TenantEntity, table=True):
    __tablename__ = "proposals"

    course_id: UUID = belongs_to("courses")
    block_id: UUID
    revision: int  # of the block, when it was asked for
    action: Action = one_of(Action)
    instruction: str | None = None
    language: str | None = None
    allows_general_knowledge: bool = False
    run_id: UUID | None = refers_to("runs")
    status: ProposalStatus = one_of(ProposalStatus, default=ProposalStatus.OPEN)
    before: dict[str, Any] = json_column()
    after: dict[str, Any] | None = json_column(nullable=True, default=None)
    is_unverified: bool = False
    dropped_sentences: int = 0
