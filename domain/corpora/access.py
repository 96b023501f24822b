"""Members read a corpus and its authors change it. An organisation's admins count as authors, unless it is private."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, NotFound
from domain.core.principal import Principal
from domain.core.work import UnitOfWork
from domain.corpora.entities import Corpus, CorpusMember, CorpusRole


def readable_ids(principal: Principal) -> SelectOfScalar[UUID]:
    return select(Corpus.id).where(_grants(principal, list(CorpusRole))).correlate(None)


def editable_ids(principal: Principal) -> SelectOfScalar[UUID]:
    return select(Corpus.id).where(_grants(principal, [CorpusRole.AUTHOR])).correlate(None)


async def corpus_to_read(work: UnitOfWork, corpus_id: UUID) -> Corpus:
    corpus = await work.first(select(Corpus).where(Corpus.id == corpus_id, _grants(work.principal, list(CorpusRole))))
    if corpus is None:
        raise missing()
    return corpus


async def corpus_to_edit(work: UnitOfWork, corpus_id: UUID) -> Corpus:
    corpus = await corpus_to_read(work, corpus_id)
    if not await editable_among(work, [corpus_id]):
        raise Forbidden("Only the authors of this course can do that.")
    return corpus


async def editable_among(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, bool]:
    return dict.fromkeys(await work.all(editable_ids(work.principal).where(col(Corpus.id).in_(ids))), True)


async def admit(
    work: UnitOfWork, corpus_id: UUID, organization_id: UUID, role: CorpusRole, *, until: datetime | None = None
) -> None:
    """Make the caller a member, or promote them to author. The calling feature has decided that they may be."""
    member = CorpusMember(
        organization_id=organization_id, corpus_id=corpus_id, user_id=work.principal.user_id, role=role, ends_at=until
    )
    joining = insert(CorpusMember).values(member.model_dump())
    changes = {"role": role, "ends_at": None} if role is CorpusRole.AUTHOR else {"ends_at": until}
    may_change = None if role is CorpusRole.AUTHOR else col(CorpusMember.ends_at).is_not(None)
    await work.execute(
        joining.on_conflict_do_update(index_elements=["corpus_id", "user_id"], set_=changes, where=may_change)
    )


def missing() -> NotFound:
    return NotFound("This course doesn't exist, or you don't have access to it.")


def _grants(principal: Principal, roles: list[CorpusRole]) -> sa.ColumnElement[bool]:
    is_member = sa.exists().where(
        col(CorpusMember.corpus_id) == Corpus.id,
        col(CorpusMember.user_id) == principal.user_id,
        col(CorpusMember.role).in_(roles),
        col(CorpusMember.ends_at).is_(None) | (col(CorpusMember.ends_at) > sa.func.now()),
    )
    organization = col(Corpus.organization_id)
    is_admin = organization.in_(principal.administers) & ~col(Corpus.is_private)
    return organization.in_(principal.roles) & (is_admin | is_member)
