"""What decks, notes and rounds share: who sees them, and how their runs begin."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.ai import routing
from domain.ai.metering import Meter
from domain.attempts import lockdown
from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course, TutorMode
from domain.generation import sections
from domain.generation.author import Author
from domain.generation.sections import Source
from domain.materials import access as materials
from domain.notebooks import shelf
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease
from domain.study.entities import Aid

QUEUE = "study"

Row = TypeVar("Row", bound=Aid)


def is_own(kind: Any, principal: Principal) -> sa.ColumnElement[bool]:
    """A student who leaves a course no longer sees what they made of it."""
    is_readable = col(kind.corpus_id).in_(corpora.readable_ids(principal))
    return (col(kind.organization_id) == principal.workspace_id) & is_readable


def visible(kind: type[Row], principal: Principal) -> SelectOfScalar[Row]:
    return select(kind).where(is_own(kind, principal))


async def get(work: UnitOfWork, kind: type[Row], row_id: UUID, *, lock: bool = False) -> Row:
    own = visible(kind, work.principal).where(kind.id == row_id).execution_options(populate_existing=True)
    if row := await work.first(own.with_for_update(key_share=True) if lock else own):
        return row
    raise missing()


async def in_corpus(work: UnitOfWork, kind: type[Row], corpus_id: UUID, wanted: Slice) -> Page[Row]:
    await corpora.corpus_to_read(work, corpus_id)
    return await paginate(work, visible(kind, work.principal).filter_by(corpus_id=corpus_id), wanted, descending=True)


async def delete(work: UnitOfWork, kind: type[Row], row_id: UUID) -> Row:
    row = await get(work, kind, row_id)
    await work.execute(sa.delete(Run).where(col(Run.id) == row.run_id))
    await work.session.delete(row)
    return row


def missing() -> NotFound:
    return NotFound("This doesn't exist, or it isn't yours.")


async def title_of(work: UnitOfWork, corpus_id: UUID, material_id: UUID | None) -> str:
    await corpora.corpus_to_read(work, corpus_id)
    if material_id is None:
        return (await shelf.titles(work, [corpus_id]))[corpus_id][0]
    material = await materials.material_to_read(work, material_id)
    if material.corpus_id != corpus_id:
        raise missing()
    return material.title


async def begin(work: UnitOfWork, row: Row, kind: requests.RunKind, **arguments: Any) -> Row:
    """Its run is in the workspace too, so that a course's authors don't see who studies what."""
    if exams := await lockdown.exams_under_way(work):
        raise Conflict("Submit “{title}” first.", title=exams[0].attempt.rules["title"])
    is_any_ready = await work.first(sections.teachable(work, row.corpus_id).limit(1))
    if not (is_any_ready or await materials.is_any_being_read(work, row.corpus_id)):
        raise nothing_to_study()
    run = await requests.start(work, kind, row.organization_id, id=str(row.id), about=str(row.corpus_id), **arguments)
    row.run_id = run.id
    return await work.add(row)


def nothing_to_study() -> Invalid:
    return Invalid("There is nothing to study here yet. Add a material first.")


async def sources_for(lease: Lease, work: UnitOfWork, corpus_id: UUID, material_id: UUID | None) -> Sequence[Source]:
    await lease.report(0, "READING")
    found = await sections.sources_of(work, corpus_id, material_id)
    if not found and await materials.is_any_being_read(work, corpus_id):
        await lease.wait_for_others()
    if not any(each.sections for each in found):
        raise nothing_to_study()
    return found


async def author_for(work: UnitOfWork, corpus_id: UUID, *, answers_questions: bool = False) -> Author:
    """Under the policy of the corpus's organisation. In a Socratic course, no model answers what a student types."""
    organization_id = (await corpora.corpus_to_read(work, corpus_id)).organization_id
    course = await work.session.get(Course, corpus_id)
    is_held_back = answers_questions and course and course.tutor_mode is TutorMode.SOCRATIC
    return Author(
        Meter(work, organization_id, "study"), [] if is_held_back else await routing.route_for(work, organization_id)
    )
