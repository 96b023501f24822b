"""The table of papers: its filters, orders and search, and the tags and authors to filter by."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.paging import Page, Slice, check_page_size, paginate
from domain.core.text import optional_text, storable
from domain.core.work import UnitOfWork
from domain.library import access, collections
from domain.library.entities import Paper, ProjectLink
from domain.references.markup import folded
from domain.references.record import ItemKind, ReadingStatus

LONGEST_SEARCH = 300


class Order(StrEnum):
    ADDED = "ADDED"
    TITLE = "TITLE"
    AUTHOR = "AUTHOR"
    YEAR = "YEAR"


@dataclass(frozen=True)
class Filter:
    search: str | None = None
    collection_id: UUID | None = None
    project_id: UUID | None = None
    tag: str | None = None
    author: str | None = None
    status: ReadingStatus | None = None
    kind: ItemKind | None = None
    year_from: int | None = None
    year_to: int | None = None


class Facet(NamedTuple):
    key: str
    name: str
    papers: int


async def matching(work: UnitOfWork, library_id: UUID, wanted: Filter) -> SelectOfScalar[Paper]:
    await access.library_to_read(work, library_id)
    rows = select(Paper).filter_by(library_id=library_id)
    rows = rows.filter_by(**{name: value for name in ("status", "kind") if (value := getattr(wanted, name))})
    for word in folded(optional_text(wanted.search, field="search", limit=LONGEST_SEARCH) or "").split():
        rows = rows.where(has_word(word) | sa.cast(Paper.tags, sa.Text).icontains(word))
    if wanted.collection_id:
        rows = rows.where(col(Paper.id).in_(await collections.paper_ids(work, library_id, wanted.collection_id)))
    if wanted.project_id:
        rows = rows.where(col(Paper.id).in_(select(ProjectLink.paper_id).filter_by(project_id=wanted.project_id)))
    for column, key in ((Paper.tags, wanted.tag), (Paper.people, wanted.author)):
        if key:
            rows = rows.where(col(column).has_key(storable(key)))  # type: ignore[attr-defined]
    if wanted.year_from or wanted.year_to:
        rows = rows.where(col(Paper.by_year).between(wanted.year_from or 1, wanted.year_to or 9999))
    return rows


async def page(work: UnitOfWork, library_id: UUID, wanted: Filter, order: Order, part: Slice) -> Page[Paper]:
    by = ["number"] if order is Order.ADDED else [f"by_{order.lower()}", "number"]
    rows = await matching(work, library_id, wanted)
    if wanted == Filter():
        # Until Postgres has counted a fresh import, it takes the library for a few rows, and sorts them all.
        await work.execute(sa.text("SET LOCAL enable_sort = off"))
    return await paginate(work, rows, part, by=by, descending=order in (Order.ADDED, Order.YEAR))


async def count(work: UnitOfWork, library_id: UUID, wanted: Filter) -> int:
    rows = await matching(work, library_id, wanted)
    return int((await work.execute(rows.with_only_columns(sa.func.count(col(Paper.id))))).scalar_one())


async def tags(work: UnitOfWork, library_id: UUID, search: str | None, most: int) -> Sequence[Facet]:
    each = sa.func.jsonb_array_elements_text(Paper.tags).table_valued("value")
    return await _facets(work, library_id, each.c.value, each.c.value, search, most)


async def authors(work: UnitOfWork, library_id: UUID, search: str | None, most: int) -> Sequence[Facet]:
    each = sa.func.jsonb_each_text(Paper.people).table_valued("key", "value")
    return await _facets(work, library_id, each.c.key, each.c.value, search, most)


def has_word(beginning: str) -> sa.ColumnElement[bool]:
    """Scripts from the CJK blocks on leave no spaces between words."""
    return col(Paper.words).contains(beginning if beginning[0] >= "\u2e80" else f" {beginning}")


async def _facets(
    work: UnitOfWork,
    library_id: UUID,
    key: Any,
    name: Any,
    search: str | None,
    most: int,
) -> Sequence[Facet]:
    await access.library_to_read(work, library_id)
    check_page_size(most)
    rows = sa.select(key, sa.func.max(name), sa.func.count()).select_from(Paper).join(key.table, sa.true())
    rows = rows.where(col(Paper.library_id) == library_id).group_by(key)
    if typed := optional_text(search, field="search", limit=LONGEST_SEARCH):
        is_like = name.icontains(typed, autoescape=True) | key.contains(folded(typed) or typed, autoescape=True)
        rows = rows.having(sa.func.bool_or(is_like))
    return [Facet(*row) for row in await work.execute(rows.order_by(sa.func.count().desc(), key).limit(most))]
