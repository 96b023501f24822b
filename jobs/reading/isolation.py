"""Runs a reader in a child process under time and memory caps, so that one bad file cannot take a worker down."""

import asyncio
import json
import sys

import structlog

from domain.core.errors import Invalid
from domain.ingestion.reading import Assignment, Lane, Listener, NeedsLane, Reading
from jobs.subprocesses import running, without_secrets

STALL_MINUTES = 10.0  # with no sign of progress
TIME_LIMIT_MINUTES = {Lane.QUICK: 20.0, Lane.LONG: 8 * 60.0, Lane.RECORDINGS: 24 * 60.0}
_LONGEST_LINE = 2**22

log = structlog.get_logger()


async def read_in_subprocess(assignment: Assignment, listener: Listener) -> Reading:
    command = (sys.executable, "-P", "-m", "jobs.reading.child", assignment.model_dump_json())
    # Whatever its libraries write goes when the folder does, and nothing that they need is downloaded now.
    environment = without_secrets() | {"TMPDIR": str(assignment.folder), "HF_HUB_OFFLINE": "1"}
    limit = TIME_LIMIT_MINUTES[assignment.lane]
    try:
        async with (
            running(command, env=environment, stdout=asyncio.subprocess.PIPE, limit=_LONGEST_LINE) as child,
            asyncio.timeout(limit * 60),
        ):
            assert child.stdout
            while line := await _next_line(child.stdout):
                if reading := await _handle(assignment, listener, line):
                    return reading
            log.warning("reader_died", status=await child.wait())
    except TimeoutError:
        raise Invalid("Reading this file took over {limit} minutes. Split it.", limit=round(limit)) from None
    raise Invalid("The reader stopped on this file. It may be damaged, or need more memory than we allow.")


async def _next_line(events: asyncio.StreamReader) -> bytes:
    try:
        return await asyncio.wait_for(events.readline(), STALL_MINUTES * 60)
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
