"""The task list, which has a student's own tasks and those that their plans set for today."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.paging import Page, Slice, paginate
from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.profiles import own
from domain.study import aids
from domain.study.entities import Plan, Task, TaskKind
from domain.study.plans import planning


class Milestone(NamedTuple):
    begins_on: date
    ends_on: date
    finishes: list[str]  # the titles whose learning ends in it
    minutes: int
    minutes_done: int


def visible(work: UnitOfWork) -> SelectOfScalar[Task]:
    plans = planning.visible(work).with_only_columns(col(Plan.id))
    is_seen = col(Task.plan_id).is_(None) | col(Task.plan_id).in_(plans)
    return select(Task).where(Task.organization_id == work.principal.workspace_id, is_seen)


async def listed(work: UnitOfWork, wanted: Slice) -> Page[Task]:
    """Oldest first."""
    is_current = col(Task.plan_id).is_(None) | (col(Task.day) == own.today_of(await own.get(work)))
    return await paginate(work, visible(work).where(is_current, ~col(Task.is_cleared)), wanted)


async def of_plan(work: UnitOfWork, plan: Plan) -> Sequence[Task]:
    return await work.all(select(Task).filter_by(plan_id=plan.id).order_by(col(Task.day), col(Task.created_at)))


def milestones(plan: Plan, tasks: Sequence[Task]) -> list[Milestone]:
    """One for each week that has tasks, counted from the plan's first day."""
    last = {each.subject_key: each for each in tasks if each.kind is TaskKind.LEARN}
    found = []
    for week, group in groupby(tasks, lambda each: ((each.day or plan.begun_on) - plan.begun_on).days // 7):
        own_tasks, first = list(group), plan.begun_on + timedelta(7 * week)
        finishes = [each.title for each in own_tasks if last.get(each.subject_key) is each]
        minutes = sum(e.minutes for e in own_tasks), sum(e.minutes for e in own_tasks if e.done_at)
        found.append(Milestone(first, min(first + timedelta(6), plan.exam_date - timedelta(1)), finishes, *minutes))
    return found


async def add(work: UnitOfWork, title: str, day: date | None) -> Task:
    title = required_line(title, field="title", limit=300)
    return await work.add(Task(organization_id=work.principal.workspace_id, kind=TaskKind.OWN, title=title, day=day))


async def tick(work: UnitOfWork, task_id: UUID, *, is_done: bool) -> Task:
    task = await _get(work, task_id)
    task.done_at, task.is_cleared = (task.done_at or now(), task.is_cleared) if is_done else (None, False)
    return task


async def delete(work: UnitOfWork, task_id: UUID) -> Task:
    if (task := await _get(work, task_id)).plan_id:
        raise aids.missing()
    await work.session.delete(task)
    return task


async def clear_done(work: UnitOfWork) -> int:
    """A plan's tasks only leave the list, as the plan still counts them."""
    is_done = (col(Task.organization_id) == work.principal.workspace_id) & col(Task.done_at).is_not(None)
    gone = await work.execute(sa.delete(Task).where(is_done, col(Task.plan_id).is_(None)))
    hidden = await work.execute(sa.update(Task).where(is_done, ~col(Task.is_cleared)).values(is_cleared=True))
    return gone.rowcount + hidden.rowcount


async def _get(work: UnitOfWork, task_id: UUID) -> Task:
    if task := await work.first(visible(work).filter_by(id=task_id)):
        return task
    raise aids.missing()
