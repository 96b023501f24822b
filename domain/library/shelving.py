"""Putting entries into a library, where each work stands once. Callers have locked the library."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlmodel import col, select

from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.library import access, collections
from domain.library.entities import Filing, Library, Note, Paper, PaperKey, ProjectLink
from domain.materials import editing
from domain.materials.entities import Material
from domain.references.record import Entry, ReadingStatus, Reference, distinct_tags
from domain.references.sameness import is_same, keys_of, merged


class Shelved(NamedTuple):
    paper_id: UUID
    is_new: bool


class Holdings:
    """Papers by their keys."""

    def __init__(self) -> None:
        self._by_key: defaultdict[str, dict[UUID, tuple[Paper, Reference]]] = defaultdict(dict)
        self._gone: set[UUID] = set()

    def note(self, paper: Paper, reference: Reference) -> None:
        for key in keys_of(reference):
            self._by_key[key][paper.id] = paper, reference

    def forget(self, paper: Paper) -> None:
        self._gone.add(paper.id)

    def twins_of(self, reference: Reference) -> list[Paper]:
        near = {key: each for name in keys_of(reference) for key, each in self._by_key[name].items()}
        return [paper for paper, own in near.values() if paper.id not in self._gone and is_same(own, reference)]


async def holdings(work: UnitOfWork, library_id: UUID, references: Sequence[Reference]) -> Holdings:
    keys = sa.literal([key for each in references for key in keys_of(each)], ARRAY(sa.String))
    # Joined, so that each key is looked up in the index even before the table has statistics.
    wanted = sa.func.unnest(keys).table_valued("key").render_derived()
    found = select(PaperKey.paper_id).filter_by(library_id=library_id).where(col(PaperKey.key) == wanted.c.key)
    ids = await work.all(select(sa.func.unnest(sa.func.array(found.scalar_subquery()))).select_from(wanted))
    held = Holdings()
    for paper in await work.all(select(Paper).where(among(Paper.id, ids)).order_by(col(Paper.number))):
        held.note(paper, paper.reference)
    return held


async def shelve(
    work: UnitOfWork, library: Library, entries: Sequence[Entry], collection_id: UUID | None
) -> list[Shelved]:
    held = await holdings(work, library.id, [each.reference for each in entries])
    fresh: dict[UUID, Paper] = {}
    outcomes: list[tuple[Paper, bool]] = []
    bridged: list[tuple[Paper, Paper]] = []
    for entry in entries:
        if twins := held.twins_of(entry.reference):
            paper, reference = twins[0], merged(twins[0].reference, entry.reference)
        else:
            library.papers_added += 1
            paper, reference = (
                Paper(**access.place_of(library), number=library.papers_added, record={}),
                entry.reference,
            )
            fresh[paper.id] = paper
        # One record can show that two papers, one with a DOI and one with an arXiv id, are the same.
        for other in twins[1:]:
            if is_same(other.reference, reference):
                reference = merged(reference, other.reference)
                bridged.append((paper, other))
                held.forget(other)
        paper.describe(reference)
        _take_over(paper, entry.tags, entry.status)
        held.note(paper, reference)
        outcomes.append((paper, not twins))
    library.paper_count += len(fresh)
    await work.insert([*fresh.values()])
    papers = [paper for paper, _ in outcomes]
    await rekey(work, papers)
    await file_under(work, library, papers, entries, collection_id)
    await _add_notes(work, papers, entries)
    ids = [each.id for each in papers]
    for kept, other in bridged:
        await absorb(work, library, *[await work.session.get_one(Paper, each.id) for each in (kept, other)])
        ids = [kept.id if each == other.id else each for each in ids]
    return [Shelved(key, is_new) for key, (_, is_new) in zip(ids, outcomes, strict=True)]


async def rekey(work: UnitOfWork, papers: Sequence[Paper]) -> None:
    distinct = {each.id: each for each in papers}
    await work.execute(sa.delete(PaperKey).where(among(PaperKey.paper_id, distinct)))
    rows = [
        access.place_of(e) | {"paper_id": e.id, "key": key} for e in distinct.values() for key in keys_of(e.reference)
    ]
    if rows:
        await work.execute(sa.insert(PaperKey), rows)


async def absorb(work: UnitOfWork, library: Library, kept: Paper, other: Paper) -> None:
    """The other's notes, collections and projects pass to the one that is kept, and its text if that is fuller."""
    kept.describe(merged(kept.reference, other.reference))
    _take_over(kept, other.tags, other.status)
    await work.execute(sa.update(Note).filter_by(paper_id=other.id).values(paper_id=kept.id))
    for table, holder in ((Filing, "collection_id"), (ProjectLink, "project_id")):
        links = sa.select(getattr(table, holder), sa.literal(kept.id), col(table.organization_id)).filter_by(
            paper_id=other.id
        )
        columns = [holder, "paper_id", "organization_id"]
        await work.execute(insert(table).from_select(columns, links).on_conflict_do_nothing())
    if other.material_id and (kept.material_id is None or other.has_full_text > kept.has_full_text):
        kept.material_id, other.material_id = other.material_id, kept.material_id
        kept.has_full_text = other.has_full_text
    await rekey(work, [kept])
    await discard(work, library, [other])


async def discard(work: UnitOfWork, library: Library, papers: Sequence[Paper]) -> None:
    await editing.delete_where(work, among(Material.id, (each.material_id for each in papers if each.material_id)))
    library.paper_count -= (
        await work.execute(sa.delete(Paper).where(among(Paper.id, (e.id for e in papers))))
    ).rowcount


def _take_over(paper: Paper, tags: Sequence[str], status: ReadingStatus) -> None:
    paper.tags = distinct_tags([*paper.tags, *tags])
    paper.status = max(paper.status, status, key=list(ReadingStatus).index)


async def file_under(
    work: UnitOfWork, library: Library, papers: Sequence[Paper], entries: Sequence[Entry], collection_id: UUID | None
) -> None:
    tree = await collections.tree_of(work, library.id)
    pairs = [(collection_id, each.id) for each in papers if collection_id and collection_id in tree.by_id]
    paths = {tuple(path) for each in entries for path in each.collections}
    places = {path: await collections.at_path(work, library, tree, path) for path in sorted(paths)}
    for paper, entry in zip(papers, entries, strict=True):
        pairs += [(places[tuple(path)], paper.id) for path in entry.collections]
    await collections.file(work, library.organization_id, pairs)


async def _add_notes(work: UnitOfWork, papers: Sequence[Paper], entries: Sequence[Entry]) -> None:
    offered = {(p.id, n.markdown, n.quote): p for p, each in zip(papers, entries, strict=True) for n in each.notes}
    if offered:
        stored = await work.all(select(Note).where(among(Note.paper_id, (each.id for each in papers))))
        known = {(each.paper_id, each.markdown, each.quote) for each in stored}
        await work.insert(
            [
                Note(**access.place_of(paper), paper_id=key, markdown=markdown, quote=quote)
                for (key, markdown, quote), paper in offered.items()
                if (key, markdown, quote) not in known
            ]
        )
