"""How far students have come, worked out for any number of them in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.certificates import register
from domain.certificates.entities import Certificate
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses.entities import Course, Navigation
from domain.curriculum.entities import Lesson, Module
from domain.items.quiz import Gate
from domain.learning import enrolments, gates
from domain.learning.entities import Enrolment, Group, GroupMember, Progress


class Step(NamedTuple):
    lesson_id: UUID
    module_id: UUID
    title: str


class Effort(NamedTuple):
    seconds: float
    completed_at: datetime | None


@dataclass(frozen=True)
class Standing:
    course: Course
    enrolment: Enrolment
    steps: Sequence[Step]  # the lessons of their version, in order
    efforts: dict[UUID, Effort]  # in this round, by lesson
    groups: Sequence[Group]
    certificate: Certificate | None
    hurdles: Sequence[gates.Hurdle] = ()  # the quizzes that they have yet to pass

    @cached_property
    def done(self) -> set[UUID]:
        finished = {lesson_id for lesson_id, effort in self.efforts.items() if effort.completed_at}
        finished -= {each.lesson_id for each in self.hurdles}
        return finished.intersection(step.lesson_id for step in self.steps)

    @cached_property
    def locked(self) -> set[UUID]:
        """In a linear course, the unfinished lessons after the first of them. In any, those after a barring quiz."""
        is_linear = self.course.navigation is Navigation.LINEAR and not self.enrolment.completed_at
        barring = {each.lesson_id for each in self.hurdles if each.gate == Gate.LATER_LESSONS}
        behind = list(dropwhile(lambda step: step.lesson_id not in barring, self._unfinished))
        return {step.lesson_id for step in (self._unfinished if is_linear else behind)[1:]}

    @property
    def seconds(self) -> int:
        return round(sum(effort.seconds for effort in self.efforts.values()))

    @property
    def next_step(self) -> Step | None:
        """Where they left off, or the first unfinished lesson after it."""
        ids = [step.lesson_id for step in self.steps]
        left_at = ids.index(last) if (last := self.enrolment.last_lesson_id) in ids and last else 0
        shut = self.done | self.locked
        return next((step for step in (*self.steps[left_at:], *self.steps) if step.lesson_id not in shut), None)

    @property
    def _unfinished(self) -> list[Step]:
        return [step for step in self.steps if step.lesson_id not in self.done]


async def of(work: UnitOfWork, enrolment: Enrolment) -> Standing:
    return (await of_all(work, [enrolment]))[enrolment.id]


async def mine(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, Standing]:
    """By course."""
    own = list((await enrolments.mine(work, course_ids)).values())
    return {each.course.id: each for each in (await of_all(work, own)).values()} if own else {}


async def of_all(work: UnitOfWork, rows: Sequence[Enrolment]) -> dict[UUID, Standing]:
    """The caller has checked access."""
    ids, course_ids = [each.id for each in rows], list({each.course_id for each in rows})
    courses = {row.id: row for row in await work.all(select(Course).where(among(Course.id, course_ids)))}
    steps = await steps_of(work, {(each.course_id, each.version) for each in rows if each.version})
    certificates = await register.latest(work, course_ids, [each.user_id for each in rows])

    hurdles = await gates.unpassed(work, rows)

    efforts: defaultdict[UUID, dict[UUID, Effort]] = defaultdict(dict)
    columns = (Progress.enrolment_id, Progress.lesson_id, Progress.seconds, Progress.completed_at)
    this_round = sa.select(*map(col, columns)).join(Enrolment).where(col(Enrolment.round) == Progress.round)
    for enrolment_id, lesson_id, *effort in await work.execute(this_round.where(among(Enrolment.id, ids))):
        efforts[enrolment_id][lesson_id] = Effort(*effort)

    groups = defaultdict(list)
    members = select(GroupMember.enrolment_id, Group).join(Group).where(among(GroupMember.enrolment_id, ids))
    for enrolment_id, group in await work.session.exec(members.order_by(col(Group.name))):
        groups[enrolment_id].append(group)
    return {
        each.id: Standing(
            course=courses[each.course_id],
            enrolment=each,
            steps=steps[each.course_id, each.version or -1],
            efforts=efforts[each.id],
            groups=groups[each.id],
            certificate=certificates.get((each.course_id, each.user_id)),
            hurdles=hurdles.get(each.id, ()),
        )
        for each in rows
    }


async def steps_of(work: UnitOfWork, versions: set[tuple[UUID, int]]) -> dict[tuple[UUID, int], list[Step]]:
    """Of publications, by course and number."""
    version = col(Lesson.course_id), col(Lesson.version)
    lessons = sa.select(*version, col(Lesson.id), col(Lesson.module_id), col(Lesson.title)).join(Module)
    ordered = lessons.order_by(col(Module.position), col(Module.id), col(Lesson.position), col(Lesson.id))
    steps = defaultdict(list)
    for course_id, number, *step in await work.execute(ordered.where(sa.tuple_(*version).in_(versions))):
        steps[course_id, number].append(Step(*step))
    return steps
