from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.attempts import Attempt
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.enrolments import GroupFilter, Search
from api.kinds import BlockKind
from api.users import User, load_name
from domain.attempts.entities import Counting
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.gradebook import adjusting, entities, students, table
from domain.identity import accounts
from domain.learning import enrolments

strawberry.enum(Counting, description="Which of a student's attempts gives their grade.")

Whose = Annotated[strawberry.ID | None, strawberry.argument(description="For authors. Left out, the caller's own.")]


@strawberry.type(name="GradebookColumn", description="A quiz, widget or embed, as a column of the gradebook.")
class Activity:
    block_id: strawberry.ID = about("Its block.")
    lesson_id: strawberry.ID = about("Its lesson.")
    kind: BlockKind = about("What it is.")
    title: str = about("Its title.")
    is_graded: bool = about("Whether it counts towards the total. If not, it is practice.")
    is_self_reported: bool = about("Whether its scores come from the student's browser, unchecked.")
    pass_mark: float | None = about("In percent.")
    weight: float = about("Among the graded activities.")
    counting: Counting = about("Which attempt counts.")

    @classmethod
    def of(cls, column: table.Column) -> Self:
        return cls(
            block_id=as_id(column.block_id),
            lesson_id=as_id(column.lesson_id),
            is_self_reported=column.kind is BlockKind.EMBED,
            pass_mark=column.quiz.pass_mark if column.quiz else None,
            **{name: getattr(column, name) for name in ("kind", "title", "is_graded", "weight", "counting")},
        )


@strawberry.type(description="One student's grade for one activity.")
class Grade:
    block_id: strawberry.ID = about("The activity.")
    percent: float | None = about("Null if they have none.")
    attempt_count: int = about("Their marked attempts.")
    is_waiting: bool = about("Whether an answer has no grade yet, so that the percent may rise.")
    is_overridden: bool = about("Whether an author set it.")
    is_missed: bool = about("Whether the quiz closed without an attempt. That counts as 0.")
    is_passed: bool | None = about("Null without a pass mark, or until it is known.")
    column: strawberry.Private[table.Column]

    @classmethod
    def of(cls, cell: table.Cell) -> Self:
        return cls(block_id=as_id(cell.column.block_id), is_passed=cell.is_passed, **cell._asdict())

    @strawberry.field(description="As the student's version has it.")
    def activity(self) -> Activity:
        return Activity.of(self.column)


@strawberry.type(description="One student's grades.")
class GradeRow:
    enrolment_id: strawberry.ID = about("Their enrolment.")
    total: float | None = about("In percent: the weighted mean of the graded activities that they have done or missed.")
    grades: list[Grade] = about("For each activity of their version, in order.")
    user_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: table.Row) -> Self:
        own = row.enrolment
        return cls(
            enrolment_id=as_id(own.id), total=row.total, grades=list(map(Grade.of, row.cells)), user_id=own.user_id
        )

    @strawberry.field(description="Who they are.")
    async def student(self, info: Info) -> User:
        return User.of(await info.context.load_required(accounts.users_by_id, self.user_id))


@strawberry.type(description="A change that an author made to a grade.")
class GradeOverride:
    at: datetime = about("When.")
    percent: float | None = about("Null if it gave the attempts their say again.")
    reason: str | None = about("Why. The student sees it.")
    author_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.GradeOverride) -> Self:
        return cls(at=row.created_at, **row.model_dump(include={"percent", "reason", "author_id"}))

    @strawberry.field(description="The name of whoever made it.")
    async def author(self, info: Info) -> str | None:
        return await load_name(info, self.author_id)


@strawberry.type(description="What a grade rests on.")
class GradeHistory:
    attempts: list[Attempt] = about("Oldest first.")
    overrides: list[GradeOverride] = about("Newest first.")


@strawberry.input(description="How an activity counts. It takes effect at once.")
class WeighActivityInput:
    course_id: strawberry.ID = about("The course.")
    block_id: strawberry.ID = about("A published activity.")
    weight: float | None = about(f"From 0 to {adjusting.MAX_WEIGHT}. Left out, it stays.", default=None)
    counting: Counting | None = about("Left out, it stays.", default=None)


@strawberry.input(description="An author's grade for a whole activity.")
class OverrideGradeInput:
    enrolment_id: strawberry.ID = about("The student.")
    block_id: strawberry.ID = about("An activity of their version.")
    percent: float | None = about("Left out, their attempts count again.", default=None)
    reason: str | None = about(f"Up to {adjusting.MAX_REASON} characters.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="The activities of every version that is in use, the newest first. For authors.")
    async def activities(self, info: Info, course_id: strawberry.ID) -> list[Activity]:
        async with info.context.work() as work:
            return list(map(Activity.of, (await table.for_author(work, parse_id(course_id))).columns))

    @strawberry.field(description="Each student's grades. For authors. It is also at `/reports/grades.csv?course=ID`.")
    async def gradebook(
        self,
        info: Info,
        course_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
        group_id: GroupFilter = None,
        search: Search = None,
    ) -> Connection[GradeRow]:
        course, group = parse_id(course_id), parse_optional_id(group_id)
        async with info.context.work() as work:
            page = await enrolments.listed(work, course, Slice(first, after), group_id=group, search=search)
            rows = {r.enrolment.id: r for r in await table.rows(work, await table.for_author(work, course), page.rows)}
        return connection(page, lambda each: GradeRow.of(rows[each.id]))

    @strawberry.field(description="One student's grades in a course.")
    async def grades(self, info: Info, course_id: strawberry.ID, enrolment_id: Whose = None) -> GradeRow:
        async with info.context.work() as work:
            student = await students.find(work, parse_id(course_id), parse_optional_id(enrolment_id))
            return GradeRow.of(await table.row_of(work, student))

    @strawberry.field(description="One student's attempts at an activity, and the overrides of their grade.")
    async def grade_history(
        self, info: Info, course_id: strawberry.ID, block_id: strawberry.ID, enrolment_id: Whose = None
    ) -> GradeHistory:
        async with info.context.work() as work:
            student = await students.find(work, parse_id(course_id), parse_optional_id(enrolment_id))
            records, overrides = await students.history(work, student, parse_id(block_id))
        return GradeHistory(attempts=list(map(Attempt.of, records)), overrides=list(map(GradeOverride.of, overrides)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Set an activity's weight, or which attempt counts. For authors.")
    async def weigh_activity(self, info: Info, input: WeighActivityInput) -> Activity:
        ids = parse_id(input.course_id), parse_id(input.block_id)
        async with info.context.work() as work:
            return Activity.of(await adjusting.weigh(work, *ids, input.weight, input.counting))

    @strawberry.mutation(description="Set a student's grade, whatever their attempts say. For authors.")
    async def override_grade(self, info: Info, input: OverrideGradeInput) -> GradeRow:
        ids = parse_id(input.enrolment_id), parse_id(input.block_id)
        async with info.context.work() as work:
            return GradeRow.of(await adjusting.override(work, *ids, input.percent, input.reason))
