"""A course's authors. Being one grants nothing in the organisation's other courses."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Conflict, Forbidden, NotFound
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.corpora.entities import CorpusMember, CorpusRole
from domain.identity.entities import User


async def of_course(work: UnitOfWork, course_id: UUID) -> Sequence[User]:
    await corpus_to_edit(work, course_id)
    members = select(User).join(CorpusMember).filter_by(corpus_id=course_id, role=CorpusRole.AUTHOR)
    return await work.all(members.order_by(col(CorpusMember.created_at)))


async def remove(work: UnitOfWork, course_id: UUID, user_id: UUID) -> User:
    authors = {each.id: each for each in await of_course(work, course_id)}
    if user_id not in authors:
        raise NotFound("This person isn't an author of the course.")
    if len(authors) == 1:
        raise Conflict("A course needs at least one author.")
    if user_id != work.principal.user_id:
        await check_owner(work, course_id)
    await work.execute(sa.delete(CorpusMember).filter_by(corpus_id=course_id, user_id=user_id))
    work.changed(course_id)
    return authors[user_id]


async def check_owner(work: UnitOfWork, course_id: UUID) -> None:
    """Its longest-serving author owns a course, as do its organisation's admins."""
    corpus, first = await corpus_to_edit(work, course_id), [each.id for each in await of_course(work, course_id)][:1]
    if corpus.organization_id not in work.principal.administers and first != [work.principal.user_id]:
        raise Forbidden("Only the course's first author, or an admin of its organisation, can do that.")
