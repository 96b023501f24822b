"""A library's papers as a file, and a collection's texts as a new course."""

import asyncio
from collections import defaultdict
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.courses.rules import Rules
from domain.files.keeping import copy_of
from domain.ingestion.adding import add_held_file
from domain.library import access, collections, papers
from domain.library.entities import Collection, Note
from domain.materials.access import current_editions, file_of
from domain.materials.entities import Material
from domain.references import files
from domain.references.record import Entry, Remark

MOST_SEEDS = 200


async def as_file(work: UnitOfWork, selection: papers.Selection, kind: files.FileFormat) -> str:
    chosen = await papers.chosen(work, selection)
    ids = [each.id for each in chosen]
    tree, filed = await collections.tree_of(work, selection.library_id), await collections.of_papers(work, ids)
    notes = defaultdict(list)
    for note in await work.all(select(Note).where(among(Note.paper_id, ids)).order_by(col(Note.created_at))):
        notes[note.paper_id].append(Remark(markdown=note.markdown, quote=note.quote))
    await work.commit()
    entries = (
        Entry(
            reference=each.reference,
            tags=each.tags,
            status=each.status,
            collections=sorted(map(tree.path, filed[each.id])),
            notes=notes[each.id],
        )
        for each in chosen
    )
    return await asyncio.to_thread(files.write, kind, entries)


async def seed_course(work: UnitOfWork, collection_id: UUID, organization_id: UUID) -> Course:
    """The course has its own hold on each file, so it outlives the library."""
    collection = await access.to_read(work, Collection, collection_id)
    editions = await current_editions(work, await collections.material_ids(work, collection.library_id, collection.id))
    if not 0 < len(editions) <= MOST_SEEDS:
        raise Invalid(
            "A course is made from 1 to {limit} papers whose texts have been read. This collection has {count}.",
            limit=MOST_SEEDS,
            count=len(editions),
        )
    course = await catalogue.create(work, organization_id, Rules(title=collection.title))
    for source in await work.all(
        select(Material).where(among(Material.id, editions)).order_by(col(Material.created_at))
    ):
        file = await work.add(copy_of(await file_of(work, editions[source.id]), organization_id))
        await add_held_file(
            work, Material(organization_id=organization_id, corpus_id=course.id, title=source.title), file
        )
    return course
