from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlmodel import Field

from domain.core.tables import Entity, TenantEntity, belongs_to, json_column, one_of, refers_to


class Flag(Entity, table=True):
    """Of the whole installation."""

    __tablename__ = "flags"

    key: str = Field(unique=True)
    description: str = ""
    tuning: dict[str, Any] | None = json_column(nullable=True, default=None)  # of the tutor, for those who have it on
    percent: int = 0
    earlier_percents: list[int] = json_column(default_factory=list)


class Metric(StrEnum):
    GROUNDING = "GROUNDING"
    RETRIEVAL_PRECISION = "RETRIEVAL_PRECISION"
    CLICKS = "CLICKS"
    RETRIES = "RETRIES"


class TutorExperiment(TenantEntity, table=True):
    __tablename__ = "tutor_experiments"

    name: str
    metric: Metric = one_of(Metric)  # chosen beforehand, as the one that decides
    variants: list[dict[str, Any]] = json_column()  # tunings, with the control first
    stopped_at: datetime | None = None
    results: list[dict[str, Any]] | None = json_column(nullable=True, default=None)


class AnswerLog(TenantEntity, table=True):
    """One answer from the materials, without its words. It has the id of the run that wrote it."""

    __tablename__ = "answer_logs"

    user_id: UUID = belongs_to("users")
    message_id: UUID = Field(index=True)
    experiment_id: UUID | None = refers_to("tutor_experiments")
    variant: int | None = None
    tuning: dict[str, Any] = json_column()
    retrievals: list[Any] = json_column()  # for each search, its best chunks' ids and scores
    model: str | None = None
    grounding: float
    precision: float | None = None
    seconds: float
    is_cached: bool
    is_retried: bool = False
    clicks: int = 0
