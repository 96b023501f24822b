"""The files that blocks show."""

import asyncio
import re
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid, NotFound
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents
from domain.curriculum.contents import Version
from domain.curriculum.entities import Attachment, Block
from domain.files import uploads
from domain.files.entities import File
from domain.files.storage import Storage
from domain.materials.entities import Edition, Material

DOWNLOAD = "application/octet-stream"

# What browsers show safely, by its first bytes. Anything else is only ever downloaded.
_SIGNATURES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi[fs]",
    "image/svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg[\s>]",
    "audio/mp4": rb"....ftypM4[AB]",
    "video/mp4": rb"....ftyp(?!hei|mif)",
    "video/webm": rb"\x1a\x45\xdf\xa3",
    "audio/mpeg": rb"ID3|\xff[\xfb\xf3\xf2]",
    "audio/ogg": rb"OggS",
    "audio/wav": rb"RIFF....WAVE",
}


async def attach(work: UnitOfWork, course_id: UUID, file_id: UUID, shows: str | None) -> Attachment:
    """`shows` is what it is wanted as, if not as a download: an "image" or a "video"."""
    corpus = await corpus_to_edit(work, course_id)
    attachment = await of_file(work, course_id, await uploads.take(work, file_id, corpus.organization_id))
    family = attachment.media_type.partition("/")[0]
    if shows == "image" and family != "image":
        raise Invalid("Choose a PNG, JPEG, GIF, WebP, AVIF or SVG picture.", field="fileId")
    if shows == "video" and family not in ("audio", "video"):
        raise Invalid("Browsers can't play this file. Save it as MP4, WebM or MP3.", field="fileId")
    return await work.add(attachment)


async def of_file(work: UnitOfWork, course_id: UUID, file: File) -> Attachment:
    head = await asyncio.to_thread(Storage(work.runtime.settings).read_bytes, file.blob_id, 0, min(file.size, 1024))
    media_type = next((name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), DOWNLOAD)
    return Attachment(
        organization_id=file.organization_id,
        course_id=course_id,
        file_id=file.id,
        name=file.name,
        media_type=media_type,
    )


async def find(work: UnitOfWork, attachment_id: UUID) -> tuple[Attachment, File]:
    """Within the caller's organisations. The caller checks that they may see it."""
    found = (await work.session.exec(select(Attachment, File).join(File).where(Attachment.id == attachment_id))).first()
    if found is None:
        raise missing()
    return found[0], found[1]


async def lessons_showing(work: UnitOfWork, version: Version, attachment: Attachment) -> set[UUID]:
    """To anyone but authors."""
    if attachment.course_id != version.course_id:
        return set()
    hidden = hiding(attachment)
    showing = contents.parts(Block, version).where(sa.literal(attachment.id) == sa.any_(col(Block.attachment_ids)))
    return set((await work.execute(showing.with_only_columns(col(Block.lesson_id)).where(~hidden.exists()))).scalars())


def hiding(attachment: Attachment) -> SelectOfScalar[UUID]:
    """The material for authors only that it is part of, if any."""
    return select(Material.id).join(Edition).where(Edition.id == attachment.edition_id, col(Material.is_authors_only))


def missing() -> NotFound:
    return NotFound("This file doesn't exist, or you don't have access to it.")
