import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import sqlalchemy as sa

from domain.core.principal import GUEST
from domain.core.runtime import Runtime

QUEUES = ("interactive", "ingestion")
WORKER_SILENCE_SECONDS = 10


async def report_worker(runtime: Runtime, queue: str) -> None:
    await runtime.redis.set(_worker_key(queue), 1, ex=WORKER_SILENCE_SECONDS)


async def check_health(runtime: Runtime, *, only: str | None = None) -> dict[str, bool]:
    """Whether each part that the product needs is answering."""

    async def database() -> bool:
        async with runtime.work(GUEST) as work:
            return bool((await work.execute(sa.text("SELECT count(*) FROM installation"))).scalar())

    async def redis() -> bool:
        return bool(await runtime.redis.echo("ready"))

    async def encoder() -> bool:
        return (await runtime.encoder.get("/health")).is_success

    async def worker(queue: str) -> bool:
        return bool(await runtime.redis.exists(_worker_key(queue)))

    checks: dict[str, Callable[[], Awaitable[bool]]] = {"database": database, "redis": redis, "encoder": encoder}
    checks |= {f"{queue}-worker": partial(worker, queue) for queue in QUEUES}
    checks = {only: checks[only]} if only else checks
    results = await asyncio.gather(*(asyncio.wait_for(check(), 3) for check in checks.values()), return_exceptions=True)
    return {name: result is True for name, result in zip(checks, results, strict=True)}


def _worker_key(queue: str) -> str:
    return f"coursewright:worker:{queue}"
