from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.users import load_name
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.learning import enrolments, entities, feedback


@strawberry.type(description="What a student thought of a lesson.")
class LessonFeedback:
    id: strawberry.ID = about("The feedback's id.")
    created_at: datetime = about("When it was first given.")
    lesson_id: strawberry.ID = about("The lesson.")
    lesson_title: str = about("Its title then.")
    version: int = about("The publication that the student read.")
    rating: int = about("From 1 to 5.")
    comment: str | None = about("What they added.")
    enrolment_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Feedback) -> Self:
        shown = row.model_dump(include={"created_at", "lesson_title", "version", "rating", "comment", "enrolment_id"})
        return cls(id=as_id(row.id), lesson_id=as_id(row.lesson_id), **shown)

    @strawberry.field(description="Who gave it. Null if they have left the course.")
    async def student_name(self, info: Info) -> str | None:
        enrolment = await info.context.load(enrolments.by_id, self.enrolment_id)
        return await load_name(info, enrolment.user_id if enrolment else None)


@strawberry.input(description="A student's view of a lesson, which its authors see with their name.")
class GiveFeedbackInput:
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID = about("The lesson.")
    rating: int = about("From 1 to 5.")
    comment: str | None = about(f"Up to {feedback.MAX_COMMENT} characters.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="What students have said of a course's lessons, newest first. For its authors.")
    async def lesson_feedback(
        self,
        info: Info,
        course_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
        version: Annotated[int | None, strawberry.argument(description="Only of this publication.")] = None,
    ) -> Connection[LessonFeedback]:
        async with info.context.work() as work:
            return connection(
                await feedback.received(work, parse_id(course_id), version, Slice(first, after)), LessonFeedback.of
            )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Rate a lesson. Doing it again replaces the caller's earlier view.")
    async def give_feedback(self, info: Info, input: GiveFeedbackInput) -> LessonFeedback:
        ids = parse_id(input.course_id), parse_id(input.lesson_id)
        async with info.context.work() as work:
            return LessonFeedback.of(await feedback.give(work, *ids, input.rating, input.comment))
