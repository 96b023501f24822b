"""Study plans. All are the caller's own."""

import datetime
from enum import StrEnum
from itertools import groupby
from typing import Self

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.notebooks import StudyCorpus, load_corpus
from api.runs import Run, load_run
from api.study_tasks import StudyTask
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.study import entities
from domain.study.entities import SkillLevel
from domain.study.plans import planning, syllabus, tasks

strawberry.enum(SkillLevel, description="The higher, the less time each subject is given.")


@strawberry.enum(description="A day of the week.")
class Weekday(StrEnum):
    MONDAY = "MONDAY"
    TUESDAY = "TUESDAY"
    WEDNESDAY = "WEDNESDAY"
    THURSDAY = "THURSDAY"
    FRIDAY = "FRIDAY"
    SATURDAY = "SATURDAY"
    SUNDAY = "SUNDAY"


@strawberry.type(description="A day of a plan.")
class StudyDay:
    date: datetime.date = about("In the caller's time zone.")
    tasks: list[StudyTask] = about("Together they never take more than the plan's daily minutes.")


@strawberry.type(description="A week of a plan.")
class StudyMilestone:
    begins_on: datetime.date = about("Its first day.")
    ends_on: datetime.date = about("Its last day.")
    finishes: list[str] = about("The subjects that have been learnt by its end. None in a week of review.")
    minutes: int = about("Of all its tasks.")
    minutes_done: int = about("Of those that are ticked.")


@strawberry.type(description="Daily tasks up to an exam.")
class StudyPlan:
    id: strawberry.ID = about("The plan's id.")
    title: str = about("Its name.")
    exam_date: datetime.date = about("Its last tasks are on the day before.")
    daily_minutes: int = about("The most that a day holds.")
    days_off: list[Weekday] = about("Days that have no tasks.")
    skill_level: SkillLevel = about("As it was given.")
    left_out: list[str] = about("The subjects that don't fit: first what is best known, then what comes last.")
    minutes_lacking: int = about("How much more time it would take to leave nothing out.")
    replanned_on: datetime.date | None = about("When it was last laid out again because a day had been missed.")
    row: strawberry.Private[entities.Plan]

    @classmethod
    def of(cls, row: entities.Plan) -> Self:
        shown = {"title", "exam_date", "daily_minutes", "skill_level", "left_out", "minutes_lacking", "replanned_on"}
        days_off = [list(Weekday)[each] for each in row.days_off]
        return cls(id=as_id(row.id), days_off=days_off, row=row, **row.model_dump(include=shown))

    @strawberry.field(description="The run that first lays it out.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)

    @strawberry.field(description="Null if it was made from a typed syllabus.")
    async def corpus(self, info: Info) -> StudyCorpus | None:
        return await load_corpus(info, self.row.corpus_id) if self.row.corpus_id else None

    @strawberry.field(description="Those that have tasks, in order.")
    async def days(self, info: Info) -> list[StudyDay]:
        async with info.context.work() as work:
            by_day = groupby(await tasks.of_plan(work, self.row), lambda each: each.day)
            return [StudyDay(date=day, tasks=[*map(StudyTask.of, own)]) for day, own in by_day if day]

    @strawberry.field(description="Its weeks, in order.")
    async def milestones(self, info: Info) -> list[StudyMilestone]:
        async with info.context.work() as work:
            return [
                StudyMilestone(**e._asdict()) for e in tasks.milestones(self.row, await tasks.of_plan(work, self.row))
            ]


@strawberry.input(description="A plan to make, from either a corpus or a syllabus.")
class CreateStudyPlanInput:
    exam_date: datetime.date = about("After today in the caller's time zone, and within three years.")
    corpus_id: strawberry.ID | None = about("A course or a notebook.", default=None)
    syllabus: str | None = about(f"Up to {syllabus.MOST_SUBJECTS} lines, such as `Optics (2 h)`.", default=None)
    title: str | None = about("Left out, the corpus's, or the first subject's.", default=None)
    daily_minutes: int | None = about("From 5 to 720.", default=None)
    days_off: list[Weekday] | None = about("Days that get no tasks.", default=None)
    skill_level: SkillLevel | None = about("Left out, BEGINNER.", default=None)


@strawberry.input(description="New terms for a plan. What is left out stays.")
class UpdateStudyPlanInput:
    plan_id: strawberry.ID = about("The plan.")
    title: str | None = about("Up to 200 characters.", default=None)
    exam_date: datetime.date | None = about("After today.", default=None)
    daily_minutes: int | None = about("From 5 to 720.", default=None)
    days_off: list[Weekday] | None = about("Days that get no tasks.", default=None)
    skill_level: SkillLevel | None = about("How much is known already.", default=None)


def _terms(input: CreateStudyPlanInput | UpdateStudyPlanInput) -> planning.Terms:
    days_off = None if input.days_off is None else [*map(list(Weekday).index, input.days_off)]
    return planning.Terms(input.title, input.exam_date, input.daily_minutes, days_off, input.skill_level)


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's plans. If a day was missed, it is laid out again first.")
    async def study_plan(self, info: Info, id: strawberry.ID) -> StudyPlan:
        async with info.context.work() as work:
            await planning.catch_up(work)
            return StudyPlan.of(await planning.get(work, parse_id(id)))

    @strawberry.field(description="The caller's, newest first.")
    async def study_plans(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[StudyPlan]:
        async with info.context.work() as work:
            await planning.catch_up(work)
            return connection(await planning.mine(work, Slice(first, after)), StudyPlan.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Make a plan. It always fits its days; what can't is listed in `leftOut`.")
    async def create_study_plan(self, info: Info, input: CreateStudyPlanInput) -> StudyPlan:
        async with info.context.work() as work:
            return StudyPlan.of(
                await planning.create(work, parse_optional_id(input.corpus_id), input.syllabus, _terms(input))
            )

    @strawberry.mutation(description="Lay out again what isn't done, on these terms and the materials as they are now.")
    async def update_study_plan(self, info: Info, input: UpdateStudyPlanInput) -> StudyPlan:
        async with info.context.work() as work:
            return StudyPlan.of(await planning.update(work, parse_id(input.plan_id), _terms(input)))

    @strawberry.mutation(description="Delete a plan and its tasks.")
    async def delete_study_plan(self, info: Info, id: strawberry.ID) -> strawberry.ID:
        async with info.context.work() as work:
            return as_id((await planning.delete(work, parse_id(id))).id)
