import asyncio
import itertools
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Scheduler:
    """Spreads small jobs over the cores. A waiting person's jobs overtake all of ingestion's."""

    def __init__(self, threads: int) -> None:
        self._waiting: queue.PriorityQueue[tuple[bool, int, Callable[[], Any], Future[Any]]] = queue.PriorityQueue()
        self._arrivals = itertools.count()
        for _ in range(threads):
            threading.Thread(target=self._serve, daemon=True).start()

    async def run(self, jobs: Sequence[Callable[[], T]], *, urgent: bool) -> list[T]:
        futures: list[Future[T]] = [Future() for _ in jobs]
        for job, future in zip(jobs, futures, strict=True):
            self._waiting.put((not urgent, next(self._arrivals), job, future))
        return await asyncio.gather(*map(asyncio.wrap_future, futures))

    def _serve(self) -> None:
        while True:
            _, _, job, future = self._waiting.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
