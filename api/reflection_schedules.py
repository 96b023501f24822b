from datetime import datetime
from typing import Self

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from domain.reflection import entities, schedules
from domain.reflection.entities import Trigger

strawberry.enum(Trigger, name="ReflectionTrigger", description="What makes a reflection due.")


@strawberry.type(description="When a course's students are asked to reflect.")
class ReflectionSchedule:
    id: strawberry.ID = about("The schedule's id.")
    course_id: strawberry.ID = about("Its course.")
    trigger: Trigger = about("What makes it due.")
    title: str = about("What students are to reflect on.")
    weekday: int | None = about("From 0 for Monday, in the course's time zone.")
    part_id: strawberry.ID | None = about("The lesson, or the practical's block.")

    @classmethod
    def of(cls, row: entities.Schedule) -> Self:
        return cls(
            id=as_id(row.id),
            course_id=as_id(row.course_id),
            part_id=optional_id(row.part_id),
            **row.model_dump(include={"trigger", "title", "weekday"}),
        )


@strawberry.type(description="A lesson or practical that a reflection could follow.")
class ReflectionOccasion:
    trigger: Trigger = about("Which of the two it is.")
    part_id: strawberry.ID = about("For `scheduleReflection`.")
    title: str = about("Its title.")


@strawberry.type(description="A reflection that the caller has been asked for and has not finished.")
class DueReflection:
    schedule: ReflectionSchedule = about("Pass its id to `startReflection`.")
    since: datetime = about("When it came due.")
    reflection_id: strawberry.ID | None = about("Set once it has been begun.")


@strawberry.input(description="A time for students to reflect.")
class ScheduleReflectionInput:
    course_id: strawberry.ID = about("The course.")
    trigger: Trigger = about("What makes it due.")
    title: str | None = about("By default, that of the lesson, practical or course.", default=None)
    weekday: int | None = about("If WEEKLY: from 0 for Monday.", default=None)
    part_id: strawberry.ID | None = about("Otherwise: one of `reflectionOccasions`.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course's schedules, oldest first.")
    async def reflection_schedules(self, info: Info, course_id: strawberry.ID) -> list[ReflectionSchedule]:
        async with info.context.work() as work:
            return [*map(ReflectionSchedule.of, await schedules.of_course(work, parse_id(course_id)))]

    @strawberry.field(description="The lessons and practicals of a course's draft. For its authors.")
    async def reflection_occasions(self, info: Info, course_id: strawberry.ID) -> list[ReflectionOccasion]:
        async with info.context.work() as work:
            found = await schedules.occasions(work, parse_id(course_id))
        return [
            ReflectionOccasion(trigger=trigger, part_id=as_id(part_id), title=title)
            for trigger, part_id, title in found
        ]

    @strawberry.field(description="What the caller has yet to reflect on, in one course or all, oldest first.")
    async def due_reflections(self, info: Info, course_id: strawberry.ID | None = None) -> list[DueReflection]:
        async with info.context.work() as work:
            found = await schedules.due_for_me(work, parse_optional_id(course_id))
        return [
            DueReflection(
                schedule=ReflectionSchedule.of(each.schedule),
                since=each.since,
                reflection_id=as_id(each.reflection.id) if each.reflection else None,
            )
            for each in found
        ]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Ask a course's students to reflect. Each gets one reminder by email.")
    async def schedule_reflection(self, info: Info, input: ScheduleReflectionInput) -> ReflectionSchedule:
        when = input.trigger, input.title, input.weekday, parse_optional_id(input.part_id)
        async with info.context.work() as work:
            return ReflectionSchedule.of(await schedules.create(work, parse_id(input.course_id), *when))

    @strawberry.mutation(description="Stop asking. The reflections that were made stay.")
    async def delete_reflection_schedule(self, info: Info, id: strawberry.ID) -> ReflectionSchedule:
        async with info.context.work() as work:
            return ReflectionSchedule.of(await schedules.delete(work, parse_id(id)))
