"""Counts of a course's reflections. They name nobody and quote nothing, so they need no consent."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.conversations.entities import Message
from domain.core.errors import NotFound
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.learning import enrolments
from domain.learning.entities import Enrolment
from domain.reflection import consent, parsing, versions
from domain.reflection.engine import Reason
from domain.reflection.entities import Consent, ProtocolVersion, Reflection, Step
from domain.reflection.protocol import Stage

WEEKS = 12
GIVEN_UP_AFTER = timedelta(days=2)


class StageFigures(NamedTuple):
    stage: Stage
    reached: int
    passed: int
    dropped: int  # left here, and not come back to
    at_limit: int
    mean_turns: float | None  # of those who passed it


class Week(NamedTuple):
    begins_on: date
    started: int
    completed: int


@dataclass(frozen=True)
class Dashboard:
    version: int  # of the protocol, which only `stages` is confined to
    student_count: int
    participant_count: int
    started: int
    completed: int
    consents: Counter[Consent]
    stages: list[StageFigures]
    weeks: list[Week]


async def of_course(work: UnitOfWork, course_id: UUID, number: int | None) -> Dashboard:
    course = await catalogue.course_to_edit(work, course_id)
    version: ProtocolVersion | None = await versions.current(work, course)
    if number is not None:
        version = await work.first(select(ProtocolVersion).filter_by(course_id=course_id, number=number))
    if version is None:
        raise NotFound("The protocol has no such version.")
    students = enrolments.in_course(course_id).with_only_columns(col(Enrolment.user_id))
    theirs = select(Reflection).filter_by(course_id=course_id).where(col(Reflection.user_id).in_(students))
    rows = await work.execute(
        theirs.with_only_columns(col(Reflection.user_id), col(Reflection.created_at), col(Reflection.completed_at))
    )
    sessions, zone = rows.all(), ZoneInfo(course.time_zone)

    today = now().astimezone(zone).date()
    mondays = [today - timedelta(today.weekday() + 7 * back) for back in reversed(range(WEEKS))]
    days = [(each.created_at.astimezone(zone).date(), bool(each.completed_at)) for each in sessions]
    by_week = Counter((day - timedelta(day.weekday()), is_done) for day, is_done in days)
    return Dashboard(
        version=version.number,
        student_count=len((await work.execute(students)).all()),
        participant_count=len({each.user_id for each in sessions}),
        started=len(sessions),
        completed=sum(is_done for _, is_done in days),
        consents=Counter(each.consent for each in (await consent.of_course(work, course_id)).values()),
        stages=await _stages(work, version, theirs.filter_by(protocol_id=version.id)),
        weeks=[Week(each, by_week[each, False] + by_week[each, True], by_week[each, True]) for each in mondays],
    )


async def _stages(work: UnitOfWork, version: ProtocolVersion, chosen: SelectOfScalar[Reflection]) -> list[StageFigures]:
    has_left, ids = col(Step.next_stage) != Step.stage, chosen.with_only_columns(col(Reflection.id))
    visits = sa.select(col(Step.stage), sa.func.count(), sa.func.bool_or(col(Step.reason) == Reason.TURN_LIMIT))
    visits = visits.where(col(Step.reflection_id).in_(ids)).group_by(col(Step.reflection_id), col(Step.stage))
    passed, turns, at_limit = Counter[str](), Counter[str](), Counter[str]()
    for key, count, is_at_limit in await work.execute(visits.having(sa.func.bool_or(has_left))):
        passed[key], turns[key], at_limit[key] = passed[key] + 1, turns[key] + count, at_limit[key] + is_at_limit
    last_word = sa.select(sa.func.max(Message.created_at)).filter_by(conversation_id=Reflection.id).scalar_subquery()
    unfinished = chosen.filter_by(completed_at=None).with_only_columns(
        col(Reflection.stage), last_word < now() - GIVEN_UP_AFTER
    )
    waiting = Counter(map(tuple, await work.execute(unfinished)))
    return [
        StageFigures(
            stage=each,
            reached=passed[each.key] + waiting[each.key, False] + waiting[each.key, True],
            passed=passed[each.key],
            dropped=waiting[each.key, True],
            at_limit=at_limit[each.key],
            mean_turns=turns[each.key] / passed[each.key] if passed[each.key] else None,
        )
        for each in parsing.parse(version.source).stages
    ]
