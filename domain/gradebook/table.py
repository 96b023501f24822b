"""The gradebook, for any number of students in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.attempts import accommodations
from domain.attempts.entities import Accommodation, Counting, Weighting
from domain.attempts.terms import GRACE, terms_of
from domain.blocks.kinds import BlockKind
from domain.core.tables import among, now
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.curriculum import publishing
from domain.curriculum.entities import Block, Lesson, Module
from domain.items.quiz import QUIZ, Quiz
from domain.learning import enrolments
from domain.learning.entities import Enrolment, Result

ACTIVITIES = (BlockKind.QUIZ, BlockKind.WIDGET, BlockKind.SCENE, BlockKind.EMBED)
_BULKY = ["entries", "html", "entities", "rules", "steps", "mistakes"]


@dataclass(frozen=True)
class Column:
    """An activity, as one version has it."""

    block_id: UUID
    lesson_id: UUID
    kind: BlockKind
    title: str
    is_graded: bool
    quiz: Quiz | None
    weight: float
    counting: Counting


class Cell(NamedTuple):
    column: Column
    percent: float | None = None
    attempt_count: int = 0
    is_waiting: bool = False
    is_overridden: bool = False
    is_missed: bool = False  # it closed without an attempt, and counts as nothing

    @property
    def is_passed(self) -> bool | None:
        mark = self.column.quiz.pass_mark if self.column.quiz else None
        if mark is None or self.percent is None:
            return None
        return True if self.percent >= mark else None if self.is_waiting else False


class Row(NamedTuple):
    enrolment: Enrolment
    cells: list[Cell]  # for the activities of the student's version

    @property
    def total(self) -> float | None:
        """The weighted mean of the graded activities that they have done or missed."""
        counted = [c for c in self.cells if c.column.is_graded and (c.percent is not None or c.is_missed)]
        weight = sum(each.column.weight for each in counted)
        return sum((each.percent or 0) * each.column.weight for each in counted) / weight if weight else None


@dataclass(frozen=True)
class Book:
    course: Course
    by_version: dict[int, list[Column]]

    @cached_property
    def columns(self) -> list[Column]:
        """Those of the newest version, then any that only earlier ones have."""
        found: dict[UUID, Column] = {}
        for version in sorted(self.by_version, reverse=True):
            for each in self.by_version[version]:
                found.setdefault(each.block_id, each)
        return list(found.values())


async def for_author(work: UnitOfWork, course_id: UUID) -> Book:
    course, newest = await catalogue.course_to_edit(work, course_id), await publishing.newest(work, course_id)
    in_use = await work.execute(enrolments.in_course(course_id).with_only_columns(col(Enrolment.version)).distinct())
    return await _book(work, course, [*in_use.scalars(), newest.number if newest else None])


async def row_of(work: UnitOfWork, enrolment: Enrolment) -> Row:
    """The caller has checked access, here and below."""
    course = await work.session.get_one(Course, enrolment.course_id)
    return (await rows(work, await _book(work, course, [enrolment.version]), [enrolment]))[0]


async def rows(work: UnitOfWork, book: Book, students: Sequence[Enrolment]) -> list[Row]:
    key, values = (Result.enrolment_id, Result.block_id), (Result.earned, Result.override)
    stored = sa.select(*map(col, (*key, *values, Result.attempt_count, Result.is_waiting))).join(Enrolment)
    stored = stored.where(col(Enrolment.round) == Result.round, among(Enrolment.id, (each.id for each in students)))
    results = {(row[0], row[1]): row[2:] for row in await work.execute(stored)}
    granted: defaultdict[UUID | None, list[Accommodation]] = defaultdict(list)
    for each in await accommodations.of_course(work, book.course.id):
        granted[each.enrolment_id].append(each)
    moment, zone = now() - GRACE, book.course.time_zone

    def cell(student: Enrolment, column: Column) -> Cell:
        earned, override, count, is_waiting = results.get((student.id, column.block_id), (None, None, 0, False))
        if override is not None:
            return Cell(column, override, count, is_overridden=True)
        if earned is not None or not (column.quiz and column.quiz.closes_at):
            return Cell(column, earned, count, is_waiting)
        own = granted[None] + granted[student.id]
        closes_at = terms_of(column.quiz, column.block_id, zone, own, student.id).closes_at
        return Cell(column, is_missed=closes_at is not None and closes_at < moment)

    return [Row(one, [cell(one, column) for column in book.by_version.get(one.version or 0, ())]) for one in students]


async def _book(work: UnitOfWork, course: Course, versions: Sequence[int | None]) -> Book:
    weightings = {row.block_id: row for row in await work.all(select(Weighting).filter_by(course_id=course.id))}
    rules = col(Block.document).op("-", return_type=sa.JSON)(sa.literal(_BULKY, sa.ARRAY(sa.Text)))
    chosen = sa.select(col(Block.version), col(Block.id), col(Block.lesson_id), col(Block.kind), rules)
    chosen = chosen.join(Lesson).join(Module).where(col(Block.course_id) == course.id, col(Block.kind).in_(ACTIVITIES))
    order = (col(Module.position), col(Lesson.position), col(Block.position))
    by_version = defaultdict(list)
    wanted = chosen.where(col(Block.version).in_(filter(None, versions))).order_by(*order)
    for version, block_id, lesson_id, kind, document in await work.execute(wanted):
        own = weightings.get(block_id)
        quiz = QUIZ.validate_python(document) if kind is BlockKind.QUIZ else None
        counts = (own.weight, own.counting) if own else (1, Counting.BEST)
        by_version[version].append(
            Column(block_id, lesson_id, kind, document["title"], document.get("isGraded", False), quiz, *counts)
        )
    return Book(course, dict(by_version))
