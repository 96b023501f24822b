"""A person's own VRM character. Only their own browser ever draws it."""

import asyncio
import json
import struct
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Invalid, NotFound, TooLarge
from domain.core.work import UnitOfWork
from domain.files import uploads
from domain.files.entities import File
from domain.files.storage import Storage
from domain.profiles import own
from domain.profiles.entities import AvatarKind, Profile

MOST_MEGABYTES = 50
LONGEST_JSON = 8 * 2**20
_HEADER = struct.Struct("<4sIII4s")


async def replace(work: UnitOfWork, file_id: UUID | None) -> Profile:
    """With None, the uploaded one is deleted."""
    profile, file = await own.stored(work), None
    if file_id:
        upload = await uploads.finished(work, file_id)
        await asyncio.to_thread(_check, Storage(work.runtime.settings), upload)
        file = await uploads.take(work, file_id, profile.organization_id)
    old, profile.avatar_file_id = profile.avatar_file_id, file.id if file else None
    if file or profile.avatar is AvatarKind.UPLOADED:
        profile.avatar = AvatarKind.UPLOADED if file else AvatarKind.BUILT_IN
    await work.execute(sa.delete(File).where(col(File.id) == old))
    return profile


async def file_of(work: UnitOfWork) -> File:
    if file := await work.first(select(File).where(File.id == (await own.get(work)).avatar_file_id)):
        return file
    raise NotFound("You haven't uploaded an avatar.")


def _check(storage: Storage, file: File) -> None:
    if file.size > MOST_MEGABYTES * 2**20:
        raise TooLarge("This file is larger than the limit of {limit} MB.", field="fileId", limit=MOST_MEGABYTES)
    head = storage.read_bytes(file.blob_id, 0, min(file.size, _HEADER.size + LONGEST_JSON))
    try:
        magic, _, size, length, _ = _HEADER.unpack_from(head)
        document: Any = json.loads(head[_HEADER.size : _HEADER.size + length])
        is_vrm = magic == b"glTF" and not document["extensions"].keys().isdisjoint({"VRM", "VRMC_vrm"})
    except (struct.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_vrm = False
    if not is_vrm:
        raise Invalid("This isn't a VRM character. Export it as VRM 0 or 1.", field="fileId")
    if size > file.size:
        raise Invalid("This VRM file is cut short. Export or download it again.", field="fileId")
