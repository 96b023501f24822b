import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import redis
import structlog
from redis.asyncio import Redis

CHANNEL = "coursewright:changed"

log = structlog.get_logger()


class Signals:
    """Tells every process that a topic changed, and nothing more: watchers read the news from Postgres.

    A signal may be lost, so a watcher also looks again by itself from time to time.
    """

    def __init__(self, client: Redis) -> None:
        self._client = client
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None

    async def announce(self, topics: Iterable[str]) -> None:
        try:
            await self._client.publish(CHANNEL, " ".join(topics))
        except redis.RedisError as error:
            log.warning("signal_lost", error=str(error))

    @contextmanager
    def watching(self, topic: str) -> Iterator[asyncio.Event]:
        if self._listener is None:
            self._listener = asyncio.create_task(self._listen())
        changed = asyncio.Event()
        self._watchers[topic].add(changed)
        try:
            yield changed
        finally:
            self._watchers[topic].discard(changed)
            if not self._watchers[topic]:
                del self._watchers[topic]

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])

    async def _listen(self) -> None:
        while True:
            with suppress(redis.RedisError, OSError):
                async with self._client.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    while True:
                        if message := await subscription.get_message(timeout=1):
                            # On (re)subscribing, anything may have been missed.
                            is_news = message["type"] == "message"
                            self._wake(message["data"].decode().split() if is_news else list(self._watchers))
            await asyncio.sleep(0.5)

    def _wake(self, topics: list[str]) -> None:
        for topic in topics:
            for changed in self._watchers.get(topic, ()):
                changed.set()
