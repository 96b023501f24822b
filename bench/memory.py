"""The most memory that a process and its descendants hold at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import psutil

SAMPLE_SECONDS = 0.25


@dataclass
class Peak:
    megabytes: float = 0


@asynccontextmanager
async def peak_memory(process: psutil.Process) -> AsyncIterator[Peak]:
    """As proportional set size, so that pages which forked helpers share count once."""
    peak = Peak()

    def measure() -> float:
        total = 0
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
        return total / 2**20

    async def watch() -> None:
        while True:
            peak.megabytes = max(peak.megabytes, await asyncio.to_thread(measure))
            await asyncio.sleep(SAMPLE_SECONDS)

    watching = asyncio.create_task(watch())
    try:
        yield peak
    finally:
        watching.cancel()
