"""The runs that import. Each commits its tally with what it has added, so a repeat carries on from there."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID

from domain.core.errors import DomainError, Invalid, NotFound, RateLimited, Unavailable
from domain.core.work import UnitOfWork
from domain.files import keeping, uploads
from domain.files.storage import Storage
from domain.identity import accounts
from domain.ingestion.decoding import decode_text
from domain.library import access, activity, imports, shelving, texts
from domain.library.entities import Happening, Import, Library, Paper
from domain.library.services import arxiv, crossref, github, pages
from domain.library.services.web import Found, OpenWeb, Saved, Web
from domain.references import files
from domain.references.identifiers import arxiv_id_in, doi_in, repository_in
from domain.references.record import Entry, Fault, ItemKind
from domain.runs import requests
from domain.runs.leases import Lease

AT_A_TIME = 500


@asynccontextmanager
async def tallying(lease: Lease) -> AsyncIterator[tuple[UnitOfWork, Library, Import]]:
    async with lease.work() as work:
        tally = await access.to_edit(work, Import, lease.run.id)
        yield work, await access.library_to_read(work, tally.library_id), tally


async def from_file(lease: Lease, open_web: OpenWeb) -> None:
    await lease.report(0, "READING")
    async with tallying(lease) as (work, _, tally):
        upload = await uploads.finished(work, UUID(lease.run.arguments["file_id"]))
    content = await asyncio.to_thread(Storage(lease.runtime.settings).read_bytes, upload.blob_id, 0, upload.size)
    entries, faults = await asyncio.to_thread(lambda: files.read(decode_text(content)))
    for start in range(tally.done, len(entries), AT_A_TIME):
        async with tallying(lease) as (work, library, tally):
            ids = await _shelve(lease, work, library, tally, entries[start : start + AT_A_TIME])
            tally.done += len(ids)
            if lease.run.arguments["with_texts"]:
                tally.without_text = [*tally.without_text, *map(str, ids)][: imports.MOST_TEXTS]
        await lease.report(tally.done / len(entries), "IMPORTING")
    async with tallying(lease) as (_, _, tally):
        if not tally.problem_count:
            imports.note_problems(tally, faults)
    await fetch_texts(lease, open_web)
    if not entries:
        raise Invalid("No reference in this file could be read.")
    await announce(lease)


async def from_lines(lease: Lease, open_web: OpenWeb) -> None:
    lines: list[str] = lease.run.arguments["lines"]
    async with tallying(lease) as (_, _, tally):
        if not tally.added + tally.merged:  # a retry after nothing could be found
            tally.sqlmodel_update({"done": 0, "problems": [], "problem_count": 0})
    for number, line in [*enumerate(lines, start=1)][tally.done :]:
        await lease.report((number - 1) / len(lines), "FETCHING")
        try:
            if line:
                async with open_web(lease.runtime) as web:
                    await _import_line(lease, web, number, line)
        except DomainError as error:
            async with tallying(lease) as (_, _, tally):
                imports.note_problems(tally, [Fault(number, error)])
                tally.done = number
    await fetch_texts(lease, open_web)
    async with tallying(lease) as (_, _, tally):
        if not tally.added + tally.merged:
            raise Invalid(tally.problems[0]["template"], **tally.problems[0]["values"])
    await announce(lease)


async def fetch_texts(lease: Lease, open_web: OpenWeb) -> None:
    async with tallying(lease) as (_, _, tally):
        waiting = tally.without_text
    is_offline = False
    for at, paper_id in enumerate(waiting):
        await lease.report(at / len(waiting), "FETCHING")
        async with open_web(lease.runtime) as web:
            fault = await _fetch_text(lease, None if is_offline else web, web, UUID(paper_id))
        # Asking about each of hundreds of papers in vain would take hours.
        is_offline |= isinstance(fault, Unavailable | RateLimited)


async def announce(lease: Lease) -> None:
    async with tallying(lease) as (work, library, tally):
        await activity.record(work, library, Happening.IMPORTED, tally.name, tally.added + tally.merged)


async def _import_line(lease: Lease, web: Web, number: int, line: str) -> None:
    found, saved = await _identify(web, line)
    if isinstance(saved, Saved) and found is None:
        return await _import_pdf(lease, number, saved)
    assert found
    async with tallying(lease) as (work, library, tally):
        [paper_id] = await _shelve(lease, work, library, tally, [Entry(reference=found.reference, tags=[*found.tags])])
        tally.done, tally.without_text = number, [*tally.without_text, str(paper_id)]
    if saved and found.reference.kind is ItemKind.WEBSITE:
        await texts.keep(lease, paper_id, texts.text_of(saved))
    await _fetch_text(lease, web, web, paper_id, found.open_links, number)
    return None


async def _identify(web: Web, line: str) -> tuple[Found | None, Saved | None]:
    is_link = bool(re.match(r"(?i)https?://|(?:[a-z\d-]+\.)+[a-z]{2,}(?:/|$)", line)) and not arxiv_id_in(line)
    if arxiv_id := arxiv_id_in(line):
        return await arxiv.look_up(web, arxiv_id), None
    if (doi := doi_in(line)) and (not is_link or "doi.org/" in line):
        return await crossref.look_up(web, doi), None
    if (repository := repository_in(line)) and (not is_link or "github.com" in line):
        return await github.look_up(web, repository), None
    if not is_link:
        raise Invalid("“{name}” isn't a DOI, an arXiv id, a link or a repository.", name=line[:80])
    try:
        saved = await web.save(line)
    except Invalid:
        if not doi:
            raise
        return await crossref.look_up(web, doi), None  # publishers turn programs away, but put the DOI in the link
    return (await asyncio.to_thread(pages.described, saved) if saved.is_page else None), saved


async def _import_pdf(lease: Lease, number: int, saved: Saved) -> None:
    if not texts.is_pdf(saved.path):
        raise Invalid("This link leads to neither a page nor a PDF.")
    async with lease.runtime.work(lease.principal) as work:
        file = await keeping.store(work, saved.path, lease.run.organization_id, uploads.plain_name(saved.name))
    async with tallying(lease) as (work, library, tally):
        paper, is_new = await imports.paper_of_pdf(work, library, file, _collection_of(lease))
        tally.done, tally.added, tally.merged = number, tally.added + is_new, tally.merged + (not is_new)
        if is_new:
            paper.describe(paper.reference.but(url=saved.url[:2000]))
            await requests.start(
                work,
                imports.FROM_PDF,
                library.organization_id,
                corpus_id=library.id,
                paper_id=str(paper.id),
                is_new=True,
            )


async def _shelve(
    lease: Lease, work: UnitOfWork, library: Library, tally: Import, entries: Sequence[Entry]
) -> list[UUID]:
    shelved = await shelving.shelve(work, library, entries, _collection_of(lease))
    added = sum(each.is_new for each in shelved)
    tally.added, tally.merged = tally.added + added, tally.merged + len(shelved) - added
    return [each.paper_id for each in shelved]


async def _fetch_text(
    lease: Lease, online: Web | None, web: Web, paper_id: UUID, links: tuple[str, ...] | None = None, line: int = 0
) -> DomainError | None:
    async with lease.work() as work:
        paper = (await access.by_id(work, Paper, [paper_id])).get(paper_id)
        language = (await accounts.me(work)).language
    fault, faults = None, []
    if paper and not (paper.material_id and paper.has_full_text):
        text = None
        try:
            text = await texts.full_text(online, paper.reference, links) if online else None
        except DomainError as error:
            fault = error
            if not isinstance(error, NotFound):
                values = {"title": paper.reference.title[:100], "reason": error.sentence(language)}
                faults = [Fault(line, Invalid("“{title}” has no full text yet. {reason}", **values))]
        if text := text or (None if paper.material_id else texts.abstract_of(web, paper.reference)):
            await texts.keep(lease, paper.id, text)
    async with tallying(lease) as (_, _, tally):
        tally.without_text = [each for each in tally.without_text if each != str(paper_id)]
        imports.note_problems(tally, faults)
    await lease.note_headway()
    return fault


def _collection_of(lease: Lease) -> UUID | None:
    named = lease.run.arguments["collection_id"]
    return UUID(named) if named else None
