import asyncio
from typing import Any
from uuid import UUID

import dramatiq
import redis
import structlog
from dramatiq.brokers.redis import RedisBroker

from domain.core.runtime import Runtime
from domain.core.settings import Settings

log = structlog.get_logger()


class Queues:
    """Dramatiq without its retries and time limits: leases in Postgres do that job, and survive a wiped Redis."""

    def __init__(self, settings: Settings) -> None:
        client = redis.Redis.from_url(settings.redis_url or "", socket_connect_timeout=2, socket_timeout=5)
        self.broker = RedisBroker(client=client, middleware=[], namespace="coursewright:jobs")  # type: ignore[no-untyped-call]

    async def dispatch(self, queue: str, run_id: UUID) -> None:
        message: dramatiq.Message[Any] = dramatiq.Message(
            queue_name=str(queue), actor_name=actor_name(queue), args=(str(run_id),), kwargs={}, options={}
        )
        try:
            await asyncio.to_thread(self.broker.enqueue, message)
        except redis.RedisError as error:
            log.warning("dispatch_left_to_sweeper", run=str(run_id), error=str(error))


def actor_name(queue: str) -> str:
    return f"execute_{queue}_run"


def connect(settings: Settings) -> Runtime:
    return Runtime(settings, Queues(settings).dispatch)
