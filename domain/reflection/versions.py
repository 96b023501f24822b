"""A course's protocols. Saving adds a version, and a reflection keeps the one that it began with."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.errors import Conflict
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.reflection import parsing
from domain.reflection.entities import ProtocolVersion
from domain.reflection.protocol import Protocol


async def current(work: UnitOfWork, course: Course) -> ProtocolVersion:
    """The default is copied in as the first, so that a later release cannot change a study midway."""
    newest = select(ProtocolVersion).filter_by(course_id=course.id).order_by(col(ProtocolVersion.number).desc())
    if found := await work.first(newest.limit(1)):
        return found
    await _add(work, course, 1, parsing.DEFAULT_SOURCE, None)
    return (await work.session.exec(newest.limit(1))).one()


async def listed(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[ProtocolVersion]:
    await current(work, await catalogue.course_to_edit(work, course_id))
    return await paginate(
        work, select(ProtocolVersion).filter_by(course_id=course_id), wanted, by=["number"], descending=True
    )


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, ProtocolVersion]:
    """The caller has checked access."""
    return {row.id: row for row in await work.all(select(ProtocolVersion).where(among(ProtocolVersion.id, ids)))}


async def protocol_of(work: UnitOfWork, version_id: UUID) -> Protocol:
    return parsing.parse((await by_id(work, [version_id]))[version_id].source)


async def check(work: UnitOfWork, course_id: UUID, source: str) -> Protocol:
    await catalogue.course_to_edit(work, course_id)
    return await asyncio.to_thread(parsing.parse, _tidied(source))


async def save(work: UnitOfWork, course_id: UUID, source: str, based_on: int | None) -> ProtocolVersion:
    await check(work, course_id, source)
    course = await catalogue.course_to_edit(work, course_id)
    latest = await current(work, course)
    if latest.source == _tidied(source):
        return latest
    is_behind = based_on not in (None, latest.number)
    if is_behind or not await _add(work, course, latest.number + 1, _tidied(source), work.principal.user_id):
        raise Conflict("Someone has saved a newer protocol. Copy your changes, and reload to see theirs.")
    return await current(work, course)


async def _add(work: UnitOfWork, course: Course, number: int, source: str, saved_by: UUID | None) -> bool:
    row = ProtocolVersion(
        organization_id=course.organization_id, course_id=course.id, number=number, source=source, saved_by=saved_by
    )
    adding = insert(ProtocolVersion).values(row.model_dump()).on_conflict_do_nothing()
    return (await work.execute(adding.returning(col(ProtocolVersion.id)))).first() is not None


def _tidied(source: str) -> str:
    """Editors and word processors add these unseen."""
    return source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\u00a0", " ")
