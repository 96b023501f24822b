"""Freezing a version of a course as its next publication."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy.dialects.postgresql import distinct_on
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.courses.catalogue import course_to_edit
from domain.curriculum import contents, draft, quizzes, scenes
from domain.curriculum.contents import Version
from domain.curriculum.entities import DRAFT, Block, Lesson, Module, Publication
from domain.materials import editing

MAX_NOTE = 1000


@dataclass(frozen=True)
class Warnings:
    """What an author should know before publishing."""

    stale_blocks: int
    unverified_blocks: int
    blocks_citing_hidden_materials: int
    empty_lessons: int
    questions_given_away: int
    troubles: Sequence[quizzes.Trouble]


async def publish(work: UnitOfWork, source: Version, *, note: str | None, is_pilot: bool) -> Publication:
    course = await draft.lock(work, source.course_id)
    earlier = None if source.number == DRAFT else await numbered(work, source)
    tree, blocks = await contents.tree(work, source), await contents.blocks(work, source)
    if not tree.lessons:
        raise Invalid("Add a lesson before you publish.")
    last = await newest(work, course.id)
    publication = Publication(
        organization_id=course.organization_id,
        course_id=course.id,
        number=last.number + 1 if last else 1,
        note=optional_text(note, field="note", limit=MAX_NOTE),
        is_pilot=is_pilot,
        repeats=earlier.number if earlier else None,
        draft_revision=earlier.draft_revision if earlier else course.draft_revision,
        published_by=work.principal.user_id,
    )
    stamp: dict[str, Any] = {"version": publication.number}
    kept = [each for row in tree.lessons for each in blocks[row.id]]
    await scenes.check_proven(() if earlier else (each.block for each in kept))
    asked = quizzes.quizzes_among(each.block for each in kept)
    drawn_from = await quizzes.check_dealable(work, course.id, publication.draft_revision, asked)
    await work.insert([Module(**row.model_dump() | stamp) for row in tree.modules])
    await work.insert([Lesson(**row.model_dump() | stamp) for row in tree.lessons])
    await work.insert([Block(**each.block.model_dump() | stamp).holding(each.document) for each in kept])
    cited = {each.shown(source).edition_id for each in kept for source in each.sources}
    await editing.hold(work, list(cited | drawn_from), publication.id)
    return await work.add(publication)


async def warnings(work: UnitOfWork, course_id: UUID) -> Warnings:
    course = await course_to_edit(work, course_id)
    tree, blocks = await contents.tree(work, Version(course_id)), await contents.blocks(work, Version(course_id))
    kept = [each for lesson in tree.lessons for each in blocks[lesson.id]]
    troubles, given_away = await quizzes.review(work, course_id, course.draft_revision, (each.block for each in kept))
    return Warnings(
        stale_blocks=sum(each.is_stale for each in kept),
        unverified_blocks=sum(each.block.is_unverified for each in kept),
        blocks_citing_hidden_materials=sum(any(s.material.is_authors_only for s in each.sources) for each in kept),
        empty_lessons=sum(not blocks[lesson.id] for lesson in tree.lessons),
        questions_given_away=given_away,
        troubles=troubles,
    )


async def history(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[Publication]:
    await corpus_to_edit(work, course_id)
    return await paginate(work, _of(course_id), wanted, by=["number"], descending=True)


async def numbered(work: UnitOfWork, version: Version) -> Publication:
    """The caller has checked access, here and below."""
    publication = await work.first(_of(version.course_id).where(Publication.number == version.number))
    if publication is None:
        raise NotFound("The course has no version with this number.", field="number")
    return publication


async def newest(work: UnitOfWork, course_id: UUID, *, counts_pilots: bool = True) -> Publication | None:
    chosen = _of(course_id) if counts_pilots else _of(course_id).where(~col(Publication.is_pilot))
    return await work.first(chosen.order_by(col(Publication.number).desc()).limit(1))


async def newest_by_course(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, Publication]:
    course = col(Publication.course_id)
    chosen = select(Publication).where(course.in_(course_ids)).ext(distinct_on(course))
    return {row.course_id: row for row in await work.all(chosen.order_by(course, col(Publication.number).desc()))}


async def version_to_review(work: UnitOfWork, course_id: UUID, number: int | None) -> Version:
    """For authors: a publication, or with no number, the draft."""
    await corpus_to_edit(work, course_id)
    return Version(course_id, DRAFT if number is None else (await numbered(work, Version(course_id, number))).number)


def _of(course_id: UUID) -> SelectOfScalar[Publication]:
    return select(Publication).where(Publication.course_id == course_id)
