"""An organisation's use of models in a month, summed in several ways."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.ai.entities import UsageRecord
from domain.core.errors import Invalid
from domain.core.principal import Role
from domain.core.work import UnitOfWork
from domain.experiments.entities import AnswerLog
from domain.identity import organizations
from domain.quotas import allowances

MOST_ROWS = 50
# What a student says to these is private, and so is that they do: their use is counted under nobody's name.
_UNATTRIBUTED = ("counsellor", "safety")


class Grouping(StrEnum):
    DAY = "DAY"
    TASK = "TASK"
    MODEL = "MODEL"
    USER = "USER"


@dataclass(frozen=True)
class Line:
    key: Any
    calls: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cost: Decimal


async def allowance(work: UnitOfWork, organization_id: UUID) -> allowances.Allowance:
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    return await allowances.of(work, organization_id)


async def lines(work: UnitOfWork, organization_id: UUID, month: date | None, by: Grouping) -> list[Line]:
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    used = UsageRecord
    key: Any = {
        Grouping.DAY: sa.cast(sa.func.timezone("UTC", used.created_at), sa.Date),
        Grouping.TASK: col(used.task),
        Grouping.MODEL: col(used.model),
        Grouping.USER: sa.case((col(used.task).not_in(_UNATTRIBUTED), used.user_id)),
    }[by].label("key")
    sums = map(sa.func.sum, (used.input_tokens, used.output_tokens, used.cached_tokens, used.cost))
    most_first = sa.func.sum(col(used.input_tokens) + used.output_tokens).desc()
    summed = sa.select(key, sa.func.count(), *sums).where(*_in_month(used, organization_id, month)).group_by("key")
    return [
        Line(*row)
        for row in await work.execute(summed.order_by(key if by is Grouping.DAY else most_first).limit(MOST_ROWS))
    ]


async def answers(work: UnitOfWork, organization_id: UUID, month: date | None) -> tuple[int, int]:
    """How many the tutor gave from the materials, and how many of those came from the cache."""
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    counts = sa.select(sa.func.count(), sa.func.count().filter(col(AnswerLog.is_cached)))
    total, cached = (await work.execute(counts.where(*_in_month(AnswerLog, organization_id, month)))).one()
    return total, cached


def _in_month(
    table: type[UsageRecord | AnswerLog], organization_id: UUID, day: date | None
) -> list[sa.ColumnElement[bool]]:
    day = day or allowances.this_month()
    if not 2000 <= day.year < 2200:
        raise Invalid("There are no records for that month.", field="month")
    start = datetime(day.year, day.month, 1, tzinfo=UTC)
    end, moment = (start + timedelta(days=31)).replace(day=1), col(table.created_at)
    return [col(table.organization_id) == organization_id, moment >= start, moment < end]
