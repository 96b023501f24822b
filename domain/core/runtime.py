from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from uuid import UUID

import httpx
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from sqlalchemy import event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

from domain.core.keys import Keys
from domain.core.principal import Principal
from domain.core.settings import Settings
from domain.core.signals import Signals
from domain.core.work import UnitOfWork

APP_ROLE = "coursewright_app"

Dispatch = Callable[[str, UUID], Awaitable[None]]


class Runtime:
    """One process's connections. `dispatch` hands a run's id to the named queue."""

    def __init__(self, settings: Settings, dispatch: Dispatch) -> None:
        if not (settings.database_url and settings.redis_url and settings.encoder_url and settings.secret_key):
            raise ValueError("the database, Redis and encoder addresses and the secret key must be set")
        self.settings = settings
        self.dispatch = dispatch
        self.keys = Keys(settings.secret_key.get_secret_value())
        self.engine = create_async_engine(
            settings.database_url,
            pool_size=10,
            max_overflow=10,
            pool_timeout=15,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 5},
        )
        event.listen(self.engine.sync_engine, "connect", _give_up_ownership)
        self.redis: Redis = Redis.from_url(
            settings.redis_url, socket_connect_timeout=2, socket_timeout=5, retry=Retry(NoBackoff(), 1)
        )
        self.signals = Signals(self.redis)
        self.encoder = httpx.AsyncClient(
            base_url=settings.encoder_url,
            headers={"Authorization": f"Bearer {self.keys.password('encoder')}"},
            timeout=httpx.Timeout(120, connect=2),
            trust_env=False,
        )

    @asynccontextmanager
    async def work(self, principal: Principal) -> AsyncIterator[UnitOfWork]:
        """A transaction in the principal's scope, committed if the block ends well."""
        async with AsyncSession(self.engine, expire_on_commit=False) as session:
            work = UnitOfWork(self, session, principal)
            yield work
            await work.commit()

    async def close(self) -> None:
        await self.signals.close()
        await self.encoder.aclose()
        await self.redis.aclose()
        await self.engine.dispose()


def _give_up_ownership(connection: Any, _record: Any) -> None:
    """Row-level security does not bind a table's owner, so every connection takes a role that owns nothing."""
    cursor = connection.cursor()
    cursor.execute(f"SET ROLE {APP_ROLE}")
    # Compiling costs more than any of our queries, and policies inflate the estimates that trigger it.
    cursor.execute("SET jit = off")
    connection.commit()
