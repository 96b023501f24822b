"""Asking for an import, and keeping its tally. `importing` does the work."""

import asyncio
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlmodel import select

from domain.core.errors import Invalid, TooLarge
from domain.core.paging import Page, Slice, paginate
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.files import uploads
from domain.files.entities import File
from domain.files.keeping import copy_of
from domain.files.storage import Storage
from domain.ingestion.adding import title_from
from domain.ingestion.text_formats import unicode_codec
from domain.library import access, papers, shelving, texts
from domain.library.entities import Collection, Import, Library, Paper
from domain.materials.entities import Edition
from domain.references import files
from domain.references.record import Entry, Fault, Reference
from domain.runs import requests
from domain.runs.entities import Run

QUEUE = "library"
FROM_FILE, FROM_LINES = requests.RunKind("import_references", QUEUE), requests.RunKind("import_identifiers", QUEUE)
FROM_PDF, FETCH_TEXTS = requests.RunKind("identify_paper", QUEUE), requests.RunKind("fetch_texts", QUEUE)
LARGEST_FILE_MB, MOST_LINES, MOST_TEXTS, MOST_PROBLEMS = 50, 100, 500, 200


async def of_library(work: UnitOfWork, library_id: UUID, wanted: Slice) -> Page[Import]:
    rows = access.visible(Import, work.principal).filter_by(library_id=library_id)
    return await paginate(work, rows, wanted, descending=True)


async def from_file(
    work: UnitOfWork, library_id: UUID, file_id: UUID, collection_id: UUID | None, *, with_texts: bool
) -> Run:
    library, upload = await _destination(work, library_id, collection_id), await uploads.finished(work, file_id)
    head = await asyncio.to_thread(Storage(work.runtime.settings).read_bytes, upload.blob_id, 0, min(upload.size, 1024))
    if b"%PDF-" in head:
        paper, is_new = await paper_of_pdf(work, library, upload, collection_id)
        return await _begin(work, library, FROM_PDF, upload.name, paper_id=str(paper.id), is_new=is_new)
    if b"\0" in head and not unicode_codec(head):
        raise files.unknown_format()
    if upload.size > LARGEST_FILE_MB * 2**20:
        raise TooLarge("A file of references may be {limit} MB. Split this one.", field="fileId", limit=LARGEST_FILE_MB)
    arguments: dict[str, Any] = {"file_id": str(upload.id), "collection_id": collection_id and str(collection_id)}
    return await _begin(work, library, FROM_FILE, upload.name, with_texts=with_texts, **arguments)


async def from_lines(work: UnitOfWork, library_id: UUID, text: str, collection_id: UUID | None) -> Run:
    library = await _destination(work, library_id, collection_id)
    lines = [each.strip() for each in required_text(text, field="identifiers", limit=50_000).splitlines()]
    if sum(map(bool, lines)) > MOST_LINES:
        raise Invalid("Give up to {limit} at a time, one on each line.", field="identifiers", limit=MOST_LINES)
    name = ", ".join(filter(None, lines))
    return await _begin(
        work, library, FROM_LINES, name, lines=lines, collection_id=collection_id and str(collection_id)
    )


async def fetch_texts(work: UnitOfWork, selection: papers.Selection) -> Run:
    library = await access.library_to_edit(work, selection.library_id)
    lacking = [each for each in await papers.chosen(work, selection) if not (each.material_id and each.has_full_text)]
    if not lacking:
        raise Invalid("These all have their full texts.")
    if len(lacking) > MOST_TEXTS:
        raise Invalid("Texts can be fetched for {limit} papers at a time.", limit=MOST_TEXTS)
    return await _begin(work, library, FETCH_TEXTS, lacking[0].reference.title, [str(each.id) for each in lacking])


async def paper_of_pdf(
    work: UnitOfWork, library: Library, file: File, collection_id: UUID | None
) -> tuple[Paper, bool]:
    """And whether it is new. It goes by the file's name until its first page has been read."""
    same = select(Paper).filter_by(library_id=library.id).join(Edition, Edition.material_id == Paper.material_id)  # type: ignore[arg-type]
    twin = await work.first(same.join(File, File.id == Edition.file_id).where(File.digest == file.digest))  # type: ignore[arg-type]
    stand_in = Reference(title=file.digest, type="article")  # which keeps it apart from another "paper.pdf"
    if twin:
        await shelving.file_under(work, library, [twin], [Entry(reference=twin.reference)], collection_id)
        return twin, False
    [shelved] = await shelving.shelve(work, library, [Entry(reference=stand_in)], collection_id)
    paper = await access.to_read(work, Paper, shelved.paper_id)
    paper.describe(stand_in.but(title=title_from(file.name) or file.name))
    await shelving.rekey(work, [paper])
    await texts.attach(work, paper, await work.add(copy_of(file, library.organization_id)), is_full=True)
    return paper, True


def note_problems(tally: Import, faults: Sequence[Fault]) -> None:
    stored = [each.error.stored() | {"line": each.line} for each in faults[:MOST_PROBLEMS]]
    tally.problems, tally.problem_count = [*tally.problems, *stored][:MOST_PROBLEMS], tally.problem_count + len(faults)


async def _destination(work: UnitOfWork, library_id: UUID, collection_id: UUID | None) -> Library:
    library = await access.library_to_edit(work, library_id, lock=True)
    if collection_id:
        await access.to_read(work, Collection, collection_id, library_id=library_id)
    return library


async def _begin(
    work: UnitOfWork,
    library: Library,
    kind: requests.RunKind,
    name: str,
    without_text: Sequence[str] = (),
    **arguments: Any,
) -> Run:
    run = await requests.start(work, kind, library.organization_id, corpus_id=library.id, **arguments)
    await work.add(Import(id=run.id, **access.place_of(library), name=name[:200], without_text=[*without_text]))
    return run
