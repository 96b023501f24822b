from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.ai.entities import UsageRecord
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import organizations


@dataclass(frozen=True)
class Meter:
    """Who is calling a model, for which organisation, and to do what."""

    work: UnitOfWork
    organization_id: UUID
    task: str

    async def admit(self, tokens: int, cost: float) -> None:
        """Called before a language model is, with the most that the call could use. A budget raises here."""

    async def record(
        self, model: str, input_tokens: int, output_tokens: int = 0, cached_tokens: int = 0, cost: float = 0
    ) -> None:
        """Commits at once: the tokens were spent whatever happens next."""
        await self.work.add(
            UsageRecord(
                organization_id=self.organization_id,
                user_id=self.work.principal.user_id,
                task=self.task,
                model=model,
                input_tokens=input_tokens,
                output_tokens=output_tokens,
                cached_tokens=cached_tokens,
                cost=Decimal(f"{cost:.8f}"),
            )
        )
        await self.work.commit()


@dataclass(frozen=True)
class Usage:
    tokens: int
    cost: Decimal


async def usage_this_month(work: UnitOfWork, organization_id: UUID) -> Usage:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    month_start = now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    totals = sa.select(
        sa.func.sum(col(UsageRecord.input_tokens) + UsageRecord.output_tokens), sa.func.sum(UsageRecord.cost)
    ).where(col(UsageRecord.organization_id) == organization_id, col(UsageRecord.created_at) >= month_start)
    tokens, cost = (await work.execute(totals)).one()
    return Usage(tokens or 0, cost or Decimal(0))
