from collections.abc import Sequence
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.paging import Page, Slice, paginate
from domain.core.prepared import CALLER, given
from domain.core.principal import Principal, Role
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import Corpus, CorpusRole
from domain.courses import authors
from domain.courses.entities import Course
from domain.courses.rules import Rules
from domain.identity import organizations
from domain.materials import editing
from domain.materials.entities import Material


def visible(principal: Principal) -> SelectOfScalar[Course]:
    return select(Course).where(col(Course.id).in_(corpora.readable_ids(principal)))


_VISIBLE = visible(CALLER)
_READABLE = _VISIBLE.where(Course.id == given("id"))


async def course_to_read(work: UnitOfWork, course_id: UUID) -> Course:
    for course in await work.run(_READABLE, id=course_id):
        return course
    raise corpora.missing()


async def course_to_edit(work: UnitOfWork, course_id: UUID) -> Course:
    await corpora.corpus_to_edit(work, course_id)
    return await course_to_read(work, course_id)


async def mine(work: UnitOfWork, wanted: Slice, organization_id: UUID | None = None) -> Page[Course]:
    own = _VISIBLE.filter_by(organization_id=organization_id) if organization_id else _VISIBLE
    return await paginate(work, own, wanted, descending=True)


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Course]:
    return {row.id: row for row in await work.all(visible(work.principal).where(col(Course.id).in_(ids)))}


async def create(work: UnitOfWork, organization_id: UUID, rules: Rules, *, course_id: UUID | None = None) -> Course:
    await organizations.get(work, organization_id, needs=Role.EDUCATOR)
    course = Course(id=course_id or uuid4(), organization_id=organization_id, title="")
    rules.apply_to(course)
    await work.add(Corpus(id=course.id, organization_id=organization_id))
    await corpora.admit(work, course.id, organization_id, CorpusRole.AUTHOR)
    return await work.add(course)


async def update(work: UnitOfWork, course_id: UUID, rules: Rules) -> Course:
    course = await course_to_edit(work, course_id)
    rules.apply_to(course)
    work.changed(course.id)
    return course


async def delete(work: UnitOfWork, course_id: UUID) -> Course:
    course = await course_to_edit(work, course_id)
    await authors.check_owner(work, course_id)
    await editing.delete_where(work, col(Material.corpus_id) == course.id)
    await work.execute(sa.delete(Corpus).where(col(Corpus.id) == course.id))
    work.changed(course.id)
    return course
