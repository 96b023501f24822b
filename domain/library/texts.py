"""A paper's text, as a material of the library's corpus: its PDF, page or README, or failing those its abstract."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID, uuid4

from sqlmodel import col

from domain.core.errors import DomainError, Invalid, NotFound
from domain.core.work import UnitOfWork
from domain.files import keeping, uploads
from domain.files.entities import File
from domain.ingestion.adding import add_held_file
from domain.library import access
from domain.library.entities import Paper
from domain.library.services import arxiv, crossref, github, pages
from domain.library.services.web import Saved, Web
from domain.materials import editing
from domain.materials.entities import Material
from domain.references.identifiers import repository_in
from domain.references.record import ItemKind, Reference
from domain.runs.leases import Lease

MOST_LINKS = 5


class Text(NamedTuple):
    path: Path
    suffix: str
    is_full: bool = True


async def attach_upload(work: UnitOfWork, paper_id: UUID, file_id: UUID) -> Paper:
    paper = await access.to_edit(work, Paper, paper_id)
    await attach(work, paper, await uploads.take(work, file_id, paper.organization_id), is_full=True)
    return paper


async def attach(work: UnitOfWork, paper: Paper, file: File, *, is_full: bool) -> None:
    """In place of any text that it had. The caller has locked the library."""
    material = Material(
        organization_id=paper.organization_id, corpus_id=paper.library_id, title=paper.reference.title[:200]
    )
    await add_held_file(work, material, file)
    replaced, paper.material_id, paper.has_full_text = paper.material_id, material.id, is_full
    if replaced:
        await editing.delete_where(work, col(Material.id) == replaced)


async def keep(lease: Lease, paper_id: UUID, text: Text) -> None:
    """Unless the paper has gone meanwhile, or has as good a text."""
    async with lease.runtime.work(lease.principal) as work:
        stored = await keeping.store(work, text.path, lease.run.organization_id, f"paper{text.suffix}")
    with suppress(NotFound):
        async with lease.work() as work:
            paper = await access.to_edit(work, Paper, paper_id)
            if paper.material_id is None or text.is_full > paper.has_full_text:
                stored.is_waiting, stored.name = False, uploads.plain_name(paper.reference.label) + text.suffix
                await attach(work, paper, await work.add(stored), is_full=text.is_full)


async def full_text(web: Web, reference: Reference, links: tuple[str, ...] | None) -> Text | None:
    """`links` are those that its service gave, if that has been asked. Raises if one was tried and all failed."""
    if reference.kind is ItemKind.REPOSITORY and "github.com/" in reference.url:
        name = (
            repository_in(reference.url)
            if links is not None
            else (await github.look_up(web, repository_in(reference.url))).reference.title
        )
        return _written(web, content) if (content := await github.readme(web, name)).strip() else None
    if reference.kind is ItemKind.WEBSITE and reference.url:
        return text_of(await web.save(reference.url))
    if links is None:
        links = (
            (await crossref.look_up(web, reference.doi)).open_links if reference.doi and not reference.arxiv_id else ()
        )
    own = [arxiv.pdf_link(reference.arxiv_id)] if reference.arxiv_id else []
    direct = [reference.url] if reference.url.lower().endswith(".pdf") else []
    return await _first_pdf(web, [*dict.fromkeys([*own, *links, *direct])])


def abstract_of(web: Web, reference: Reference) -> Text | None:
    lines = (re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", each) for each in (reference.title, reference.abstract))
    return _written(web, "# {}\n\n{}\n".format(*lines).encode())._replace(is_full=False) if reference.abstract else None


def text_of(saved: Saved) -> Text:
    return Text(saved.path, ".html" if saved.is_page else Path(saved.name).suffix[:10])


def is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


async def _first_pdf(web: Web, links: list[str]) -> Text | None:
    fault: DomainError | None = None
    for tried, link in enumerate(links):  # which grows, as pages name their PDFs
        if tried == MOST_LINKS:
            break
        try:
            saved = await web.save(link)
            if is_pdf(saved.path):
                return Text(saved.path, ".pdf")
            if saved.is_page:
                links += [e for e in (await asyncio.to_thread(pages.described, saved)).open_links if e not in links]
            fault = Invalid("The link to the PDF led to something else.")
        except DomainError as error:
            fault = error
    if fault:
        raise fault
    return None


def _written(web: Web, markdown: bytes) -> Text:
    path = web.scratch / uuid4().hex
    path.write_bytes(markdown)
    return Text(path, ".md")
