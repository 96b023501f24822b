"""A corpus's digest, put together for one reader."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.digests.entities import EditionDigest
from domain.materials import access
from domain.materials.entities import Edition, Material

MAX_MATERIALS = 200


@dataclass(frozen=True)
class Entry:
    title: str
    digest: EditionDigest


async def page_of(work: UnitOfWork, corpus_id: UUID, wanted: Slice) -> Page[EditionDigest]:
    """In the order in which the materials were added."""
    await corpus_to_read(work, corpus_id)
    editions = access.searchable(work.principal, corpus_id).join(EditionDigest)
    page = await paginate(work, editions, wanted)
    own = select(EditionDigest).where(col(EditionDigest.edition_id).in_([row.id for row in page.rows]))
    digests = {row.edition_id: row for row in await work.all(own)}
    return Page([digests[row.id] for row in page.rows], page.cursors, page.has_next, page.has_previous)


async def entries(work: UnitOfWork, edition_ids: Sequence[UUID]) -> list[Entry]:
    """The caller has checked access."""
    titled = select(Material.title, EditionDigest).select_from(EditionDigest).join(Edition).join(Material)
    own = titled.where(col(Edition.id).in_(edition_ids)).order_by(col(Material.created_at)).limit(MAX_MATERIALS)
    return [Entry(*row) for row in await work.session.exec(own)]


def as_prefix(digest: Sequence[Entry], characters: int) -> dict[str, Any]:
    """The fullest form that fits. It is the same for every question, so a provider can cache it."""
    materials: list[dict[str, Any]] = []
    for sections, terms, sentences in ((60, 12, 5), (20, 8, 2), (8, 5, 1), (0, 4, 0), (0, 0, 0)):
        materials = [
            {
                "title": each.title,
                "sections": [section["text"] for section in each.digest.sections[:sections]],
                "terms": [term["text"] for term in each.digest.terms[:terms]],
                "summary": [sentence["text"] for sentence in each.digest.summary[:sentences]],
            }
            for each in digest
        ]
        materials = [{name: value for name, value in each.items() if value} for each in materials]
        if _size(materials) <= characters:
            break
    while _size(materials) > characters:
        materials.pop()
    return {"course": materials}


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False))
