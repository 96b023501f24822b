import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar, cast

from api.core.context import Context
from domain.core.work import UnitOfWork

T = TypeVar("T")
U = TypeVar("U")


class Once(Generic[T]):
    """Data that many resolvers share. It is read when the first of them asks, if any does."""

    def __init__(self, context: Context, read: Callable[[UnitOfWork], Awaitable[T]], known: T | None = None) -> None:
        self._context, self._read, self._known = context, read, known
        self._reading: asyncio.Task[T] | None = None

    def then(self, use: Callable[[T], U]) -> U:
        """For a resolver to return. It is awaitable only if it must be, since that costs a task for each row."""

        async def later() -> U:
            return use(await self())

        return cast(U, later()) if self._known is None else use(self._known)

    async def __call__(self) -> T:
        if self._known is not None:
            return self._known
        # A lock would wake them one by one, and what they load next would no longer be batched.
        self._reading = self._reading or asyncio.create_task(self._read_now())
        return await self._reading

    async def _read_now(self) -> T:
        async with self._context.work() as work:
            found = await self._read(work)
        self._known = found
        return found
