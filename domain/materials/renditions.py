"""What the viewer shows of an edition, besides its text."""

from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.materials import access
from domain.materials.entities import Picture


async def view_of(work: UnitOfWork, edition_id: UUID) -> tuple[File, str]:
    """A PDF or a recording that browsers can show, and its media type. It is the original where that will do."""
    edition = await access.edition_to_read(work, edition_id)
    file = await work.first(select(File).where(File.id == (edition.view_id or edition.file_id)))
    if file is None or edition.view_type is None:
        raise no_such_part()
    return file, edition.view_type


async def pictures_of(work: UnitOfWork, edition_id: UUID, wanted: Slice) -> Page[Picture]:
    await access.edition_to_read(work, edition_id)
    return await paginate(work, select(Picture).where(Picture.edition_id == edition_id), wanted, by=["number"])


async def picture_of(work: UnitOfWork, edition_id: UUID, number: int) -> File:
    await access.edition_to_read(work, edition_id)
    pictured = select(File).join(Picture, col(Picture.file_id) == File.id).where(Picture.edition_id == edition_id)
    file = await work.first(pictured.where(Picture.number == min(number, 2**31 - 1)))
    if file is None:
        raise no_such_part()
    return file


def no_such_part() -> NotFound:
    return NotFound("This material has no such part.")
