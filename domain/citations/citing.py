from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.citations.entities import Citation
from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.materials import access, excerpts
from domain.materials.entities import Edition

CHARACTERS_AT_A_TIME = 50_000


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
    return (await cite_all(work, [quote]))[quote]


async def cite_all(work: UnitOfWork, quotes: Iterable[Quote]) -> dict[Quote, Citation]:
    cited: dict[Quote, Citation] = {}
    ordered = sorted(set(quotes), key=lambda quote: (quote.edition_id, quote.start))
    for edition_id, own in groupby(ordered, lambda quote: quote.edition_id):
        edition = await access.edition_to_read(work, edition_id)
        for _, near in groupby(own, lambda quote: quote.start // CHARACTERS_AT_A_TIME):
            cited |= await _cite_near(work, edition, list(near))
    return cited


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Citation]:
    """A citation is visible exactly when its material is."""
    readable = access.visible_editions(work.principal).where(Edition.id == Citation.edition_id).exists()
    return {row.id: row for row in await work.all(select(Citation).where(among(Citation.id, ids), readable))}


async def _cite_near(work: UnitOfWork, edition: Edition, quotes: Sequence[Quote]) -> dict[Quote, Citation]:
    blocks = await excerpts.blocks_between(work, edition.id, quotes[0].start, max(quote.end for quote in quotes))
    rows = []
    for quote in quotes:
        first = bisect_right(blocks, quote.start, key=lambda block: block.end_offset)
        touched = blocks[first : bisect_left(blocks, quote.end, key=lambda block: block.start_offset)]
        source = excerpts.cut(touched, quote.start, quote.end) if touched else None
        if source is None or source.text != quote.text or not 0 < len(quote.text) <= excerpts.MAX_EXCERPT:
            raise Invalid("That passage isn't in this material.", field="quote")
        citation = Citation(
            organization_id=edition.organization_id,
            edition_id=edition.id,
            start_offset=quote.start,
            end_offset=quote.end,
            quote=source.text,
            page=source.page,
            boxes=[*source.boxes],
            start_seconds=source.start_seconds,
            end_seconds=source.end_seconds,
        )
        rows.append(citation.model_dump())
    await work.execute(insert(Citation).on_conflict_do_nothing(), rows)
    here = select(Citation).where(Citation.edition_id == edition.id)
    stored = await work.all(here.where(col(Citation.start_offset).in_({quote.start for quote in quotes})))
    by_span = {(row.start_offset, row.end_offset): row for row in stored}
    return {quote: by_span[quote.start, quote.end] for quote in quotes}
