"""Child processes that handle what strangers wrote."""

import asyncio
import os
import re
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

_SECRET = re.compile(r"^(?:COURSEWRIGHT|AWS)_|KEY|TOKEN|SECRET|PASSWORD")


def without_secrets() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not _SECRET.search(name)}


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


@asynccontextmanager
async def running(command: Sequence[str], **options: Any) -> AsyncIterator[asyncio.subprocess.Process]:
    """Afterwards it is dead, and so is everything that it started."""
    child = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.DEVNULL, process_group=0, **options)
    try:
        yield child
    finally:
        kill_group(child.pid)
        await child.communicate()
