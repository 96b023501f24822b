"""A child process that answers a line of JSON with a line of JSON."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any

from jobs.subprocesses import without_secrets

IDLE_SECONDS, REPLY_SECONDS = 600, 110
LONGEST_LINE = 2**25


class Resident:
    """It ends by itself when its input closes, so it can't outlive us."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._child: asyncio.subprocess.Process | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()

    async def ask(self, question: Any) -> Any:
        """A caller that goes away leaves the exchange to finish, or the next would get its reply."""
        return await asyncio.shield(asyncio.ensure_future(self._exchange(question)))

    async def _exchange(self, question: Any) -> Any:
        async with self._turn:
            if self._alarm:
                self._alarm.cancel()
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    child = await self._running()
                    assert child.stdin and child.stdout  # noqa: PT018
                    child.stdin.write(json.dumps(question).encode() + b"\n")
                    reply = json.loads(await child.stdout.readline())
            except (TimeoutError, ValueError, OSError):
                self._stop()
                raise
            self._alarm = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._stop)
            return reply

    async def _running(self) -> asyncio.subprocess.Process:
        if self._child is None or self._child.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            self._child = await asyncio.create_subprocess_exec(
                *self._command, stdin=pipe, stdout=pipe, env=without_secrets(), limit=LONGEST_LINE
            )
        return self._child

    def _stop(self) -> None:
        if self._child and self._child.returncode is None:
            self._child.kill()
        self._child = None
