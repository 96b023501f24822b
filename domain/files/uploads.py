"""Receiving a file, at once or in instalments, and handing it to a feature."""

import asyncio
import re
from collections.abc import AsyncIterator
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Conflict, DomainError, Forbidden, Invalid, NotFound, TooLarge
from domain.core.principal import KeyAccess
from domain.core.rations import ration_uploads
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.files.keeping import copy_of
from domain.files.limits import size_limit_by_name
from domain.files.storage import SEGMENT, Storage, extend_digest

MAX_NAME = 200


async def begin(work: UnitOfWork, name: str, size: int) -> File:
    size_limit_by_name(work.runtime.settings, name).check(size, "file")
    if size == 0:
        raise _empty()
    if work.principal.key_access not in (None, KeyAccess.WRITE):
        raise Forbidden("This API key's access doesn't allow that.")
    await ration_uploads(work.runtime, work.principal)
    workspace = work.principal.workspace_id
    return await work.add(
        File(organization_id=workspace, name=plain_name(name), size=size, received=0, digest="", blob_id=uuid4())
    )


async def get(work: UnitOfWork, file_id: UUID, *, field: str | None = None) -> File:
    mine = select(File).filter_by(id=file_id, organization_id=work.principal.workspace_id, is_waiting=True)
    upload = await work.first(mine.with_for_update(read=True))
    if upload is None:
        raise NotFound("This upload doesn't exist or has expired. Upload the file again.", field=field)
    return upload


async def append(work: UnitOfWork, file_id: UUID, offset: int, pieces: AsyncIterator[bytes]) -> File:
    """Commits as it goes, so that what arrived before a broken connection is kept."""
    upload = await get(work, file_id)
    if offset != upload.received:
        raise _out_of_step()
    surplus = TooLarge("This upload is longer than it was said to be.")
    await _keep(work, upload, await _keep_whole_segments(work, upload, pieces, surplus))
    return upload


async def receive(work: UnitOfWork, name: str, pieces: AsyncIterator[bytes]) -> File:
    """A file of a size that is known only at its end."""
    limit = size_limit_by_name(work.runtime.settings, name)
    upload = await begin(work, name, limit.bytes)
    file_id = upload.id
    try:
        rest = await _keep_whole_segments(work, upload, pieces, limit.refusal("file"))
        upload.size = upload.received + len(rest)
        if upload.size == 0:
            raise _empty()
        await _keep(work, upload, rest)
    except DomainError:
        await work.session.rollback()
        await abandon(work, file_id)
        await work.commit()
        raise
    return upload


async def abandon(work: UnitOfWork, file_id: UUID) -> None:
    upload = await get(work, file_id)
    await work.execute(sa.delete(File).where(col(File.id) == upload.id))


async def take(work: UnitOfWork, file_id: UUID, organization_id: UUID, *, field: str = "fileId") -> File:
    """Give an organisation its own hold on one of the caller's uploads."""
    return await work.add(copy_of(await finished(work, file_id, field=field), organization_id))


async def finished(work: UnitOfWork, file_id: UUID, *, field: str = "fileId") -> File:
    upload = await get(work, file_id, field=field)
    if upload.received < upload.size:
        raise Invalid("This upload hasn't finished yet.", field=field)
    return upload


def plain_name(name: str) -> str:
    """Some clients send a whole path. A long name keeps its end, where the extension is."""
    return " ".join(storable(re.split(r"[/\\]", name)[-1]).split())[-MAX_NAME:] or "file"


async def _keep_whole_segments(
    work: UnitOfWork, upload: File, pieces: AsyncIterator[bytes], surplus: DomainError
) -> bytes:
    """Returns the beginning of the next segment."""
    await work.commit()
    storage = Storage(work.runtime.settings)
    buffer = bytearray(await asyncio.to_thread(storage.read_bytes, upload.blob_id, _origin(upload), upload.received))
    async for piece in pieces:
        buffer += piece
        if _origin(upload) + len(buffer) > upload.size:
            raise surplus
        while len(buffer) >= SEGMENT:
            await _keep(work, upload, bytes(buffer[:SEGMENT]))
            del buffer[:SEGMENT]
    return bytes(buffer)


async def _keep(work: UnitOfWork, upload: File, segment: bytes) -> None:
    origin = _origin(upload)
    if origin + len(segment) == upload.received:
        return
    # The lock makes two senders take turns, and the second finds itself out of step.
    if await work.first(select(File.received).where(File.id == upload.id).with_for_update()) != upload.received:
        raise _out_of_step()
    await asyncio.to_thread(Storage(work.runtime.settings).put_segment, upload.blob_id, origin // SEGMENT, segment)
    upload.received = origin + len(segment)
    if len(segment) == SEGMENT or upload.received == upload.size:
        upload.digest = await asyncio.to_thread(extend_digest, upload.digest, segment)
    await work.commit()


def _origin(upload: File) -> int:
    return upload.received - upload.received % SEGMENT


def _empty() -> Invalid:
    return Invalid("This file is empty.", field="file")


def _out_of_step() -> Conflict:
    return Conflict("This upload has got further than that. Ask for its offset, and carry on from there.")
