from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, json_column, now, one_of


class RunStatus(StrEnum):
    QUEUED = "QUEUED"
    RUNNING = "RUNNING"
    SUCCEEDED = "SUCCEEDED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"

    @property
    def is_over(self) -> bool:
        return self not in (RunStatus.QUEUED, RunStatus.RUNNING)


class Run(TenantEntity, table=True):
    __tablename__ = "runs"
    __table_args__ = (
        sa.Index("ix_runs_open", "queue", "created_at", postgresql_where=sa.text("status IN ('QUEUED', 'RUNNING')")),
    )

    kind: str
    queue: str
    requested_by: UUID = belongs_to("users")
    corpus_id: UUID | None = belongs_to("corpora", default=None)  # whose authors share the run with its requester
    arguments: dict[str, Any] = json_column(default_factory=dict)

    status: RunStatus = one_of(RunStatus, default=RunStatus.QUEUED)
    progress: float = 0
    stage: str | None = None
    error: dict[str, Any] | None = json_column(nullable=True, default=None)
    finished_at: datetime | None = None

    attempts: int = 0
    lease_id: UUID | None = None
    lease_expires_at: datetime | None = None
    sent_at: datetime = Field(default_factory=now)

    @property
    def outward_state(self) -> tuple[RunStatus, float, str | None]:
        """What a watcher can see change, unlike the lease."""
        return self.status, self.progress, self.stage
