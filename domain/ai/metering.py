from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from uuid import UUID

from domain.ai.entities import UsageRecord
from domain.core.work import UnitOfWork
from domain.quotas import allowances, reserving

# At the cap these stop. Other tasks carry on with the encoders, and without a language model.
PAUSED_TASKS = frozenset({"generate", "copilot", "research"})
STUDENTS_TASKS = frozenset({"tutor", "study", "reflection", "counsellor"})  # which first get a cheaper model
UNCAPPED_TASKS = frozenset({"safety", "check"})


@dataclass(frozen=True)
class Meter:
    """Who is calling a model, for which organisation, and to do what."""

    work: UnitOfWork
    organization_id: UUID
    task: str
    uses_grace: bool = field(default=False, kw_only=True)

    async def admit(self, tokens: int, cost: float) -> None:
        """Called before a language model is, with the most that the call could use. A run's own budget raises here."""

    @asynccontextmanager
    async def reserving(self, tokens: int) -> AsyncIterator[bool]:
        """Yields whether the allowance has room for a call. For a task that pauses, it raises instead."""
        if self.task in UNCAPPED_TASKS:
            yield True
            return
        pauses = self.task in PAUSED_TASKS
        holding = reserving.holding(self.work, self.organization_id, tokens, waits=pauses, uses_grace=self.uses_grace)
        async with holding as has_room:
            if pauses and not has_room:
                raise allowances.spent(self.work, self.organization_id)
            yield has_room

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
