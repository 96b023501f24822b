from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.citations.entities import Citation
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.materials import access, excerpts
from domain.materials.entities import Edition


@dataclass(frozen=True)
class Quote:
    """Words said to stand at a place in an edition. `cite` finds out whether they do."""

    edition_id: UUID
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


async def cite(work: UnitOfWork, quote: Quote) -> Citation:
    edition = await access.edition_to_read(work, quote.edition_id)
    source = await excerpts.excerpt(work, edition.id, quote.start, quote.end)
    if source.text != quote.text:
        raise Invalid("That passage isn't in this material.", field="quote")
    place: dict[str, Any] = {"edition_id": edition.id, "start_offset": quote.start, "end_offset": quote.end}
    citation = Citation(
        organization_id=edition.organization_id,
        quote=source.text,
        page=source.page,
        boxes=[*source.boxes],
        start_seconds=source.start_seconds,
        end_seconds=source.end_seconds,
        **place,
    )
    await work.execute(insert(Citation).values(citation.model_dump()).on_conflict_do_nothing())
    return (await work.session.exec(select(Citation).filter_by(**place))).one()


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Citation]:
    """A citation is visible exactly when its material is."""
    readable = access.visible_editions(work.principal).where(Edition.id == Citation.edition_id).exists()
    return {row.id: row for row in await work.all(select(Citation).where(col(Citation.id).in_(ids), readable))}
