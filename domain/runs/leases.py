"""A worker's hold on a run. Only the holder can write, so a worker presumed dead cannot double the work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NoReturn
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import DomainError
from domain.core.principal import GUEST, Principal, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity.sign_ins import principal_of
from domain.runs.entities import Run, RunStatus

LEASE = timedelta(seconds=20)
RESEND_AFTER = timedelta(seconds=15)


class LeaseLost(Exception):
    """The run was cancelled, deleted or handed to another worker."""


@dataclass(frozen=True)
class Lease:
    runtime: Runtime
    run: Run
    principal: Principal

    @asynccontextmanager
    async def work(self) -> AsyncIterator[UnitOfWork]:
        """A transaction as the person who asked, which commits only while this lease is held."""
        async with self.runtime.work(self.principal) as work:
            await self._update(work)
            work.changed(self.run.id, self.run.corpus_id)
            yield work

    async def report(self, progress: float, stage: str) -> None:
        await self._record(progress=progress, stage=stage)

    async def renew(self) -> None:
        async with self.runtime.work(self._bookkeeper) as work:
            await self._update(work)

    async def succeed(self) -> None:
        await self._record(status=RunStatus.SUCCEEDED, progress=1, stage=None, finished_at=now(), lease_id=None)

    async def fail(self, error: DomainError) -> None:
        await self._record(status=RunStatus.FAILED, error=error.stored(), finished_at=now(), lease_id=None)

    async def hand_back(self) -> None:
        """On a clean stop, which does not count against the run."""
        await self._record(status=RunStatus.QUEUED, attempts=col(Run.attempts) - 1, lease_id=None)

    async def note_headway(self) -> None:
        """Work was saved, so earlier interruptions no longer count as being in a row."""
        await self._record(attempts=1)

    async def move_to(self, queue: str) -> NoReturn:
        await self._record(status=RunStatus.QUEUED, queue=queue, attempts=0, lease_id=None, sent_at=now())
        await self.runtime.dispatch(queue, self.run.id)
        raise LeaseLost

    async def postpone(self, delay: timedelta) -> NoReturn:
        """Give up the worker while waiting on someone else. The sweeper sends the run again."""
        await self._record(status=RunStatus.QUEUED, attempts=0, lease_id=None, sent_at=now() + delay)
        raise LeaseLost

    async def wait_for_others(self) -> NoReturn:
        """Like `postpone`, but only until the sweeper's next round."""
        await self.postpone(-RESEND_AFTER)

    async def note(self, **arguments: Any) -> None:
        """Add to the run's arguments, for a later attempt to find."""
        self.run.arguments = self.run.arguments | arguments
        await self._record(arguments=self.run.arguments)

    @property
    def _bookkeeper(self) -> Principal:
        """The run's own record must stay writable even if its requester has left the organisation."""
        return _confined_to(self.run.organization_id)

    async def _record(self, **values: Any) -> None:
        async with self.runtime.work(self._bookkeeper) as work:
            await self._update(work, **values)
            work.changed(self.run.id, self.run.corpus_id)

    async def _update(self, work: UnitOfWork, **values: Any) -> None:
        held = sa.update(Run).where(col(Run.id) == self.run.id, col(Run.lease_id) == self.run.lease_id)
        if not (await work.execute(held.values(lease_expires_at=sa.func.clock_timestamp() + LEASE, **values))).rowcount:
            raise LeaseLost


async def claim(runtime: Runtime, run_id: UUID) -> Lease | None:
    """Take a run that is waiting or abandoned. None if it is over, gone or in other hands."""
    async with runtime.work(GUEST) as work:
        organization_id = (await work.execute(sa.select(sa.func.organization_of_run(run_id)))).scalar()
        if organization_id is None:
            return None
        await work.act_as(_confined_to(organization_id))
        is_abandoned = (col(Run.status) == RunStatus.RUNNING) & (col(Run.lease_expires_at) < sa.func.clock_timestamp())
        claimed = await work.execute(
            sa.update(Run)
            .where(col(Run.id) == run_id, (col(Run.status) == RunStatus.QUEUED) | is_abandoned)
            .values(
                status=RunStatus.RUNNING,
                attempts=col(Run.attempts) + 1,
                lease_id=uuid4(),
                lease_expires_at=sa.func.clock_timestamp() + LEASE,
            )
        )
        run = await work.first(select(Run).where(Run.id == run_id)) if claimed.rowcount else None
        if run is None:
            return None
        work.changed(run.id, run.corpus_id)
        return Lease(runtime, run, await principal_of(work, run.requested_by))


def _confined_to(organization_id: UUID) -> Principal:
    return GUEST.joining(organization_id, Role.STUDENT)
