"""The caller's day: tasks, cards that wait, and the calendar feed."""

import datetime
from typing import Self

import strawberry

from api.assignments import Duty
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.notebooks import StudyCorpus, load_corpus
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.learning import assignments
from domain.profiles import own
from domain.study import entities, harvesting
from domain.study.cards import reviewing
from domain.study.entities import TaskKind
from domain.study.plans import calendar, planning, tasks

strawberry.enum(TaskKind, name="StudyTaskKind", description="A plan sets tasks to LEARN and to REVIEW.")


@strawberry.type(description="Something to do.")
class StudyTask:
    id: strawberry.ID = about("It changes when a plan is laid out again, unless it is done.")
    kind: TaskKind = about("What sort it is.")
    title: str = about("Its subject, or what was typed.")
    date: datetime.date | None = about("The day that it is for.")
    minutes: int = about("How long it should take. 0 for the caller's own.")
    is_done: bool = about("Whether it is ticked.")
    plan_id: strawberry.ID | None = about("The plan that set it.")
    topic_key: str | None = about("For `startStudyRound`, if it is on a material.")
    edition_id: strawberry.ID | None = about("The edition to read.")
    start_offset: int | None = about("Where to begin in the edition's text.")
    row: strawberry.Private[entities.Task]

    @classmethod
    def of(cls, row: entities.Task) -> Self:
        shown = row.model_dump(include={"kind", "title", "minutes"})
        key, start = (row.subject_key, row.start_offset) if row.edition_id else (None, None)
        ids = {"id": as_id(row.id), "plan_id": optional_id(row.plan_id), "edition_id": optional_id(row.edition_id)}
        return cls(date=row.day, is_done=bool(row.done_at), topic_key=key, start_offset=start, row=row, **ids, **shown)  # type: ignore[arg-type]

    @strawberry.field(description="A page that opens the material where this task begins.")
    def url(self, info: Info) -> str | None:
        start = self.start_offset or 0
        return (
            info.context.link(f"/sources/{self.edition_id}?start={start}&end={start + 1}") if self.edition_id else None
        )

    @strawberry.field(description="What its plan was made from.")
    async def corpus(self, info: Info) -> StudyCorpus | None:
        plan = await info.context.load(planning.by_id, self.row.plan_id)
        return await load_corpus(info, plan.corpus_id) if plan and plan.corpus_id else None


@strawberry.type(description="What waits for the caller today.")
class Today:
    date: datetime.date = about("In their time zone.")
    due_card_count: int = about(f"Counted up to {reviewing.MOST_COUNTED}.")
    new_card_count: int = about("As many as their style brings in on a day.")

    @strawberry.field(
        description=f"The unfinished assignments of all their courses: the first {DEFAULT_PAGE} that are due."
    )
    async def duties(self, info: Info) -> list[Duty]:
        async with info.context.work() as work:
            return [Duty.of(duty) for _, duty in await assignments.of_caller(work) if not duty.is_done][:DEFAULT_PAGE]


@strawberry.input(description="A task of one's own.")
class AddStudyTaskInput:
    title: str = about("Up to 300 characters.")
    date: datetime.date | None = about("With one, it is in the calendar too.", default=None)


@strawberry.input(description="A tick, or taking one back.")
class TickStudyTaskInput:
    task_id: strawberry.ID = about("The task.")
    is_done: bool = about("Whether it is done.", default=True)


@strawberry.type
class Query:
    @strawberry.field(description="It first turns new mistakes into cards.")
    async def today(self, info: Info) -> Today:
        async with info.context.work() as work:
            await harvesting.catch_up(work)
            due, new = await reviewing.Queue(work).waiting()
            return Today(date=own.today_of(await own.get(work)), due_card_count=due, new_card_count=new)

    @strawberry.field(
        description="The caller's own tasks and today's from their plans, oldest first, less those cleared."
    )
    async def study_tasks(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[StudyTask]:
        async with info.context.work() as work:
            await planning.catch_up(work)
            return connection(await tasks.listed(work, Slice(first, after)), StudyTask.of)

    @strawberry.field(
        description="Of an iCalendar feed of the caller's tasks and exams. Anyone who has it can read them."
    )
    async def calendar_url(self, info: Info) -> str:
        async with info.context.work() as work:
            return info.context.link(f"/calendars/{await calendar.code_for(work)}.ics")


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a task to the list.")
    async def add_study_task(self, info: Info, input: AddStudyTaskInput) -> StudyTask:
        async with info.context.work() as work:
            return StudyTask.of(await tasks.add(work, input.title, input.date))

    @strawberry.mutation(description="Tick a task, or take the tick back.")
    async def tick_study_task(self, info: Info, input: TickStudyTaskInput) -> StudyTask:
        async with info.context.work() as work:
            return StudyTask.of(await tasks.tick(work, parse_id(input.task_id), is_done=input.is_done))

    @strawberry.mutation(description="Delete a task that the caller added.")
    async def delete_study_task(self, info: Info, id: strawberry.ID) -> StudyTask:
        async with info.context.work() as work:
            return StudyTask.of(await tasks.delete(work, parse_id(id)))

    @strawberry.mutation(description="Take what is done off the list. Returns how many. Plans still count theirs.")
    async def clear_done_study_tasks(self, info: Info) -> int:
        async with info.context.work() as work:
            return await tasks.clear_done(work)

    @strawberry.mutation(description="Give the calendar a new address, and void the old one.")
    async def renew_calendar_url(self, info: Info) -> str:
        async with info.context.work() as work:
            return info.context.link(f"/calendars/{await calendar.code_for(work, is_renewed=True)}.ics")
