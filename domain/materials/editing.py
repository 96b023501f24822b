from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.materials import access
from domain.materials.entities import Edition, Material
from domain.runs.entities import Run


async def update(work: UnitOfWork, material_id: UUID, *, title: str | None, is_authors_only: bool | None) -> Material:
    material = await access.material_to_edit(work, material_id)
    if title is not None:
        material.title = required_line(title, field="title")
    if is_authors_only is not None:
        material.is_authors_only = is_authors_only
    work.changed(material.corpus_id)
    return material


async def delete(work: UnitOfWork, material_id: UUID) -> Material:
    material = await access.material_to_edit(work, material_id)
    await delete_where(work, col(Material.id) == material.id)
    work.changed(material.corpus_id, material.run_id)
    return material


async def delete_where(work: UnitOfWork, chosen: sa.ColumnElement[bool]) -> None:
    """Editions, blocks, chunks and citations go with their files. The caller has checked access."""
    # Runs go first: a worker locks its run before anything else, and taking the same order avoids deadlock.
    await work.execute(sa.delete(Run).where(col(Run.id).in_(select(Material.run_id).where(chosen))))
    files = select(Edition.file_id).join(Material, col(Material.id) == Edition.material_id).where(chosen)
    await work.execute(sa.delete(File).where(col(File.id).in_(files)))
    await work.execute(sa.delete(Material).where(chosen))
