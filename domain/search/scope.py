"""The editions that one search covers: those that the caller may read, less what a filter leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from sqlmodel import col

from domain.core.errors import Unavailable
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.materials.access import searchable
from domain.materials.entities import Edition
from domain.materials.kinds import Format


@dataclass(frozen=True)
class Filter:
    material_ids: Sequence[UUID] | None = None
    formats: Sequence[Format] | None = None
    languages: Sequence[str] | None = None


class Shelved(NamedTuple):
    edition_id: UUID
    language: str | None
    chunk_count: int
    term_count: int


@dataclass(frozen=True)
class Scope:
    organization_id: UUID
    editions: Sequence[Shelved]
    faults: list[Unavailable] = field(default_factory=list)  # what searches of it had to do without

    @property
    def edition_ids(self) -> list[UUID]:
        return [each.edition_id for each in self.editions]

    @property
    def chunk_count(self) -> int:
        return sum(each.chunk_count for each in self.editions)

    @property
    def languages(self) -> dict[UUID, str | None]:
        return {each.edition_id: each.language for each in self.editions}


async def scope_of(work: UnitOfWork, corpus_id: UUID, wanted: Filter | None = None) -> Scope:
    corpus, wanted = await corpus_to_read(work, corpus_id), wanted or Filter()
    editions = searchable(work.principal, corpus_id).where(Edition.chunk_count > 0).order_by(col(Edition.id))
    for column, values in (
        (Edition.material_id, wanted.material_ids),
        (Edition.format, wanted.formats),
        (Edition.language, wanted.languages),
    ):
        if values is not None:
            editions = editions.where(col(column).in_(values))
    columns = col(Edition.id), col(Edition.language), col(Edition.chunk_count), col(Edition.term_count)
    rows = await work.execute(editions.with_only_columns(*columns))
    return Scope(corpus.organization_id, [Shelved(*row) for row in rows])
