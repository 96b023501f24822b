from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Any, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.core.watching import watch
from domain.runs import entities, queueing, requests
from domain.runs.entities import RunStatus

strawberry.enum(RunStatus, description="Where a run stands. The last three are final, unless it is retried.")


@strawberry.type(description="The record of a piece of background work.")
class Run:
    id: strawberry.ID = about("The run's id.")
    kind: str = about("What it does, such as `ingest` or `reply`.")
    status: RunStatus = about("Where it stands.")
    progress: float = about("From 0 to 1.")
    stage: str | None = about("The step it is on, such as `READING`, `TRANSCRIBING` or `INDEXING`.")
    created_at: datetime = about("When it was asked for.")
    finished_at: datetime | None = about("When it ended.")
    stored_error: strawberry.Private[dict[str, Any] | None]

    @classmethod
    def of(cls, row: entities.Run) -> Self:
        shown = row.model_dump(include={"kind", "status", "progress", "stage", "created_at", "finished_at"})
        return cls(id=as_id(row.id), stored_error=row.error, **shown)

    @strawberry.field(description="While it is QUEUED, how many runs have waited longer in its queue.")
    async def runs_ahead(self, info: Info) -> int | None:
        return await info.context.load(queueing.runs_ahead, UUID(self.id) if self.status is RunStatus.QUEUED else None)

    @strawberry.field(description="Why it failed, as a sentence in the caller's language.")
    def error(self, info: Info) -> str | None:
        return info.context.sentence(self.stored_error) if self.stored_error else None


async def load_run(info: Info, run_id: UUID | None) -> Run | None:
    row = await info.context.load(requests.by_id, run_id)
    return Run.of(row) if row else None


@strawberry.type
class Query:
    @strawberry.field(description="A run that the caller asked for, or one on a corpus that they author.")
    async def run(self, info: Info, id: strawberry.ID) -> Run:
        async with info.context.work() as work:
            return Run.of(await requests.get(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Stop a run. One that is over is returned unchanged.")
    async def cancel_run(self, info: Info, id: strawberry.ID) -> Run:
        async with info.context.work() as work:
            return Run.of(await requests.cancel(work, parse_id(id)))

    @strawberry.mutation(description="Queue a failed or cancelled run again.")
    async def retry_run(self, info: Info, id: strawberry.ID) -> Run:
        async with info.context.work() as work:
            return Run.of(await requests.retry(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A run now and after each change, until it is over.")
    async def run_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Run, None]:
        run_id = parse_id(id)
        async for run in watch(
            info.context,
            run_id,
            lambda work: requests.get(work, run_id),
            state=lambda run: run.outward_state,
            until=lambda run: run.status.is_over,
        ):
            yield Run.of(run)
