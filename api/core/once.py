import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from api.core.context import Context
from domain.core.work import UnitOfWork

T = TypeVar("T")


class Once(Generic[T]):
    """Data that many resolvers share. It is read when the first of them asks, if any does."""

    def __init__(self, context: Context, read: Callable[[UnitOfWork], Awaitable[T]]) -> None:
        self._context, self._read = context, read
        self._reading: asyncio.Task[T] | None = None

    async def __call__(self) -> T:
        # A lock would wake them one by one, and what they load next would no longer be batched.
        self._reading = self._reading or asyncio.create_task(self._read_now())
        return await self._reading

    async def _read_now(self) -> T:
        async with self._context.work() as work:
            return await self._read(work)
