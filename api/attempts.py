from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.core.context import Context, Info, parse_id
from api.core.fields import about, as_id
from api.core.watching import watch
from api.items import Item
from api.kinds import BlockKind
from api.users import User
from domain.attempts import log, showing, sitting
from domain.core.tables import now
from domain.core.text import optional_text
from domain.identity import accounts
from domain.items.quiz import Lockdown

strawberry.enum(Lockdown, description="What the tutor does during an exam: nothing, or only explain wording.")


@strawberry.type(
    description="One go at a quiz, widget, scene or embed. It is for its student and the course's authors."
)
class Attempt:
    id: strawberry.ID = about("The attempt's id.")
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID = about("The lesson.")
    block_id: strawberry.ID = about("The activity.")
    kind: BlockKind = about("An EMBED's score is self-reported: nothing has checked it.")
    title: str = about("The activity's title.")
    number: int = about("From 1.")
    started_at: datetime = about("When it began.")
    deadline: datetime | None = about("When it submits itself.")
    seconds_left: float | None = about("By the server's clock. Null if it is over or has no deadline.")
    finished_at: datetime | None = about("When it was submitted, or its time ran out.")
    lockdown: Lockdown | None = about("Null if the tutor stays on.")
    points: float | None = about("So far. Null until it has been marked.")
    max_points: float | None = about("Null until it has been marked.")
    percent: float | None = about("From 0 to 100.")
    waiting_count: int = about("Answers that have no grade yet, and so far count as nothing.")
    user_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, record: log.Record) -> Self:
        attempt, tally, enrolment = record
        is_ticking = tally.finished_at is None
        return cls(
            id=as_id(attempt.id),
            course_id=as_id(attempt.course_id),
            lesson_id=as_id(attempt.lesson_id),
            block_id=as_id(attempt.block_id),
            **attempt.model_dump(include={"kind", "number", "lockdown"}),
            **tally.model_dump(include={"deadline", "finished_at", "points", "max_points", "waiting_count"}),
            title=attempt.rules["title"],
            started_at=attempt.created_at,
            seconds_left=max(0, (tally.deadline - now()).total_seconds()) if tally.deadline and is_ticking else None,
            percent=tally.percent,
            user_id=enrolment.user_id,
        )

    @strawberry.field(description="A quiz's questions, in this attempt's order.")
    async def items(self, info: Info) -> list[Item]:
        return list(map(Item.of, await info.context.load(showing.items_by_attempt, UUID(self.id)) or ()))

    @strawberry.field(description="Whose it is.")
    async def student(self, info: Info) -> User:
        return User.of(await info.context.load_required(accounts.users_by_id, self.user_id))


@strawberry.type(description="A quiz as it stands for the caller, with any extra time or attempts that they have.")
class QuizSitting:
    rules: JSON = about("The quiz's title and settings.")
    lesson_id: strawberry.ID = about("The lesson that it is in.")
    question_count: int = about("In an attempt.")
    opens_at: datetime | None = about("No attempt can start before.")
    closes_at: datetime | None = about("Any attempt ends then.")
    time_limit_seconds: float | None = about("For each attempt.")
    max_attempts: int | None = about("Null for no limit.")
    obstacle: str | None = about("Why no new attempt can start now.")
    attempts: list[Attempt] = about("The caller's, oldest first. At most the last is unfinished.")

    @classmethod
    def of(cls, context: Context, own: sitting.Sitting) -> Self:
        terms = own.terms
        return cls(
            rules=JSON(terms.quiz.rules()),
            lesson_id=as_id(own.block.lesson_id),
            question_count=terms.quiz.question_count,
            opens_at=terms.opens_at,
            closes_at=terms.closes_at,
            time_limit_seconds=terms.time_limit.total_seconds() if terms.time_limit else None,
            max_attempts=terms.max_attempts,
            obstacle=context.sentence(own.obstacle.stored()) if own.obstacle else None,
            attempts=list(map(Attempt.of, own.records)),
        )


@strawberry.type(description="An answer that the server now holds.")
class SavedAnswer:
    number: int = about("Pass it as `replaces` with the next answer to this question.")


@strawberry.input(description="A quiz in the caller's version of a course.")
class StartAttemptInput:
    course_id: strawberry.ID = about("The course.")
    block_id: strawberry.ID = about("The quiz.")


@strawberry.input(description="An answer to one question.")
class AnswerInput:
    question_id: strawberry.ID = about("The question.")
    response: JSON = about("One of `optionIds`, `pairs`, `isTrue`, `text`, `fileId` or `point`. Empty clears it.")
    replaces: int | None = about("The answer number last seen. A CONFLICT if another sender's is newer.", default=None)
    sender: str | None = about("Any name for this tab or device, so that it can resend safely.", default=None)

    def parsed(self) -> sitting.Answer:
        sender = optional_text(self.sender, field="sender", limit=60)
        return sitting.Answer(parse_id(self.question_id), self.response, self.replaces, sender)


@strawberry.input(description="An answer to save.")
class SaveAnswerInput(AnswerInput):
    attempt_id: strawberry.ID = about("The caller's attempt.")


@strawberry.input(description="An attempt to hand in.")
class SubmitAttemptInput:
    attempt_id: strawberry.ID = about("The caller's attempt.")
    answers: list[AnswerInput] | None = about("Any that haven't been saved yet.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A quiz in the caller's version of a course. For its students.")
    async def quiz_sitting(self, info: Info, course_id: strawberry.ID, block_id: strawberry.ID) -> QuizSitting:
        async with info.context.work() as work:
            return QuizSitting.of(info.context, await sitting.sitting_of(work, parse_id(course_id), parse_id(block_id)))

    @strawberry.field(description="An attempt. For its student and the course's authors.")
    async def attempt(self, info: Info, id: strawberry.ID) -> Attempt:
        async with info.context.work() as work:
            return Attempt.of(await showing.get(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Begin an attempt, or get the one that is under way.")
    async def start_attempt(self, info: Info, input: StartAttemptInput) -> Attempt:
        async with info.context.work() as work:
            return Attempt.of(await sitting.start(work, parse_id(input.course_id), parse_id(input.block_id)))

    @strawberry.mutation(description="Save one answer. Sending it again changes nothing.")
    async def save_answer(self, info: Info, input: SaveAnswerInput) -> SavedAnswer:
        async with info.context.work() as work:
            return SavedAnswer(number=await sitting.save(work, parse_id(input.attempt_id), input.parsed()))

    @strawberry.mutation(description="Hand an attempt in. One that is over is returned unchanged.")
    async def submit_attempt(self, info: Info, input: SubmitAttemptInput) -> Attempt:
        async with info.context.work() as work:
            answers = [each.parsed() for each in input.answers or ()]
            return Attempt.of(await sitting.submit(work, parse_id(input.attempt_id), answers))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="An attempt now, and after each answer, change of deadline and grade.")
    async def attempt_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Attempt, None]:
        key = parse_id(id)
        async for record in watch(
            info.context, key, lambda work: showing.get(work, key), state=lambda each: each.tally.entry_count
        ):
            yield Attempt.of(record)
