import asyncio
from urllib.parse import unquote
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.core.errors import Conflict, Invalid
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.files import uploads
from domain.files.entities import File
from domain.files.keeping import copy_of
from domain.files.limits import size_limit, suffix_of
from domain.files.storage import Storage
from domain.ingestion.addresses import checked_link
from domain.ingestion.formats import KNOWN_SUFFIXES, MAX_TEXT_MB, detect_format
from domain.ingestion.reading import Lane
from domain.ingestion.text_formats import SNIFFED_BYTES, rough_text, text_format
from domain.materials import access, editing
from domain.materials.entities import Edition, Material
from domain.materials.kinds import Format
from domain.runs import requests

INGEST = requests.RunKind("ingest", queue=Lane.QUICK)
_INGEST_LINK = requests.RunKind(INGEST.name, queue=Lane.LINKS)


async def add_material(
    work: UnitOfWork, corpus_id: UUID, file_id: UUID, *, captions_id: UUID | None = None, is_authors_only: bool = False
) -> Material:
    corpus = await corpus_to_edit(work, corpus_id)
    file = await uploads.take(work, file_id, corpus.organization_id)
    material = Material(
        organization_id=corpus.organization_id,
        corpus_id=corpus.id,
        title=title_from(file.name),
        is_authors_only=is_authors_only,
    )
    await add_held_file(work, material, file, await _take_captions(work, material, captions_id))
    return material


async def add_link(work: UnitOfWork, corpus_id: UUID, url: str, *, is_authors_only: bool = False) -> Material:
    corpus = await corpus_to_edit(work, corpus_id)
    url = checked_link(work.runtime.settings, url)
    material = Material(
        organization_id=corpus.organization_id,
        corpus_id=corpus.id,
        title=title_of_link(url),
        is_authors_only=is_authors_only,
        source_url=url,
    )
    run = await requests.start(
        work, _INGEST_LINK, corpus.organization_id, corpus_id=corpus.id, material_id=str(material.id)
    )
    material.run_id = run.id
    return await work.add(material)


async def replace_file(work: UnitOfWork, material_id: UUID, file_id: UUID, captions_id: UUID | None) -> Material:
    material = await access.material_to_edit(work, material_id)
    if material.archived_at:
        raise Conflict("This material has been deleted. Add the file as a new one.")
    await _renew(work, material, await uploads.take(work, file_id, material.organization_id), captions_id)
    return material


async def attach_captions(work: UnitOfWork, material_id: UUID, captions_id: UUID) -> Material:
    material = await access.material_to_edit(work, material_id)
    latest = (await access.newest_editions(work, [material.id])).get(material.id)
    if latest is None:
        raise _not_a_recording()
    file = await work.add(copy_of(await access.file_of(work, latest), material.organization_id))
    await _renew(work, material, file, captions_id)
    return material


async def add_held_file(work: UnitOfWork, material: Material, file: File, captions: File | None = None) -> None:
    """For files that the organisation holds already, such as those of an archive. The caller has checked access."""
    await _start_reading(work, await work.add(material), file, captions)


async def new_edition(work: UnitOfWork, material: Material, file: File) -> Edition:
    kind = detect_format(file.name, await _head(work, file), file.size)
    size_limit(work.runtime.settings, is_recording=kind.is_recording).check(file.size, "fileId")
    return Edition(organization_id=material.organization_id, material_id=material.id, file_id=file.id, format=kind)


def title_from(file_name: str) -> str:
    suffix = suffix_of(file_name)
    return file_name[: -len(suffix)].strip() if suffix in KNOWN_SUFFIXES else file_name


def title_of_link(url: str) -> str:
    """Until the page has told us its own."""
    return " ".join(storable(unquote(url.partition("://")[2])).split()).removeprefix("www.").rstrip("/")[:200]


async def _renew(work: UnitOfWork, material: Material, file: File, captions_id: UUID | None) -> None:
    """Makes a new edition. The current one serves until that is ready, and still opens from links and citations."""
    await editing.delete_runs(work, col(Material.id) == material.id)
    latest = (await access.newest_editions(work, [material.id])).get(material.id)
    if latest and not latest.is_current:
        await editing.delete_editions(work, col(Edition.id) == latest.id)
    await _start_reading(work, material, file, await _take_captions(work, material, captions_id))


async def _take_captions(work: UnitOfWork, material: Material, captions_id: UUID | None) -> File | None:
    if captions_id is None:
        return None
    return await uploads.take(work, captions_id, material.organization_id, field="captionsFileId")


async def _start_reading(work: UnitOfWork, material: Material, file: File, captions: File | None) -> None:
    edition = await new_edition(work, material, file)
    if captions:
        if not edition.format.is_recording:
            raise _not_a_recording()
        head = rough_text(await _head(work, captions))
        if text_format(head) is not Format.CAPTIONS or "-->" not in head or captions.size > MAX_TEXT_MB * 2**20:
            raise Invalid("Captions must be an SRT or VTT file with at least one cue.", field="captionsFileId")
        captions.source_id, edition.captions_id = file.id, captions.id
    await work.add(edition)
    run = await requests.start(
        work, INGEST, material.organization_id, corpus_id=material.corpus_id, edition_id=str(edition.id)
    )
    await work.execute(sa.update(Material).where(col(Material.id) == material.id).values(run_id=run.id))
    await work.session.refresh(material)


async def _head(work: UnitOfWork, file: File) -> bytes:
    storage = Storage(work.runtime.settings)
    return await asyncio.to_thread(storage.read_bytes, file.blob_id, 0, min(file.size, SNIFFED_BYTES))


def _not_a_recording() -> Invalid:
    return Invalid("Captions can be attached only to audio or video.", field="captionsFileId")
