import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from uuid import UUID

from api.core.context import Context
from domain.core.failures import OUTAGES
from domain.core.work import UnitOfWork

T = TypeVar("T")

LOOK_AGAIN_SECONDS = 3  # in case a signal was lost
SELDOM_SECONDS = 60  # for what every open page watches
MIN_GAP_SECONDS = 0.05


async def watch(
    context: Context,
    topic: UUID,
    read: Callable[[UnitOfWork], Awaitable[T]],
    *,
    state: Callable[[T], object],
    until: Callable[[T], bool] = lambda _value: False,
    patience: float = LOOK_AGAIN_SECONDS,
) -> AsyncGenerator[T]:
    """The current value, then each one whose `state` differs. Access is checked again at every look."""
    last: object = None
    with context.runtime.signals.watching(str(topic)) as changed:
        while True:
            changed.clear()
            context.begin_afresh()
            try:
                async with context.work() as work:
                    value = await read(work)
            except OUTAGES:
                if last is None:
                    raise
            else:
                if state(value) != last:
                    last = state(value)
                    yield value
                if until(value):
                    return
            await asyncio.sleep(MIN_GAP_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), patience)
