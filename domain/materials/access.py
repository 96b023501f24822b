"""Authors see all of a corpus. Readers see the materials that are ready and not for authors only."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import aliased
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.prepared import CALLER, among_given
from domain.core.principal import Principal
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.files.entities import File
from domain.materials.entities import Edition, Material
from domain.runs.entities import Run


def visible(principal: Principal) -> SelectOfScalar[Material]:
    return select(Material).where(_may_see(principal))


def visible_editions(principal: Principal) -> SelectOfScalar[Edition]:
    return select(Edition).join(Material, col(Material.id) == Edition.material_id).where(_may_see(principal))


async def material_to_read(work: UnitOfWork, material_id: UUID) -> Material:
    material = await work.first(visible(work.principal).where(Material.id == material_id))
    if material is None:
        raise _missing()
    return material


async def material_to_edit(work: UnitOfWork, material_id: UUID) -> Material:
    material = await material_to_read(work, material_id)
    await corpora.corpus_to_edit(work, material.corpus_id)
    return material


async def edition_to_read(work: UnitOfWork, edition_id: UUID) -> Edition:
    edition = await work.first(visible_editions(work.principal).where(Edition.id == edition_id))
    if edition is None:
        raise _missing()
    return edition


async def file_of(work: UnitOfWork, edition: Edition) -> File:
    return (await work.session.exec(select(File).where(File.id == edition.file_id))).one()


async def in_corpus(work: UnitOfWork, corpus_id: UUID, wanted: Slice) -> Page[Material]:
    await corpora.corpus_to_read(work, corpus_id)
    return await paginate(work, visible(work.principal).where(_is_in([corpus_id])), wanted, descending=True)


async def is_any_being_read(work: UnitOfWork, corpus_id: UUID) -> bool:
    """The caller has checked access."""
    unfinished = select(Material.id).join(Run, col(Run.id) == Material.run_id).where(col(Run.finished_at).is_(None))
    return await work.first(unfinished.where(_is_in([corpus_id])).limit(1)) is not None


def searchable(principal: Principal, corpus_id: UUID) -> SelectOfScalar[Edition]:
    return visible_editions(principal).where(_is_in([corpus_id]), col(Edition.is_current))


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Material]:
    return {row.id: row for row in await work.all(visible(work.principal).where(col(Material.id).in_(ids)))}


async def by_edition(work: UnitOfWork, edition_ids: Sequence[UUID]) -> dict[UUID, Material]:
    return dict(await work.run_rows(_BY_EDITION, ids=list(edition_ids)))


async def current_editions(work: UnitOfWork, material_ids: Sequence[UUID]) -> dict[UUID, Edition]:
    current = visible_editions(work.principal).where(col(Material.id).in_(material_ids), col(Edition.is_current))
    return {row.material_id: row for row in await work.all(current)}


async def newest_editions(work: UnitOfWork, material_ids: Sequence[UUID]) -> dict[UUID, Edition]:
    editions = visible_editions(work.principal).where(col(Material.id).in_(material_ids))
    return {row.material_id: row for row in await work.all(editions.order_by(col(Edition.created_at)))}


async def counts_by_corpus(work: UnitOfWork, corpus_ids: Sequence[UUID]) -> dict[UUID, int]:
    return dict(await work.run_rows(_COUNTS, ids=list(corpus_ids)))


def _is_in(corpus_ids: Sequence[UUID]) -> sa.ColumnElement[bool]:
    return col(Material.corpus_id).in_(corpus_ids) & col(Material.archived_at).is_(None)


def _may_see(principal: Principal) -> sa.ColumnElement[bool]:
    edition = aliased(Edition)
    is_ready = sa.exists().where(col(edition.material_id) == Material.id, col(edition.is_current)).correlate(Material)
    corpus = col(Material.corpus_id)
    is_for_readers = corpus.in_(corpora.readable_ids(principal)) & ~col(Material.is_authors_only) & is_ready
    return corpus.in_(corpora.editable_ids(principal)) | is_for_readers


def _missing() -> NotFound:
    return NotFound("This material doesn't exist, or you don't have access to it.")


_BY_EDITION = (
    select(Edition.id, Material)
    .join(Material, col(Material.id) == Edition.material_id)
    .where(among_given(Edition.id), _may_see(CALLER))
)
_COUNTS = (
    select(Material.corpus_id, sa.func.count())
    .where(_may_see(CALLER), among_given(Material.corpus_id), col(Material.archived_at).is_(None))
    .group_by(col(Material.corpus_id))
)
