"""Files that features hold: making them, copying them to disk, and clearing away what nothing holds."""

import asyncio
from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid4

import sqlalchemy as sa

from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.files.storage import Storage

WAITING_LIFETIME = timedelta(days=1)
KEEP_BLOBS = 0x426C6F62  # an advisory lock, which a backup holds until it has copied them


def copy_of(file: File, organization_id: UUID, *, source_id: UUID | None = None) -> File:
    """Another hold on the same bytes."""
    content = file.model_dump(include={"name", "size", "received", "digest", "blob_id"})
    return File(organization_id=organization_id, is_waiting=False, source_id=source_id, **content)


async def store(work: UnitOfWork, path: Path, organization_id: UUID, name: str) -> File:
    """It waits, like an upload, until a feature takes a copy. So bytes that an interrupted worker left do expire."""
    size = path.stat().st_size
    file = File(organization_id=organization_id, name=name, size=size, received=0, digest="", blob_id=uuid4())
    await work.add(file)
    await work.commit()
    with path.open("rb") as content:
        file.digest = await asyncio.to_thread(Storage(work.runtime.settings).save, file.blob_id, content)
    file.received = size
    await work.commit()
    return file


async def write_out(runtime: Runtime, file: File, path: Path) -> Path:
    pieces = Storage(runtime.settings).read(file.blob_id, 0, file.size)
    with path.open("wb") as target:
        while await asyncio.to_thread(lambda: target.write(next(pieces, b""))):
            pass
    return path


async def collect_garbage(runtime: Runtime) -> None:
    """Expire uploads that are old or whose material was deleted, and remove the blobs that no row holds."""
    storage = Storage(runtime.settings)
    async with runtime.work(GUEST) as work:
        if not (await work.execute(sa.select(sa.func.pg_try_advisory_xact_lock_shared(KEEP_BLOBS)))).scalar():
            return
        unused = await work.execute(sa.text("SELECT * FROM take_unused_blobs(:age)"), {"age": WAITING_LIFETIME})
        for blob_id in unused.scalars():
            await asyncio.to_thread(storage.delete, blob_id)
