"""Runs a reader in a child process under time and memory caps, so that one bad file cannot take a worker down."""

import asyncio
import json
import sys
from contextlib import suppress
from pathlib import Path

import structlog

from domain.core.errors import Invalid
from domain.ingestion.reading import Progress, Reading
from domain.materials.entities import Format

TIME_LIMIT_MINUTES = 20
_LONGEST_LINE = 2**30

log = structlog.get_logger()


async def read_in_subprocess(path: Path, kind: Format, progress: Progress) -> Reading:
    command = (sys.executable, "-P", "-m", "jobs.reading.child", kind, str(path))
    child = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, limit=_LONGEST_LINE)
    assert child.stdout
    try:
        async with asyncio.timeout(TIME_LIMIT_MINUTES * 60):
            async for line in child.stdout:
                event, _, payload = line.partition(b" ")
                if event == b"progress":
                    await progress(float(payload))
                elif event == b"refusal":
                    refusal = json.loads(payload)
                    raise Invalid(refusal["template"], **refusal["values"])
                elif event == b"reading":
                    return await asyncio.to_thread(Reading.model_validate_json, payload)
            log.warning("reader_died", status=await child.wait())
    except TimeoutError:
        raise Invalid("Reading this file took over {limit} minutes. Split it.", limit=TIME_LIMIT_MINUTES) from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    raise Invalid("The reader stopped on this file. It may be damaged, or need more memory than we allow.")
