from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.library.entities import InLibrary


class Workflow(StrEnum):
    LITERATURE_REVIEW = "LITERATURE_REVIEW"
    MODEL_RESEARCH = "MODEL_RESEARCH"
    EXPERIMENT_DESIGN = "EXPERIMENT_DESIGN"
    GAP_ANALYSIS = "GAP_ANALYSIS"

    @property
    def needs_a_project(self) -> bool:
        return self in (Workflow.EXPERIMENT_DESIGN, Workflow.GAP_ANALYSIS)


class AgentRun(InLibrary, table=True):
    """Its status is that of the run whose id it shares."""

    __tablename__ = "agent_runs"

    id: UUID = belongs_to("runs", primary_key=True, index=False)
    workflow: Workflow = one_of(Workflow)
    topic: str
    language: str
    collection_id: UUID | None = refers_to("paper_collections")
    project_id: UUID | None = refers_to("projects")
    most_papers: int
    searches_outside: bool
    token_budget: int
    cost_budget: float  # US dollars
    tokens: int = 0  # of the language model
    cost: float = 0
    report: dict[str, Any] | None = json_column(nullable=True, default=None)


class Step(TenantEntity, table=True):
    """A line of the log. That of a tool call also has what went in and came out."""

    __tablename__ = "agent_steps"
    __table_args__ = (sa.UniqueConstraint("run_id", "position"),)

    run_id: UUID = belongs_to("agent_runs", index=False)
    position: int
    text: str
    tool: str | None = None
    arguments: dict[str, Any] | None = json_column(nullable=True, default=None)
    result: Any = json_column(nullable=True, default=None)
    has_failed: bool = False
    seconds: float = 0


class ProposalKind(StrEnum):
    PAPER = "PAPER"
    EXPERIMENT = "EXPERIMENT"


class Decision(StrEnum):
    PENDING = "PENDING"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"


class Proposal(InLibrary, table=True):
    __tablename__ = "library_proposals"

    run_id: UUID = belongs_to("agent_runs")
    kind: ProposalKind = one_of(ProposalKind)
    reference: dict[str, Any] = json_column()  # the paper, or the one that the experiment comes from
    design: dict[str, Any] | None = json_column(nullable=True, default=None)
    tasks: list[str] = json_column(default_factory=list)
    reason: str
    quote: str = ""
    collection_id: UUID | None = refers_to("paper_collections")
    project_id: UUID | None = belongs_to("projects", default=None)
    decision: Decision = one_of(Decision, default=Decision.PENDING)
    decided_by: UUID | None = refers_to("users")
    decided_at: datetime | None = None
    remark: str | None = None
    paper_id: UUID | None = refers_to("papers")
