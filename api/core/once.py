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
        self._value: list[T] = []
        self._reading = asyncio.Lock()

    async def __call__(self) -> T:
        if not self._value:
            async with self._reading:
                if not self._value:
                    async with self._context.work() as work:
                        self._value.append(await self._read(work))
        return self._value[0]
