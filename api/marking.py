from datetime import datetime
from typing import Annotated, Any, Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.attempts import Attempt
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.items import Grading, Item
from api.users import load_name
from domain.attempts import access, entities, reviewing, rubrics, showing
from domain.attempts.entities import Event, ReviewReason
from domain.core.errors import Invalid
from domain.core.paging import DEFAULT_PAGE, Slice

strawberry.enum(ReviewReason, description="A student asked, the grader was unsure, or nothing could grade it.")
strawberry.enum(Event, name="AttemptEvent", description="What an entry in an attempt's log records.")

MAX_POINTS = 1000


@strawberry.type(name="AnswerReview", description="An answer that waits for a person.")
class Review:
    id: strawberry.ID = about("The review's id.")
    reason: ReviewReason = about("Why it waits.")
    row: strawberry.Private[entities.Review]

    @classmethod
    def of(cls, row: entities.Review) -> Self:
        return cls(id=as_id(row.id), reason=row.reason, row=row)

    @strawberry.field(description="The attempt that it is in.")
    async def attempt(self, info: Info) -> Attempt:
        return Attempt.of(await info.context.load_required(access.by_id, self.row.attempt_id))

    @strawberry.field(description="The question and its answer.")
    async def item(self, info: Info) -> Item:
        items = await info.context.load_required(showing.items_by_attempt, self.row.attempt_id)
        return Item.of(next(each for each in items if each.question_id == self.row.question_id))


@strawberry.type(name="AttemptLogEntry", description="An entry in an attempt's log, which is never changed.")
class LogEntry:
    event: Event = about("What happened.")
    at: datetime = about("When.")
    question_id: strawberry.ID | None = about("The question, if it is about one.")
    points: float | None = about("For MARKED the attempt's by the keys, and for OVERRIDDEN the question's.")
    comment: str | None = about("What the student or author wrote.")
    author_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.LogEntry, words: dict[str, Any]) -> Self:
        shown: dict[str, Any] = {
            "points": row.facts.get("points"),
            "comment": words.get("comment"),
            "author_id": row.author_id,
        }
        return cls(event=row.event, at=row.created_at, question_id=optional_id(row.question_id), **shown)

    @strawberry.field(description="The name of the author who overrode a grade.")
    async def author(self, info: Info) -> str | None:
        return await load_name(info, self.author_id)


@strawberry.input(description="A sample answer to grade. Nothing is stored.")
class PreviewGradingInput:
    course_id: strawberry.ID = about("A course that the caller authors.")
    prompt: str = about("The question.")
    model_answer: str = about("An answer that earns full marks.")
    max_points: float = about(f"Up to {MAX_POINTS}.")
    answer: str = about("The answer to grade.")
    criteria: JSON | None = about("A rubric's criteria. Left out, they follow from the model answer.", default=None)


@strawberry.input(description="An open question that needs a rubric.")
class DraftRubricInput:
    course_id: strawberry.ID = about("A course that the caller authors.")
    prompt: str = about("The question.")
    model_answer: str | None = about("Left out, the rubric comes from the materials.", default=None)


@strawberry.input(description="An author's grade for one answer.")
class GradeAnswerInput:
    attempt_id: strawberry.ID = about("A finished attempt.")
    question_id: strawberry.ID = about("One of its questions.")
    points: float | None = about("Left out, the automatic grade stands again.", default=None)
    comment: str | None = about("The student sees it at once, whenever the answers are shown.", default=None)


@strawberry.input(description="A student's request to look at a grade again.")
class RequestRegradeInput:
    attempt_id: strawberry.ID = about("The caller's finished attempt.")
    question_id: strawberry.ID = about("One of its questions.")
    reason: str = about(f"Up to {reviewing.MAX_COMMENT} characters.")


@strawberry.type
class Query:
    @strawberry.field(description="The answers that wait for a person, oldest first. For a course's authors.")
    async def review_queue(
        self,
        info: Info,
        course_id: strawberry.ID,
        question_id: Annotated[strawberry.ID | None, strawberry.argument(description="Only this question's.")] = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Review]:
        async with info.context.work() as work:
            page = await reviewing.queue(work, parse_id(course_id), parse_optional_id(question_id), Slice(first, after))
        return connection(page, Review.of)

    @strawberry.field(description="An attempt's log without its answers, oldest first. For the course's authors.")
    async def attempt_log(self, info: Info, id: strawberry.ID) -> list[LogEntry]:
        async with info.context.work() as work:
            return [LogEntry.of(*each) for each in await reviewing.history(work, parse_id(id))]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Try the grader of open answers. For authors.")
    async def preview_grading(self, info: Info, input: PreviewGradingInput) -> Grading:
        asked = parse_id(input.course_id), input.prompt, input.model_answer, input.criteria, input.answer
        async with info.context.work() as work:
            if not 0 <= input.max_points <= MAX_POINTS:
                raise Invalid("Give a number from 0 to {limit}.", field="maxPoints", limit=MAX_POINTS)
            rubric, verdict = await rubrics.try_out(work, *asked)
        return Grading.of(verdict, rubric, input.max_points, info.context.caller.language)

    @strawberry.mutation(description="A rubric to edit, approve and put in a question's content. Nothing is stored.")
    async def draft_rubric(self, info: Info, input: DraftRubricInput) -> JSON:
        async with info.context.work() as work:
            return JSON(
                (await rubrics.draft(work, parse_id(input.course_id), input.prompt, input.model_answer)).as_json()
            )

    @strawberry.mutation(description="Set an answer's grade, which takes it off the queue. For authors.")
    async def grade_answer(self, info: Info, input: GradeAnswerInput) -> Attempt:
        ids = parse_id(input.attempt_id), parse_id(input.question_id)
        async with info.context.work() as work:
            return Attempt.of(await reviewing.override(work, *ids, input.points, input.comment))

    @strawberry.mutation(description="Put one of the caller's answers on the authors' queue.")
    async def request_regrade(self, info: Info, input: RequestRegradeInput) -> Attempt:
        ids = parse_id(input.attempt_id), parse_id(input.question_id)
        async with info.context.work() as work:
            return Attempt.of(await reviewing.dispute(work, *ids, input.reason))
