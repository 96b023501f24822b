from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.assignments import Duty
from api.certificates import Certificate
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.core.watching import watch
from api.groups import Group
from api.users import User
from domain.core.paging import DEFAULT_PAGE, Page, Slice
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.learning import assignments, enrolments, entities, groups, progress, standing
from domain.learning.standing import Effort, Standing
from domain.partners import students

GroupFilter = Annotated[strawberry.ID | None, strawberry.argument(description="Only this group's students.")]
Search = Annotated[str | None, strawberry.argument(description="Part of a name or address.")]


@strawberry.type(description="What one student has done in one lesson.")
class LessonProgress:
    lesson_id: strawberry.ID = about("The lesson.")
    title: str = about("Its title in the student's version.")
    seconds: int = about("Time spent on it.")
    completed_at: datetime | None = about("When they finished it.")


@strawberry.type(description="A student in a course. Figures are of the current round: recertifying starts afresh.")
class Enrolment:
    id: strawberry.ID = about("The enrolment's id.")
    course_id: strawberry.ID = about("The course.")
    course_title: str = about("Its title.")
    time_zone: str = about("Its time zone.")
    version: int | None = about("The publication that they are pinned to. Null until there is one for them.")
    lesson_count: int = about("In that version.")
    completed_count: int = about("How many of those they have finished.")
    seconds: int = about("Time spent.")
    next_lesson_id: strawberry.ID | None = about("Where to continue. Null if no lesson is left.")
    next_lesson_title: str | None = about("That lesson's title.")
    created_at: datetime = about("When they joined.")
    last_seen_at: datetime | None = about("When they last had a lesson open.")
    completed_at: datetime | None = about("When they finished the course. Moving to a longer version keeps it.")
    groups: list[Group] = about("Their groups.")
    certificate: Certificate | None = about("Their latest.")
    may_recertify: bool = about("Whether they can take the course again, to renew it.")
    own: strawberry.Private[Standing]

    @classmethod
    def of(cls, own: Standing) -> Self:
        step = own.next_step
        return cls(
            id=as_id(own.enrolment.id),
            course_id=as_id(own.course.id),
            course_title=own.course.title,
            time_zone=own.course.time_zone,
            lesson_count=len(own.steps),
            completed_count=len(own.done),
            seconds=own.seconds,
            next_lesson_id=optional_id(step.lesson_id if step else None),
            next_lesson_title=step.title if step else None,
            groups=list(map(Group.of, own.groups)),
            certificate=Certificate.of(own.certificate) if own.certificate else None,
            may_recertify=progress.may_recertify(own),
            own=own,
            **own.enrolment.model_dump(include={"version", "created_at", "last_seen_at", "completed_at"}),
        )

    @strawberry.field(description="Who they are.")
    async def student(self, info: Info) -> User:
        return User.of(await info.context.load_required(accounts.users_by_id, self.own.enrolment.user_id))

    @strawberry.field(description="Their assignments, soonest first.")
    async def duties(self, info: Info) -> list[Duty]:
        set_work = await info.context.load(assignments.by_course, self.own.course.id)
        return list(map(Duty.of, assignments.duties(self.own, set_work or [])))

    @strawberry.field(description="The id that a partner enrolled them by, if one did.")
    async def external_id(self, info: Info) -> str | None:
        return await info.context.load(students.external_ids, UUID(self.id))

    @strawberry.field(description="Each lesson of their version, in order.")
    def lessons(self) -> list[LessonProgress]:
        efforts = ((step, self.own.efforts.get(step.lesson_id, Effort(0, None))) for step in self.own.steps)
        return [
            LessonProgress(
                lesson_id=as_id(s.lesson_id), title=s.title, seconds=round(e.seconds), completed_at=e.completed_at
            )
            for s, e in efforts
        ]


@strawberry.input(description="A lesson of the caller's version.")
class VisitLessonInput:
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID = about("The lesson.")


@strawberry.input(description="A lesson of the caller's version.")
class CompleteLessonInput(VisitLessonInput):
    pass


@strawberry.input(description="A student's place in a group.")
class SetGroupMemberInput:
    group_id: strawberry.ID = about("The group.")
    enrolment_id: strawberry.ID = about("The student.")
    is_member: bool = about("Whether they are in it.")


@strawberry.type
class Query:
    @strawberry.field(description="A course's students, in the order in which they joined. For its authors.")
    async def enrolments(
        self,
        info: Info,
        course_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
        group_id: GroupFilter = None,
        search: Search = None,
    ) -> Connection[Enrolment]:
        wanted, group = Slice(first, after), parse_optional_id(group_id)
        async with info.context.work() as work:
            return await _connection(
                work, await enrolments.listed(work, parse_id(course_id), wanted, group_id=group, search=search)
            )

    @strawberry.field(description="A student's enrolment. For the course's authors.")
    async def enrolment(self, info: Info, id: strawberry.ID) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(work, await enrolments.to_manage(work, parse_id(id)))

    @strawberry.field(description="The courses that the caller studies, newest first.")
    async def my_enrolments(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Enrolment]:
        async with info.context.work() as work:
            return await _connection(work, await enrolments.all_mine(work, Slice(first, after)))


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Say that the caller has a lesson open. The time since their last call counts as spent, "
        f"if it is at most {progress.MAX_GAP_SECONDS} s."
    )
    async def visit_lesson(self, info: Info, input: VisitLessonInput) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(
                work, await progress.visit(work, parse_id(input.course_id), parse_id(input.lesson_id))
            )

    @strawberry.mutation(description="Finish a lesson. The last one completes the course and earns its certificate.")
    async def complete_lesson(self, info: Info, input: CompleteLessonInput) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(
                work, await progress.complete(work, parse_id(input.course_id), parse_id(input.lesson_id))
            )

    @strawberry.mutation(description="Start a course again on its newest version, to renew the caller's certificate.")
    async def recertify(self, info: Info, course_id: strawberry.ID) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(work, await progress.recertify(work, parse_id(course_id)))

    @strawberry.mutation(description="Put a student in a group, or take them out. For authors.")
    async def set_group_member(self, info: Info, input: SetGroupMemberInput) -> Enrolment:
        ids = parse_id(input.group_id), parse_id(input.enrolment_id)
        async with info.context.work() as work:
            return await with_standing(work, await groups.set_member(work, *ids, is_member=input.is_member))

    @strawberry.mutation(description="Remove a student. A personal invitation brings them back, with their progress.")
    async def remove_enrolment(self, info: Info, id: strawberry.ID) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(work, await enrolments.remove(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(
        description="A page of a course's students, now and as they progress. A student gets only their own enrolment."
    )
    async def progress_updated(
        self,
        info: Info,
        course_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
        group_id: GroupFilter = None,
        search: Search = None,
    ) -> AsyncGenerator[Connection[Enrolment], None]:
        course, wanted, group = parse_id(course_id), Slice(first, after), parse_optional_id(group_id)

        async def read(work: UnitOfWork) -> Connection[Enrolment]:
            return await _connection(
                work, await enrolments.watched(work, course, wanted, group_id=group, search=search)
            )

        def state(page: Connection[Enrolment]) -> object:
            shown = [edge.node for edge in page.edges]
            return [
                (e.id, e.version, e.own.done, e.seconds // 60, e.completed_at, e.groups, e.certificate) for e in shown
            ]

        async for page in watch(info.context, course, read, state=state):
            yield page


async def with_standing(work: UnitOfWork, row: entities.Enrolment) -> Enrolment:
    return Enrolment.of(await standing.of(work, row))


async def _connection(work: UnitOfWork, page: Page[entities.Enrolment]) -> Connection[Enrolment]:
    standings = await standing.of_all(work, page.rows)
    return connection(page, lambda row: Enrolment.of(standings[row.id]))
