"""Adding a paper by hand, and changing one or many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.documents import parsed
from domain.core.errors import Conflict, Invalid
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.library import access, activity, browsing, collections, shelving
from domain.library.entities import Collection, Filing, Happening, Library, Paper, Project, ProjectLink
from domain.materials.entities import Material
from domain.references.identifiers import arxiv_id_in, doi_in
from domain.references.record import Entry, Name, ReadingStatus, Reference, distinct_tags

_REFERENCE = TypeAdapter(Reference)


@dataclass(frozen=True)
class Selection:
    """Those papers, or else all that the filter matches."""

    library_id: UUID
    ids: Sequence[UUID] | None
    wanted: browsing.Filter


@dataclass(frozen=True)
class Change:
    status: ReadingStatus | None = None
    add_tags: Sequence[str] = ()
    remove_tags: Sequence[str] = ()
    add_to: UUID | None = None  # a collection or a project
    remove_from: UUID | None = None


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Paper]:
    return await access.by_id(work, Paper, ids)


async def chosen(work: UnitOfWork, selection: Selection) -> Sequence[Paper]:
    rows = await browsing.matching(work, selection.library_id, selection.wanted)
    rows = rows if selection.ids is None else rows.where(among(Paper.id, selection.ids))
    return await work.all(rows.order_by(col(Paper.number)))


async def add(work: UnitOfWork, library_id: UUID, details: Mapping[str, Any], collection_id: UUID | None) -> Paper:
    library = await access.library_to_edit(work, library_id, lock=True)
    entry = Entry(reference=_checked(Reference(title="", type="article-journal"), details))
    [shelved] = await shelving.shelve(work, library, [entry], collection_id)
    await activity.record(work, library, Happening.IMPORTED, entry.reference.title)
    return await access.to_read(work, Paper, shelved.paper_id)


async def update(work: UnitOfWork, paper_id: UUID, details: Mapping[str, Any]) -> Paper:
    paper = await access.to_edit(work, Paper, paper_id)
    reference = _checked(paper.reference, details)
    twins = (await shelving.holdings(work, paper.library_id, [reference])).twins_of(reference)
    if twin := next((each for each in twins if each.id != paper.id), None):
        raise Conflict("That would make it the same as “{title}”. Merge the two instead.", title=twin.reference.title)
    paper.describe(reference)
    await shelving.rekey(work, [paper])
    await work.execute(sa.update(Material).filter_by(id=paper.material_id).values(title=reference.title[:200]))
    return paper


async def change(work: UnitOfWork, selection: Selection, wish: Change) -> int:
    library = await access.library_to_edit(work, selection.library_id, lock=True)
    papers = await chosen(work, selection)
    added = [required_line(each, field="addTags", limit=100) for each in wish.add_tags]
    removed = {each.casefold() for each in wish.remove_tags}
    for paper in papers:
        paper.status = wish.status or paper.status
        paper.tags = distinct_tags([*(each for each in paper.tags if each.casefold() not in removed), *added])
    ids = [each.id for each in papers]
    if wish.remove_from:
        await _unlink(work, library, wish.remove_from, ids)
    if wish.add_to:
        await link(work, library, wish.add_to, ids)
    return len(papers)


async def link(work: UnitOfWork, library: Library, holder_id: UUID, paper_ids: Sequence[UUID]) -> None:
    if await _is_project(work, library, holder_id):
        place = {"organization_id": library.organization_id, "project_id": holder_id}
        if rows := [place | {"paper_id": each} for each in paper_ids]:
            await work.execute(insert(ProjectLink).on_conflict_do_nothing(), rows)
    else:
        await collections.file(work, library.organization_id, ((holder_id, each) for each in paper_ids))


async def delete(work: UnitOfWork, selection: Selection) -> int:
    library = await access.library_to_edit(work, selection.library_id, lock=True)
    if papers := await chosen(work, selection):
        await activity.record(work, library, Happening.DELETED, papers[0].reference.title, len(papers))
        await shelving.discard(work, library, papers)
    return len(papers)


async def merge(work: UnitOfWork, library_id: UUID, ids: Sequence[UUID]) -> Paper:
    """Into the oldest of them."""
    library = await access.library_to_edit(work, library_id, lock=True)
    papers = await chosen(work, Selection(library_id, ids, browsing.Filter()))
    if not 2 <= len(papers) <= 20:
        raise Invalid("Choose from 2 to 20 papers to merge.", field="paperIds")
    if sum(bool(each.material_id and each.has_full_text) for each in papers) > 1:
        raise Conflict("More than one of these has a full text, and only one can be kept. Remove the others' first.")
    for other in papers[1:]:
        await shelving.absorb(work, library, papers[0], other)
    await activity.record(work, library, Happening.MERGED, papers[0].reference.title, len(papers))
    return papers[0]


async def _unlink(work: UnitOfWork, library: Library, holder_id: UUID, ids: Sequence[UUID]) -> None:
    if await _is_project(work, library, holder_id):
        await work.execute(
            sa.delete(ProjectLink).filter_by(project_id=holder_id).where(among(ProjectLink.paper_id, ids))
        )
    else:
        within = (await collections.tree_of(work, library.id)).within(holder_id)
        await work.execute(sa.delete(Filing).where(among(Filing.collection_id, within), among(Filing.paper_id, ids)))


async def _is_project(work: UnitOfWork, library: Library, holder_id: UUID) -> bool:
    if await work.first(select(Project.id).filter_by(id=holder_id, library_id=library.id)):
        return True
    await access.to_read(work, Collection, holder_id, library_id=library.id)
    return False


def _checked(before: Reference, details: Mapping[str, Any]) -> Reference:
    values = before.as_json() | dict(details)
    values["title"] = required_line(values["title"], field="title", limit=2000)
    if details.get("doi", "").strip() and not doi_in(details["doi"]):
        raise Invalid("This isn't a DOI. One looks like 10.1000/xyz123.", field="doi")
    if details.get("arxiv_id", "").strip() and not arxiv_id_in(details["arxiv_id"]):
        raise Invalid("This isn't an arXiv id. One looks like 2101.01234.", field="arxivId")
    if "authors" in details:
        values["authors"] = [Name.read(each[:500]) for each in details["authors"] if each.strip()]
    return parsed(_REFERENCE, values, field="details")
