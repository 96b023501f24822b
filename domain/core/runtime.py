import asyncio
import select
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any
from uuid import UUID

import httpx
import sqlalchemy as sa
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from sqlalchemy import event
from sqlalchemy.ext.asyncio import create_async_engine

from domain.core.keys import Keys
from domain.core.principal import Principal
from domain.core.remembered import Remembered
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
            isolation_level="AUTOCOMMIT",  # a unit of work begins its own transactions
            pool_size=16,
            max_overflow=4,
            pool_timeout=15,
            pool_use_lifo=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 5, "keepalives_count": 3},
        )
        event.listen(self.engine.sync_engine, "connect", _give_up_ownership)
        event.listen(self.engine.sync_engine, "checkout", _discard_if_closed)
        self.remembered = Remembered()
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
        work = UnitOfWork(self, principal)
        try:
            yield work
            await work.commit()
        finally:
            if work.session.in_transaction():
                await asyncio.shield(work.session.close())
            else:
                work.session.sync_session.close()  # it holds no connection, so nothing is waited for

    async def read(self, statement: sa.Executable, **values: Any) -> Sequence[Any]:
        """One statement, in nobody's scope and with no transaction around it."""
        async with self.engine.connect() as connection:
            return (await connection.execute(statement, values)).all()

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


def _discard_if_closed(connection: Any, _record: Any, _proxy: Any) -> None:
    """An idle connection has something to read only when the server has said goodbye. Looking costs no round trip."""
    waiting = select.poll()
    waiting.register(connection.driver_connection.fileno(), select.POLLIN)
    if waiting.poll(0):
        raise sa.exc.DisconnectionError
