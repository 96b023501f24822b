"""How far students have come, worked out for any number of them in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import dropwhile
from typing import Any, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.certificates import register
from domain.certificates.entities import Certificate
from domain.core.prepared import CALLER, among_given
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course, Navigation
from domain.curriculum.contents import Version
from domain.curriculum.entities import Lesson, Module
from domain.items.quiz import Gate
from domain.learning import gates
from domain.learning.entities import Enrolment, Group, GroupMember, Progress, Result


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


def _this_round(kind: type[Progress | Result], *columns: Any) -> sa.ScalarSelect[Any]:
    own = col(kind.enrolment_id) == Enrolment.id, col(kind.round) == Enrolment.round
    return sa.select(sa.func.json_agg(sa.func.json_build_array(*columns))).where(*own).scalar_subquery()


_FACTS = (
    Course,
    _this_round(Progress, Progress.lesson_id, Progress.seconds, Progress.completed_at),
    _this_round(Result, Result.block_id, sa.func.coalesce(Result.override, Result.earned, -1)),
    sa.exists().where(col(GroupMember.enrolment_id) == Enrolment.id),
    sa.exists().where(col(Certificate.course_id) == Enrolment.course_id, col(Certificate.user_id) == Enrolment.user_id),
)
_WITH_FACTS = sa.select(Enrolment, *_FACTS).join(Course, col(Course.id) == Enrolment.course_id)
_OF_ALL = _WITH_FACTS.where(among_given(Enrolment.id))
_MINE = _WITH_FACTS.where(
    col(Enrolment.user_id) == CALLER.user_id,
    col(Enrolment.removed_at).is_(None),
    among_given(Enrolment.course_id),
    col(Enrolment.course_id).in_(corpora.readable_ids(CALLER)),
)
_MINE_AS_A_STUDENT = _MINE.where(col(Enrolment.course_id).not_in(corpora.editable_ids(CALLER)))


async def of(work: UnitOfWork, enrolment: Enrolment) -> Standing:
    return (await of_all(work, [enrolment]))[enrolment.id]


async def mine(work: UnitOfWork, course_ids: Sequence[UUID], *, unless_author: bool = False) -> dict[UUID, Standing]:
    """By course."""
    rows = await work.run_rows(_MINE_AS_A_STUDENT if unless_author else _MINE, ids=list(course_ids))
    return {each.course.id: each for each in await _standings(work, rows)}


async def of_all(work: UnitOfWork, rows: Sequence[Enrolment]) -> dict[UUID, Standing]:
    """The caller has checked access."""
    found = await work.run_rows(_OF_ALL, ids=[each.id for each in rows]) if rows else ()
    by_id = {each.enrolment.id: each for each in await _standings(work, found)}
    return {each.id: by_id[each.id] for each in rows if each.id in by_id}


def publication_key(course: Course, number: int) -> Hashable:
    """The demo course gets its old id when it is installed again, so the id alone does not tell."""
    return course.id, course.created_at, number


async def _standings(work: UnitOfWork, rows: Sequence[Any]) -> list[Standing]:
    groups = await _groups_of(work, [row[0].id for row in rows if row[4]])
    holders = [row[0] for row in rows if row[5]]
    course_ids, user_ids = [each.course_id for each in holders], [each.user_id for each in holders]
    certificates = await register.latest(work, course_ids, user_ids) if holders else {}
    found = []
    for own, course, efforts, results, *_ in rows:
        steps, hurdles = await _shape_of(work, course, own.version) if own.version else ((), ())
        got = dict(results or ())
        found.append(
            Standing(
                course=course,
                enrolment=own,
                steps=steps,
                efforts={
                    UUID(lesson_id): Effort(seconds, ended and datetime.fromisoformat(ended))
                    for lesson_id, seconds, ended in efforts or ()
                },
                groups=groups[own.id],
                certificate=certificates.get((own.course_id, own.user_id)),
                # One who has completed the course has none, whatever a later version or regrade says.
                hurdles=() if own.completed_at else [e for e in hurdles if got.get(str(e.block_id), -1) < e.pass_mark],
            )
        )
    return found


async def _groups_of(work: UnitOfWork, enrolment_ids: Sequence[UUID]) -> defaultdict[UUID, list[Group]]:
    groups: defaultdict[UUID, list[Group]] = defaultdict(list)
    if enrolment_ids:
        members = (
            select(GroupMember.enrolment_id, Group).join(Group).where(among(GroupMember.enrolment_id, enrolment_ids))
        )
        for enrolment_id, group in await work.session.exec(members.order_by(col(Group.name))):
            groups[enrolment_id].append(group)
    return groups


async def _shape_of(work: UnitOfWork, course: Course, number: int) -> tuple[Sequence[Step], Sequence[gates.Hurdle]]:
    async def read() -> tuple[Sequence[Step], Sequence[gates.Hurdle]]:
        version = Version(course.id, number)
        return (await steps_of(work, {version}))[version], await gates.of(work, version)

    return await work.recall(("shape", publication_key(course, number)), read, lambda shape: len(shape[0]) // 10)


async def steps_of(work: UnitOfWork, versions: set[tuple[UUID, int]]) -> dict[tuple[UUID, int], list[Step]]:
    """Of publications, by course and number."""
    version = col(Lesson.course_id), col(Lesson.version)
    lessons = sa.select(*version, col(Lesson.id), col(Lesson.module_id), col(Lesson.title)).join(Module)
    ordered = lessons.order_by(col(Module.position), col(Module.id), col(Lesson.position), col(Lesson.id))
    steps = defaultdict(list)
    for course_id, number, *step in await work.execute(ordered.where(sa.tuple_(*version).in_(versions))):
        steps[course_id, number].append(Step(*step))
    return steps
