"""Runs a reader in a child process under time and memory caps, so that one bad file cannot take a worker down."""

import asyncio
import json
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from domain.core.errors import Invalid
from domain.ingestion.reading import Assignment, Lane, Listener, NeedsLane, Reading
from jobs.subprocesses import kill_group, without_secrets

STALL_MINUTES = 10.0  # with no sign of progress
TIME_LIMIT_MINUTES = {Lane.QUICK: 20.0, Lane.LONG: 8 * 60.0, Lane.RECORDINGS: 24 * 60.0}
_LONGEST_LINE = 2**22


class Nursery:
    """Keeps the process from which readers are forked. Starting each afresh would cost two seconds a file."""

    def __init__(self, *arguments: str) -> None:
        self._command = [sys.executable, "-P", *arguments]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Unless it is running. It ends when this process does."""
        if self._process and self._process.poll() is None:
            return
        self._control, theirs = socket.socketpair()
        # Each BLAS thread's buffers would count against the memory limit. Nothing is downloaded while reading.
        environment = without_secrets() | {"OPENBLAS_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"}
        with theirs:
            self._process = subprocess.Popen(
                [*self._command, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                env=environment,
                pass_fds=[theirs.fileno()],
                process_group=0,
            )

    @asynccontextmanager
    async def reader(self, assignment: Assignment) -> AsyncIterator[asyncio.StreamReader]:
        """Its events. Afterwards it is dead, and so is everything that it started."""
        self.start()
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [b"."], [theirs.fileno()])
        events, line = await asyncio.open_unix_connection(sock=ours, limit=_LONGEST_LINE)
        with closing(line):
            line.write(assignment.model_dump_json().encode() + b"\n")
            greeting = await _next_line(events)
            try:
                yield events
            finally:
                if greeting:
                    kill_group(json.loads(greeting)[1])


NURSERY = Nursery("-m", "jobs.reading.child")


async def read_in_subprocess(assignment: Assignment, listener: Listener) -> Reading:
    limit = TIME_LIMIT_MINUTES[assignment.lane]
    try:
        async with NURSERY.reader(assignment) as events, asyncio.timeout(limit * 60):
            while line := await _next_line(events):
                if reading := await _handle(assignment, listener, line):
                    return reading
    except TimeoutError:
        raise Invalid("Reading this file took over {limit} minutes. Split it.", limit=round(limit)) from None
    raise Invalid("The reader stopped on this file. It may be damaged, or need more memory than we allow.")


async def _next_line(events: asyncio.StreamReader) -> bytes:
    try:
        return await asyncio.wait_for(events.readline(), STALL_MINUTES * 60)
    except ConnectionError:
        return b""
    except TimeoutError:
        raise Invalid("The reader got stuck on this file. It may be damaged; save it again.") from None


async def _handle(assignment: Assignment, listener: Listener, line: bytes) -> Reading | None:
    match json.loads(line):
        case ["progress", [share, stage]]:
            await listener.progress(share, stage)
        case ["piece", key]:
            await listener.keep(key, json.loads(assignment.piece(key).read_bytes()))
        case ["lane", lane]:
            raise NeedsLane(Lane(lane))
        case ["refusal", refusal]:
            raise Invalid(refusal["template"], **refusal["values"])
        case ["fault", [number, text]]:
            raise OSError(number, text)
        case ["reading", reading]:
            return Reading.model_validate(reading)
    return None
