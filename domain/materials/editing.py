from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.materials import access
from domain.materials.entities import Edition, EditionHold, Material
from domain.runs.entities import Run


async def update(work: UnitOfWork, material_id: UUID, *, title: str | None, is_authors_only: bool | None) -> Material:
    material = await access.material_to_edit(work, material_id)
    if title is not None:
        material.title = required_line(title, field="title")
    if is_authors_only is not None:
        material.is_authors_only = is_authors_only
    work.changed(material.corpus_id)
    return material


async def hold(work: UnitOfWork, edition_ids: Sequence[UUID], holder_id: UUID) -> None:
    """Publishing calls this with the editions that the publication cites."""
    for edition_id in edition_ids:
        edition = await access.edition_to_read(work, edition_id)
        row = EditionHold(organization_id=edition.organization_id, edition_id=edition.id, holder_id=holder_id)
        await work.execute(insert(EditionHold).values(row.model_dump()).on_conflict_do_nothing())


async def delete(work: UnitOfWork, material_id: UUID, *, purge: bool = False) -> Material:
    """A material that a publication cites leaves lists and search but still opens from its citations, until purged."""
    material = await access.material_to_edit(work, material_id)
    work.changed(material.corpus_id, material.run_id)
    holds = select(EditionHold.id).join(Edition).where(Edition.material_id == material.id)
    if not purge and await work.all(holds.limit(1)):
        await delete_runs(work, col(Material.id) == material.id)
        material.archived_at = material.archived_at or now()
    else:
        await delete_where(work, col(Material.id) == material.id)
    return material


async def delete_where(work: UnitOfWork, chosen: sa.ColumnElement[bool]) -> None:
    """The caller has checked access."""
    await delete_runs(work, chosen)
    await delete_editions(work, col(Edition.material_id).in_(select(Material.id).where(chosen)))
    await work.execute(sa.delete(Material).where(chosen))


async def delete_runs(work: UnitOfWork, chosen: sa.ColumnElement[bool]) -> None:
    """Before anything else: a worker locks its run first, and taking the same order avoids deadlock."""
    editions = select(sa.cast(Edition.id, sa.String)).join(Material, col(Material.id) == Edition.material_id)
    is_follow_up = col(Run.corpus_id).in_(select(Material.corpus_id).where(chosen)) & (
        col(Run.arguments)["edition_id"].as_string().in_(editions.where(chosen))
    )
    await work.execute(sa.delete(Run).where(col(Run.id).in_(select(Material.run_id).where(chosen))))
    await work.execute(sa.delete(Run).where(is_follow_up))


async def delete_editions(work: UnitOfWork, chosen: sa.ColumnElement[bool]) -> None:
    """An edition goes with its file, and so do its blocks, pictures, chunks, citations and the claims on those."""
    await work.execute(sa.delete(File).where(col(File.id).in_(select(Edition.file_id).where(chosen))))
