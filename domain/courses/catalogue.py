from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal, Role
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import Corpus, CorpusRole
from domain.courses.entities import Course, TutorMode
from domain.identity import organizations
from domain.materials import editing
from domain.materials.entities import Material


def visible(principal: Principal) -> SelectOfScalar[Course]:
    return select(Course).where(col(Course.id).in_(corpora.readable_ids(principal)))


async def course_to_read(work: UnitOfWork, course_id: UUID) -> Course:
    course = await work.first(visible(work.principal).where(Course.id == course_id))
    if course is None:
        raise corpora.missing()
    return course


async def course_to_edit(work: UnitOfWork, course_id: UUID) -> Course:
    await corpora.corpus_to_edit(work, course_id)
    return await course_to_read(work, course_id)


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Course]:
    return await paginate(work, visible(work.principal), wanted, descending=True)


async def create(work: UnitOfWork, organization_id: UUID, title: str) -> Course:
    await organizations.get(work, organization_id, needs=Role.EDUCATOR)
    title = required_line(title, field="title")
    corpus = await work.add(Corpus(organization_id=organization_id))
    await corpora.admit(work, corpus.id, organization_id, CorpusRole.AUTHOR)
    return await work.add(Course(id=corpus.id, organization_id=organization_id, title=title))


async def update(
    work: UnitOfWork,
    course_id: UUID,
    *,
    title: str | None,
    tutor_mode: TutorMode | None,
    allows_general_knowledge: bool | None,
) -> Course:
    course = await course_to_edit(work, course_id)
    if title is not None:
        course.title = required_line(title, field="title")
    if tutor_mode is not None:
        course.tutor_mode = tutor_mode
    if allows_general_knowledge is not None:
        course.allows_general_knowledge = allows_general_knowledge
    return course


async def delete(work: UnitOfWork, course_id: UUID) -> Course:
    course = await course_to_edit(work, course_id)
    await editing.delete_where(work, col(Material.corpus_id) == course.id)
    await work.execute(sa.delete(Corpus).where(col(Corpus.id) == course.id))
    work.changed(course.id)
    return course
