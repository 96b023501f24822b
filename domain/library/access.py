"""Whatever is in a library is seen by its members, and changed by its authors."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, NotFound
from domain.core.principal import Principal
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.library.entities import InLibrary, Library

Row = TypeVar("Row", bound=InLibrary)


def libraries(principal: Principal) -> SelectOfScalar[Library]:
    return select(Library).where(col(Library.id).in_(corpora.readable_ids(principal)))


def visible(kind: type[Row], principal: Principal) -> SelectOfScalar[Row]:
    return select(kind).where(col(kind.library_id).in_(corpora.readable_ids(principal)))


async def library_to_read(work: UnitOfWork, library_id: UUID) -> Library:
    if library := await work.first(libraries(work.principal).filter_by(id=library_id)):
        return library
    raise NotFound("This library doesn't exist, or it isn't shared with you.")


async def library_to_edit(work: UnitOfWork, library_id: UUID, *, lock: bool = False) -> Library:
    library = await library_to_read(work, library_id)
    if not await corpora.editable_among(work, [library_id]):
        raise Forbidden("You can read this library, but not change it.")
    if lock:
        await work.session.flush()
        await work.session.refresh(library, with_for_update={"key_share": True})
    work.changed(library.id)
    return library


async def to_read(work: UnitOfWork, kind: type[Row], row_id: UUID, *, library_id: UUID | None = None) -> Row:
    row = await work.first(visible(kind, work.principal).filter_by(id=row_id))
    if row is None or library_id not in (None, row.library_id):
        raise missing()
    return row


async def to_edit(work: UnitOfWork, kind: type[Row], row_id: UUID) -> Row:
    """As it stands once the library is locked."""
    await library_to_edit(work, (await to_read(work, kind, row_id)).library_id, lock=True)
    if row := await work.first(select(kind).filter_by(id=row_id).execution_options(populate_existing=True)):
        return row
    raise missing()


async def by_id(work: UnitOfWork, kind: type[Row], ids: Sequence[UUID]) -> dict[UUID, Row]:
    return {row.id: row for row in await work.all(visible(kind, work.principal).where(among(kind.id, ids)))}


def place_of(owner: Library | InLibrary) -> dict[str, Any]:
    library_id = owner.id if isinstance(owner, Library) else owner.library_id
    return {"organization_id": owner.organization_id, "library_id": library_id}


def missing() -> NotFound:
    return NotFound("This isn't in the library, or the library isn't shared with you.")
