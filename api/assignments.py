from datetime import date, datetime, time
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from api.groups import Group, load_group
from domain.courses import catalogue
from domain.learning import assignments, entities
from domain.learning.assignments import DutyStatus

strawberry.enum(DutyStatus, name="AssignmentStatus", description="How an assignment stands for one student.")


@strawberry.type(description="A lesson, a module or the whole course, due by a day and time.")
class Assignment:
    id: strawberry.ID = about("The assignment's id.")
    title: str = about("Its title.")
    due_date: date = about("In the course's time zone.")
    due_time: time = about("Likewise.")
    part_id: strawberry.ID | None = about("The module or lesson. Null for the whole course.")
    row: strawberry.Private[entities.Assignment]

    @classmethod
    def of(cls, row: entities.Assignment) -> Self:
        shown = row.model_dump(include={"title", "due_date", "due_time"})
        return cls(id=as_id(row.id), part_id=optional_id(row.part_id), row=row, **shown)

    @strawberry.field(description="The moment that the day and time mean.")
    async def due_at(self, info: Info) -> datetime:
        return assignments.due_at(self.row, await info.context.load_required(catalogue.by_id, self.row.course_id))

    @strawberry.field(description="Its course.")
    def course_id(self) -> strawberry.ID:
        return as_id(self.row.course_id)

    @strawberry.field(description="That course's title.")
    async def course_title(self, info: Info) -> str:
        return (await info.context.load_required(catalogue.by_id, self.row.course_id)).title

    @strawberry.field(description="Who it is for. Null for everyone.")
    async def group(self, info: Info) -> Group | None:
        return await load_group(info, self.row.group_id)


@strawberry.type(description="An assignment, as it stands for one student.")
class Duty:
    assignment: Assignment = about("The assignment.")
    status: DutyStatus = about("How it stands.")
    next_lesson_id: strawberry.ID | None = about("Its first unfinished lesson.")

    @classmethod
    def of(cls, duty: assignments.Duty) -> Self:
        lesson_id: UUID | None = duty.next_step.lesson_id if duty.next_step else None
        return cls(assignment=Assignment.of(duty.assignment), status=duty.status, next_lesson_id=optional_id(lesson_id))


@strawberry.input
class _TermsInput:
    title: str = about("Up to 200 characters.")
    due_date: date = about("In the course's time zone.")
    due_time: time | None = about("Likewise, with no offset. Left out, 23:59.", default=None)
    part_id: strawberry.ID | None = about("A module or lesson. Left out, the whole course.", default=None)
    group_id: strawberry.ID | None = about("Left out, everyone.", default=None)

    def terms(self) -> assignments.Terms:
        ids = parse_optional_id(self.part_id), parse_optional_id(self.group_id)
        return assignments.Terms(self.title, self.due_date, self.due_time, *ids)


@strawberry.input(description="A new assignment.")
class CreateAssignmentInput(_TermsInput):
    course_id: strawberry.ID = about("The course.")


@strawberry.input(description="All the terms of an assignment, afresh.")
class UpdateAssignmentInput(_TermsInput):
    assignment_id: strawberry.ID = about("The assignment.")


@strawberry.type
class Query:
    @strawberry.field(
        description=f"A course's assignments, soonest first: up to {assignments.MAX_ASSIGNMENTS}. For authors."
    )
    async def assignments(self, info: Info, course_id: strawberry.ID) -> list[Assignment]:
        async with info.context.work() as work:
            return list(map(Assignment.of, await assignments.of_course(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Set an assignment. Those who aren't done are mailed a day before. For authors.")
    async def create_assignment(self, info: Info, input: CreateAssignmentInput) -> Assignment:
        async with info.context.work() as work:
            return Assignment.of(await assignments.create(work, parse_id(input.course_id), input.terms()))

    @strawberry.mutation(description="Change an assignment. For authors.")
    async def update_assignment(self, info: Info, input: UpdateAssignmentInput) -> Assignment:
        async with info.context.work() as work:
            return Assignment.of(await assignments.update(work, parse_id(input.assignment_id), input.terms()))

    @strawberry.mutation(description="Delete an assignment. Progress stays. For authors.")
    async def delete_assignment(self, info: Info, id: strawberry.ID) -> Assignment:
        async with info.context.work() as work:
            return Assignment.of(await assignments.delete(work, parse_id(id)))
