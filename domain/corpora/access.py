"""Members read a corpus and its authors change it. An organisation's admins count as authors, unless it is private."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Forbidden, NotFound
from domain.core.prepared import CALLER, among_given, given
from domain.core.principal import Principal
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.corpora.entities import Corpus, CorpusMember, CorpusRole


def readable_ids(principal: Principal) -> SelectOfScalar[UUID]:
    return select(Corpus.id).where(_grants(principal, as_author=False)).correlate(None)


def editable_ids(principal: Principal) -> SelectOfScalar[UUID]:
    return select(Corpus.id).where(_grants(principal, as_author=True)).correlate(None)


async def corpus_to_read(work: UnitOfWork, corpus_id: UUID) -> Corpus:
    for corpus in await work.run(_READABLE, id=corpus_id):
        return corpus
    raise missing()


async def corpus_to_edit(work: UnitOfWork, corpus_id: UUID) -> Corpus:
    corpus = await corpus_to_read(work, corpus_id)
    if not await editable_among(work, [corpus_id]):
        raise Forbidden("Only the authors of this course can do that.")
    return corpus


async def editable_among(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, bool]:
    return dict.fromkeys(await work.run(_EDITABLE_AMONG, ids=list(ids)), True)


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


def _grants(principal: Principal, *, as_author: bool) -> sa.ColumnElement[bool]:
    is_member = sa.exists().where(
        col(CorpusMember.corpus_id) == Corpus.id,
        col(CorpusMember.user_id) == principal.user_id,
        *([col(CorpusMember.role) == CorpusRole.AUTHOR] if as_author else []),
        col(CorpusMember.ends_at).is_(None) | (col(CorpusMember.ends_at) > sa.func.now()),
    )
    is_admin = among(Corpus.organization_id, principal.administers) & ~col(Corpus.is_private)
    return among(Corpus.organization_id, principal.roles) & (is_admin | is_member)


_READABLE = select(Corpus).where(Corpus.id == given("id"), _grants(CALLER, as_author=False))
_EDITABLE_AMONG = editable_ids(CALLER).where(among_given(Corpus.id))
