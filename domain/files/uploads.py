import asyncio
import re
from datetime import timedelta
from typing import BinaryIO
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import select

from domain.core.errors import Invalid, NotFound, TooLarge
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.settings import Settings
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.files.storage import Storage

WAITING_LIFETIME = timedelta(days=1)
MAX_NAME = 200


def too_large(settings: Settings) -> TooLarge:
    return TooLarge("This file is larger than the limit of {limit} MB.", field="file", limit=settings.max_upload_mb)


async def receive(work: UnitOfWork, name: str, content: BinaryIO, size: int) -> File:
    if size > work.runtime.settings.max_upload_bytes:
        raise too_large(work.runtime.settings)
    if size == 0:
        raise Invalid("This file is empty.", field="file")
    storage = Storage(work.runtime.settings)
    blob = await asyncio.to_thread(storage.save, content)
    file = File(
        organization_id=work.principal.workspace_id,
        name=_plain_name(name),
        size=blob.size,
        sha256=blob.sha256,
        blob_id=blob.id,
    )
    try:
        return await work.add(file)
    except BaseException:
        storage.delete(blob.id)
        raise


async def take(work: UnitOfWork, file_id: UUID, organization_id: UUID) -> File:
    """Give an organisation its own hold on one of the caller's uploads."""
    mine = select(File).where(File.id == file_id, File.organization_id == work.principal.workspace_id)
    upload = await work.first(mine.with_for_update(read=True))
    if upload is None:
        raise NotFound("This upload doesn't exist or has expired. Upload the file again.", field="fileId")
    content = upload.model_dump(include={"name", "size", "sha256", "blob_id"})
    return await work.add(File(organization_id=organization_id, is_waiting=False, **content))


async def collect_garbage(runtime: Runtime) -> None:
    """Expire uploads that are old or whose material was deleted, and remove the blobs that no row holds."""
    storage = Storage(runtime.settings)
    async with runtime.work(GUEST) as work:
        unused = await work.execute(sa.text("SELECT * FROM take_unused_blobs(:age)"), {"age": WAITING_LIFETIME})
        for blob_id in unused.scalars():
            await asyncio.to_thread(storage.delete, blob_id)


def _plain_name(name: str) -> str:
    """Some clients send a whole path. A long name keeps its end, where the extension is."""
    return " ".join(storable(re.split(r"[/\\]", name)[-1]).split())[-MAX_NAME:] or "file"
