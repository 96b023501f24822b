"""Folders in which a file lies unencrypted for as long as it is being read."""

import asyncio
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from domain.core.settings import Settings

_GRACE_SECONDS = 10  # between a folder's making and its locking


@asynccontextmanager
async def scratch_folder(settings: Settings) -> AsyncIterator[Path]:
    root = settings.home / "scratch"
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=root))
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder
    finally:
        os.close(lock)
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


def clear_abandoned(settings: Settings) -> None:
    """A killed worker's lock goes with it."""
    for folder in (settings.home / "scratch").glob("*"):
        with suppress(BlockingIOError, FileNotFoundError):
            lock = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if time.time() - folder.stat().st_mtime > _GRACE_SECONDS:
                    shutil.rmtree(folder, ignore_errors=True)
            finally:
                os.close(lock)
