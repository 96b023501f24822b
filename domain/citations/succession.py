"""What a new edition does to the citations of earlier ones. They stay as they are, and gain a successor."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from sqlalchemy.orm import aliased
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.citations import matching
from domain.citations.citing import Quote, cite_all
from domain.citations.entities import Citation
from domain.core.prepared import among_given, given
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.materials import access, excerpts
from domain.materials.entities import Edition, Material


@dataclass(frozen=True)
class Source:
    """A citation, and how it stands with its material today."""

    citation: Citation
    successor: Citation | None
    material: Material

    @property
    def is_sound(self) -> bool:
        return not self.citation.is_outdated and self.material.archived_at is None

    @property
    def latest(self) -> Citation:
        """The newest citation of the very same words."""
        return self.successor if self.successor and not self.citation.is_outdated else self.citation


def sound_ids(corpus_id: UUID) -> SelectOfScalar[UUID]:
    """`Source.is_sound`, in SQL."""
    own = select(Citation.id).join(Edition).join(Material).where(Material.corpus_id == corpus_id)
    return own.where(~col(Citation.is_outdated), col(Material.archived_at).is_(None))


_SUCCESSOR = aliased(Citation)
_SOURCES = (
    select(Citation, _SUCCESSOR, Material)
    .join(Edition, col(Edition.id) == Citation.edition_id)
    .join(Material, col(Material.id) == Edition.material_id)
    .outerjoin(_SUCCESSOR, col(_SUCCESSOR.id) == Citation.successor_id)
    .where(among_given(Citation.id), Material.corpus_id == given("corpus_id"))
)


async def sources(work: UnitOfWork, corpus_id: UUID, citation_ids: Iterable[UUID]) -> dict[UUID, Source]:
    """Those that still exist in the corpus. The caller decides who may see which material."""
    return {row[0].id: Source(*row) for row in await work.run_rows(_SOURCES, ids=[*citation_ids], corpus_id=corpus_id)}


async def carry_over(work: UnitOfWork, edition: Edition) -> None:
    """To an edition that is becoming current, from all the others of its material."""
    earlier = select(Citation).join(Edition).where(Edition.material_id == edition.material_id, Edition.id != edition.id)
    await _follow(work, await work.all(earlier.order_by(col(Citation.edition_id))), edition)


async def cite_for_keeps(work: UnitOfWork, quotes: Iterable[Quote]) -> dict[Quote, Citation]:
    """Like `cite_all`, for words that were chosen a while ago: their edition may have been replaced since."""
    cited = await cite_all(work, quotes)
    editions = select(Edition).where(among(Edition.id, {quote.edition_id for quote in cited}))
    locked = editions.with_for_update(read=True).execution_options(populate_existing=True)
    for old in [each for each in await work.all(locked) if not each.is_current]:
        if current := (await access.current_editions(work, [old.material_id])).get(old.material_id):
            await _follow(work, [each for each in cited.values() if each.edition_id == old.id], current)
    return cited


async def _follow(work: UnitOfWork, citations: Sequence[Citation], edition: Edition) -> None:
    if not citations:
        return
    new = await asyncio.to_thread(matching.Text, await excerpts.whole_text(work, edition.id))
    for old_id, group in groupby(citations, lambda citation: citation.edition_id):
        own, old = list(group), await asyncio.to_thread(matching.Text, await excerpts.whole_text(work, old_id))
        spans = [(each.start_offset, each.end_offset) for each in own]
        matches = await asyncio.to_thread(matching.follow, old, new, spans)
        quotes = {each: Quote(edition.id, each.span[0], new.text[slice(*each.span)]) for each in matches if each}
        successors = await cite_all(work, quotes.values())
        for citation, match in zip(own, matches, strict=True):
            citation.successor_id = successors[quotes[match]].id if match else None
            citation.is_outdated = not (match and match.is_same)
