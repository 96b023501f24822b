import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from uuid import UUID

import sqlalchemy as sa
import structlog

from domain.core.errors import Unavailable
from domain.core.failures import OUTAGES, explain
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.runs import leases
from domain.runs.leases import RESEND_AFTER, Lease, LeaseLost

MAX_ATTEMPTS = 3
RENEW_SECONDS = 2
RESEND_PER_QUEUE = 20

Handler = Callable[[Lease], Awaitable[None]]

log = structlog.get_logger()


async def execute(runtime: Runtime, run_id: UUID, handlers: Mapping[str, Handler]) -> None:
    """Do a run, if it still needs doing. Handlers must be safe to repeat from any point."""
    lease = await leases.claim(runtime, run_id)
    if lease is None:
        return
    with structlog.contextvars.bound_contextvars(run=str(run_id), kind=lease.run.kind, attempt=lease.run.attempts):
        try:
            await _conclude(lease, handlers)
        except LeaseLost:
            log.info("run_let_go")
        except asyncio.CancelledError:
            with suppress(LeaseLost, *OUTAGES):
                await lease.hand_back()
            raise


async def sweep(runtime: Runtime) -> None:
    """Send again the runs whose message or worker was lost.

    Only the head of each queue is sent, since a long wait further back is no sign of loss.
    """
    async with runtime.work(GUEST) as work:
        overdue = await work.execute(
            sa.text("SELECT * FROM take_overdue_runs(:after, :count)"),
            {"after": RESEND_AFTER, "count": RESEND_PER_QUEUE},
        )
    for run in overdue:
        await runtime.dispatch(run.queue, run.id)


async def _conclude(lease: Lease, handlers: Mapping[str, Handler]) -> None:
    try:
        if lease.run.attempts > MAX_ATTEMPTS:
            raise Unavailable("This task was interrupted {count} times in a row, so we stopped.", count=MAX_ATTEMPTS)
        await _while_renewing(lease, handlers[lease.run.kind])
    except LeaseLost:
        raise
    except OUTAGES as error:
        log.warning("run_interrupted", error=str(error))  # the lease lapses, and the sweeper sends it again
    except Exception as error:
        refusal = explain(error)
        log.info("run_failed", reason=str(refusal))
        await lease.fail(refusal)
    else:
        await lease.succeed()
        log.info("run_succeeded")


async def _while_renewing(lease: Lease, handler: Handler) -> None:
    task = asyncio.ensure_future(handler(lease))
    try:
        while not (await asyncio.wait([task], timeout=RENEW_SECONDS))[0]:
            with suppress(*OUTAGES):
                await lease.renew()
        task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
