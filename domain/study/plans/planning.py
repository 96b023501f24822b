"""Making a plan, and making it again when its terms change or a day is missed."""

import asyncio
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among, now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora.access import readable_ids
from domain.materials.entities import Edition
from domain.profiles import own, styles
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease
from domain.study import aids, harvesting, mastery, topics
from domain.study.entities import Plan, SkillLevel, Subject, Task, TaskKind
from domain.study.plans import scheduling, syllabus
from domain.study.plans.scheduling import SLOT, Unit

MAKE_PLAN = requests.RunKind("make-plan", aids.QUEUE)
MOST_DAYS, MOST_MINUTES = 3 * 366, 12 * 60
WORDS_A_MINUTE = 50  # of study, which is reading and then working on it
PACE = {SkillLevel.BEGINNER: 1.0, SkillLevel.INTERMEDIATE: 0.75, SkillLevel.ADVANCED: 0.5}
SAVED_BY_KNOWING = 0.8


@dataclass(frozen=True)
class Terms:
    """None leaves a thing as it is."""

    title: str | None = None
    exam_date: date | None = None
    daily_minutes: int | None = None
    days_off: Sequence[int] | None = None
    skill_level: SkillLevel | None = None


def visible(work: UnitOfWork) -> SelectOfScalar[Plan]:
    is_readable = col(Plan.corpus_id).is_(None) | col(Plan.corpus_id).in_(readable_ids(work.principal))
    return select(Plan).where(Plan.organization_id == work.principal.workspace_id, is_readable)


async def get(work: UnitOfWork, plan_id: UUID, *, lock: bool = False) -> Plan:
    chosen = visible(work).filter_by(id=plan_id).execution_options(populate_existing=True)
    if plan := await work.first(chosen.with_for_update(key_share=True) if lock else chosen):
        return plan
    raise aids.missing()


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Plan]:
    return {each.id: each for each in await work.all(visible(work).where(among(Plan.id, ids)))}


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Plan]:
    return await paginate(work, visible(work), wanted, descending=True)


async def create(work: UnitOfWork, corpus_id: UUID | None, typed: str | None, terms: Terms) -> Plan:
    if (corpus_id is None) == (typed is None):
        raise Invalid("Choose a course or a notebook, or type a syllabus.", field="corpusId")
    profile, subjects = await own.get(work), syllabus.subjects_in(typed) if typed is not None else []
    plan = Plan(
        organization_id=profile.organization_id,
        corpus_id=corpus_id,
        title=await aids.title_of(work, corpus_id, None) if corpus_id else subjects[0]["title"],
        begun_on=(today := own.today_of(profile)),
        exam_date=today,
        daily_minutes=styles.defaults_of(profile).daily_minutes,
        skill_level=SkillLevel.BEGINNER,
        subjects=subjects,
    )
    _apply(plan, terms, today)
    plan.run_id = (
        await requests.start(work, MAKE_PLAN, plan.organization_id, id=str(plan.id), about=str(corpus_id))
    ).id
    return await work.add(plan)


async def make(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        if corpus_id := (plan := await get(work, UUID(lease.run.arguments["id"]))).corpus_id:
            await aids.sources_for(lease, work, corpus_id, None)
            await topics.of_corpus(work, corpus_id)  # outside the lease's transaction, as it may be slow
    await lease.report(0.7, "PLANNING")
    async with lease.work() as work:
        await harvesting.catch_up(work)
        await _lay_out(work, await get(work, plan.id, lock=True))


async def update(work: UnitOfWork, plan_id: UUID, terms: Terms) -> Plan:
    """What is done stays done, and the rest is laid out afresh, from the materials as they now are."""
    plan = await get(work, plan_id, lock=True)
    _apply(plan, terms, own.today_of(await own.get(work)))
    await _lay_out(work, plan)
    return plan


async def delete(work: UnitOfWork, plan_id: UUID) -> Plan:
    plan = await get(work, plan_id)
    await work.execute(sa.delete(Run).where(col(Run.id) == plan.run_id))
    await work.session.delete(plan)
    return plan


async def catch_up(work: UnitOfWork) -> None:
    """Lays out again each plan that has a task left from an earlier day."""
    today = own.today_of(await own.get(work))
    missed = select(Task.id).where(Task.plan_id == Plan.id, col(Task.day) < today, col(Task.done_at).is_(None)).exists()
    behind = visible(work).where(Plan.exam_date > today, missed).order_by(col(Plan.id))
    for plan in await work.all(behind.with_for_update(key_share=True, of=Plan)):
        await _lay_out(work, plan)
        plan.replanned_on = today


def _apply(plan: Plan, terms: Terms, today: date) -> None:
    plan.title = plan.title if terms.title is None else required_line(terms.title, field="title")
    plan.exam_date, plan.skill_level = terms.exam_date or plan.exam_date, terms.skill_level or plan.skill_level
    plan.daily_minutes = plan.daily_minutes if terms.daily_minutes is None else terms.daily_minutes
    plan.days_off = plan.days_off if terms.days_off is None else sorted(set(terms.days_off))
    if not 0 < (plan.exam_date - today).days <= MOST_DAYS:
        raise Invalid("The exam must be after today, and within three years.", field="examDate")
    if not SLOT <= plan.daily_minutes <= MOST_MINUTES:
        raise Invalid("Study for {least} to {most} minutes a day.", field="dailyMinutes", least=SLOT, most=MOST_MINUTES)
    if not scheduling.study_days(today, plan.exam_date, plan.days_off):
        raise Invalid("Every day before the exam is a day off. Free at least one.", field="daysOff")


async def _lay_out(work: UnitOfWork, plan: Plan) -> None:
    today, known = (
        own.today_of(await own.get(work)),
        await mastery.of_corpus(work, plan.corpus_id) if plan.corpus_id else [],
    )
    plan.subjects = [_subject(each.topic) for each in known] if plan.corpus_id else plan.subjects
    await work.execute(sa.delete(Task).where(col(Task.plan_id) == plan.id, col(Task.done_at).is_(None)))
    done = await work.all(select(Task).filter_by(plan_id=plan.id))
    by_key = {each.topic.key: each for each in known}
    units = [_unit(plan, each, by_key.get(each["key"]), done, today) for each in plan.subjects]
    days, spent = scheduling.study_days(today, plan.exam_date, plan.days_off), Counter[date | None]()
    for each in done:
        spent[each.day] += each.minutes
    made = await asyncio.to_thread(
        scheduling.schedule, units, days, [max(plan.daily_minutes - spent[e], 0) for e in days]
    )
    subjects, repeats = (
        {each["key"]: each for each in plan.subjects},
        {(e.subject_key, e.day, e.kind is TaskKind.REVIEW) for e in done},
    )
    plan.left_out, plan.minutes_lacking = [subjects[each]["title"] for each in made.left_out], made.minutes_lacking
    standing = set(
        await work.all(
            select(Edition.id).where(
                among(Edition.id, (UUID(e["edition_id"]) for e in plan.subjects if e["edition_id"]))
            )
        )
    )
    left, wholes, began, tasks = {e.key: e.minutes for e in units}, {e.key: e.whole_minutes for e in units}, now(), []
    for at, (day, key, minutes, is_review) in enumerate(
        e for e in made.entries if not (e.is_review and (e.key, e.day, True) in repeats)
    ):
        subject, passed = subjects[key], 0 if is_review else 1 - left[key] / wholes[key]
        left[key] -= 0 if is_review else minutes
        edition_id = UUID(subject["edition_id"]) if subject["edition_id"] else None
        task = Task(
            organization_id=plan.organization_id,
            created_at=began + timedelta(microseconds=at),
            plan_id=plan.id,
            kind=TaskKind.REVIEW if is_review else TaskKind.LEARN,
            title=subject["title"],
            day=day,
            minutes=minutes,
            subject_key=key,
            edition_id=edition_id if edition_id in standing else None,
            start_offset=subject["start"] + int(passed * (subject["end"] - subject["start"])),
        )
        tasks.append(task)
    await work.insert(tasks)


def _subject(topic: topics.Topic) -> Subject:
    minutes = math.ceil(max(topic.words / WORDS_A_MINUTE, 2 * topic.seconds / 60, 1))
    return Subject(
        key=topic.key, title=topic.title, minutes=minutes, edition_id=topic.edition_id, start=topic.start, end=topic.end
    )


def _unit(plan: Plan, subject: Subject, known: mastery.Known | None, done: Sequence[Task], today: date) -> Unit:
    """What a student already knows takes less time, and is the first to be left out."""
    share = PACE[plan.skill_level] * (1 - SAVED_BY_KNOWING * known.knowledge if known else 1)
    whole = max(math.ceil(subject["minutes"] * share), 1)
    learnt = [each for each in done if each.subject_key == subject["key"] and each.kind is TaskKind.LEARN]
    last = min(max(each.day or today for each in learnt), today) if learnt else None
    return Unit(
        subject["key"], max(whole - sum(each.minutes for each in learnt), 0), known.need if known else 0, whole, last
    )
