"""More time, more attempts or a later closing, for one student or all, in one quiz or all."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from sqlmodel import col, select

from domain.attempts import access, log
from domain.attempts.entities import Accommodation, Attempt, Event, Tally
from domain.attempts.terms import GRACE, terms_of
from domain.blocks.kinds import BlockKind
from domain.core.errors import Invalid, NotFound
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.curriculum import draft
from domain.items.quiz import QUIZ, check_year
from domain.learning import enrolments

MAX_ROWS = 5000
LIMITS = {"extraPercent": 400, "extraMinutes": 10_000, "extraAttempts": 100}


async def of_course(work: UnitOfWork, course_id: UUID) -> Sequence[Accommodation]:
    """The caller has checked access."""
    return await work.all(select(Accommodation).filter_by(course_id=course_id).order_by(col(Accommodation.created_at)))


async def listed(work: UnitOfWork, course_id: UUID) -> Sequence[Accommodation]:
    await corpora.corpus_to_edit(work, course_id)
    return await of_course(work, course_id)


async def grant(
    work: UnitOfWork,
    course_id: UUID,
    enrolment_id: UUID | None,
    block_id: UUID | None,
    extras: tuple[int, int, int],
    closes_at: datetime | None,
) -> Accommodation:
    """`extras` are in the order of LIMITS. It replaces the one for the same student and quiz."""
    course = await catalogue.course_to_edit(work, course_id)
    if enrolment_id and (await enrolments.to_manage(work, enrolment_id)).course_id != course_id:
        raise NotFound("This student isn't in the course, or you don't have access to it.")
    for (name, limit), value in zip(LIMITS.items(), extras, strict=True):
        if not 0 <= value <= limit:
            raise Invalid("Give a number from 0 to {limit}.", field=name, limit=limit)
    check_year(closes_at, field="closesAt")
    if not (any(extras) or closes_at) or (closes_at and not block_id):
        raise Invalid("Give extra time or attempts, or a later closing time for one quiz.")
    granted = list(await of_course(work, course_id))
    row = next((each for each in granted if (each.enrolment_id, each.block_id) == (enrolment_id, block_id)), None)
    if row is None:
        draft.check_room(len(granted) + 1, MAX_ROWS)
        place = {"organization_id": course.organization_id, "course_id": course_id}
        granted.append(
            row := Accommodation.model_validate(place | {"enrolment_id": enrolment_id, "block_id": block_id})
        )
    (row.extra_percent, row.extra_minutes, row.extra_attempts), row.closes_at = extras, closes_at
    await work.add(row)
    await _extend_running(work, course_id, course.time_zone, granted)
    return row


async def withdraw(work: UnitOfWork, accommodation_id: UUID) -> Accommodation:
    """An attempt that is under way keeps its time."""
    own = select(Accommodation).where(col(Accommodation.course_id).in_(corpora.editable_ids(work.principal)))
    if (row := await work.first(own.filter_by(id=accommodation_id))) is None:
        raise NotFound("This has just been deleted, or you no longer have access to it.")
    await work.session.delete(row)
    return row


async def _extend_running(work: UnitOfWork, course_id: UUID, zone: str, granted: Sequence[Accommodation]) -> None:
    running = access.records().where(Attempt.course_id == course_id, col(Tally.finished_at).is_(None))
    timed = running.where(Attempt.kind == BlockKind.QUIZ, col(Tally.deadline) > now() - GRACE).order_by(
        col(Attempt.enrolment_id)
    )
    for attempt, tally, _ in await access.fetch(work, timed):
        terms = terms_of(QUIZ.validate_python(attempt.rules), attempt.block_id, zone, granted, attempt.enrolment_id)
        if (deadline := terms.deadline(attempt.created_at)) and tally.deadline and deadline > tally.deadline:
            record = await access.lock(work, attempt.id)
            if record.tally.finished_at is None:
                record.tally.deadline = deadline
                await log.append(work, record, Event.TIMED, deadline=deadline.isoformat())
