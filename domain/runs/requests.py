"""Asking for, looking at, cancelling and retrying runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Conflict, NotFound
from domain.core.principal import Principal
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.access import editable_ids
from domain.quotas import allowances
from domain.runs.entities import Run, RunStatus

PAUSED_AT_THE_CAP = frozenset(
    {
        "outline",
        "generate",
        "propose",
        "write-questions",
        "write-widget",
        "write-scene",
        "edit-scene",
        "research",
        "demo",
    }
)


@dataclass(frozen=True)
class RunKind:
    name: str
    queue: str


def visible(principal: Principal) -> SelectOfScalar[Run]:
    is_mine = col(Run.requested_by) == principal.user_id
    return select(Run).where(
        col(Run.organization_id).in_(principal.roles), is_mine | col(Run.corpus_id).in_(editable_ids(principal))
    )


async def get(work: UnitOfWork, run_id: UUID, *, lock: bool = False) -> Run:
    statement = visible(work.principal).where(Run.id == run_id)
    run = await work.first(statement.with_for_update() if lock else statement)
    if run is None:
        raise NotFound("This task doesn't exist, or you don't have access to it.")
    return run


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Run]:
    return {run.id: run for run in await work.all(visible(work.principal).where(col(Run.id).in_(ids)))}


async def start(
    work: UnitOfWork, kind: RunKind, organization_id: UUID, *, corpus_id: UUID | None = None, **arguments: Any
) -> Run:
    await _require_allowance(work, kind.name, organization_id)
    run = Run(
        organization_id=organization_id,
        kind=kind.name,
        queue=kind.queue,
        requested_by=work.principal.user_id,
        corpus_id=corpus_id,
        arguments=arguments,
    )
    _send_after_commit(work, await work.add(run))
    return run


async def cancel(work: UnitOfWork, run_id: UUID) -> Run:
    run = await get(work, run_id, lock=True)
    if not run.status.is_over:
        run.status, run.finished_at, run.lease_id = RunStatus.CANCELLED, now(), None
        work.changed(run.id, run.corpus_id)
    return run


async def retry(work: UnitOfWork, run_id: UUID) -> Run:
    run = await get(work, run_id, lock=True)
    if run.status not in (RunStatus.FAILED, RunStatus.CANCELLED):
        raise Conflict("Only a failed or cancelled task can be tried again.")
    await _require_allowance(work, run.kind, run.organization_id)
    run.status, run.progress, run.attempts, run.sent_at = RunStatus.QUEUED, 0, 0, now()
    run.stage = run.error = run.finished_at = None
    run.requested_by = work.principal.user_id
    _send_after_commit(work, run)
    return run


async def _require_allowance(work: UnitOfWork, kind: str, organization_id: UUID) -> None:
    if kind in PAUSED_AT_THE_CAP or (kind == "ingest" and organization_id == work.principal.workspace_id):
        await allowances.require_room(work, organization_id)


def _send_after_commit(work: UnitOfWork, run: Run) -> None:
    work.changed(run.id, run.corpus_id)
    work.after_commit(lambda: work.runtime.dispatch(run.queue, run.id))
