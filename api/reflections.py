from collections.abc import AsyncGenerator
from datetime import datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry

from api.conversations import Conversation
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.core.watching import watch
from api.reflection_protocols import ReflectionStage, stages_of
from domain.conversations import access
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.reflection import entities, parsing, sessions, summaries, versions
from domain.reflection.engine import Reason
from domain.reflection.protocol import Part

strawberry.enum(Reason, name="ReflectionReason", description="Why an answer did or did not end its stage.")

_PARTS = {
    "event_summary": Part.EVENT,
    "challenges": Part.CHALLENGES,
    "strategies": Part.STRATEGIES,
    "next_goal": Part.GOAL,
    "share_plan": Part.SHARING,
}


@strawberry.enum(description="Whether a reflection has reached its end.")
class ReflectionStatus(Enum):
    ACTIVE = "ACTIVE"
    COMPLETED = "COMPLETED"


@strawberry.type(description="The student's own sentences, sorted. A part is empty if they said nothing for it.")
class ReflectionSummary:
    event_summary: str = about("What happened.")
    challenges: str = about("What is hard.")
    strategies: str = about("What could help.")
    next_goal: str = about("What they will do.")
    share_plan: str = about("Whom they will tell.")
    is_corrected: bool = about("Whether the student has changed it.")


@strawberry.type(description="What the engine made of one answer.")
class ReflectionTransition:
    stage: str = about("The stage that was answered.")
    met: list[str] = about("The criteria that the answer met.")
    judged_by: str = about("The language model that said so, or `none`.")
    next_stage: str = about("The same stage, a later one, or END.")
    reason: Reason = about("Why.")


@strawberry.type(description="A guided conversation about something that happened. It is its student's alone.")
class Reflection:
    id: strawberry.ID = about("The reflection's id.")
    course_id: strawberry.ID = about("Its course.")
    occasion: str = about("The title of its schedule, or else of the course.")
    status: ReflectionStatus = about("It changes, like `stage`, before the reply is COMPLETE.")
    stage: str = about("The key of its stage, which is the last one once it is completed.")
    prompt_version: str = about("Of the prompts, or of the rules that stand in for them.")
    model_name: str = about("The language models that have taken part, or `none`.")
    summary: ReflectionSummary | None = about("Null until it is completed.")
    task_id: strawberry.ID | None = about("The task that the goal became.")
    created_at: datetime = about("When it was started.")
    completed_at: datetime | None = about("When it ended.")
    protocol_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Reflection) -> Self:
        parts = {name: row.summary[part] for name, part in _PARTS.items()} if row.summary else None
        return cls(
            id=as_id(row.id),
            course_id=as_id(row.course_id),
            status=ReflectionStatus.COMPLETED if row.completed_at else ReflectionStatus.ACTIVE,
            summary=ReflectionSummary(**parts, is_corrected=bool(row.corrections)) if parts else None,
            task_id=optional_id(row.task_id),
            **row.model_dump(
                include={
                    "occasion",
                    "stage",
                    "prompt_version",
                    "model_name",
                    "created_at",
                    "completed_at",
                    "protocol_id",
                }
            ),
        )

    @strawberry.field(description="Where the student answers, with `sendMessage`. Deleting it deletes the reflection.")
    async def conversation(self, info: Info) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await access.get(work, UUID(self.id)))

    @strawberry.field(description="The version of the course's protocol that it follows.")
    async def protocol_version(self, info: Info) -> int:
        return (await info.context.load_required(versions.by_id, self.protocol_id)).number

    @strawberry.field(description="That protocol's stages, in order. A branch may pass some by.")
    async def stages(self, info: Info) -> list[ReflectionStage]:
        return stages_of(
            info, parsing.parse((await info.context.load_required(versions.by_id, self.protocol_id)).source)
        )

    @strawberry.field(description="One for each answer, in order.")
    async def transitions(self, info: Info) -> list[ReflectionTransition]:
        steps = await info.context.load_required(sessions.steps_of, UUID(self.id))
        return [
            ReflectionTransition(**each.model_dump(include={"stage", "met", "judged_by", "next_stage", "reason"}))
            for each in steps
        ]


@strawberry.input(description="A reflection to begin.")
class StartReflectionInput:
    course_id: strawberry.ID = about("The course. It need not be published.")
    schedule_id: strawberry.ID | None = about("One that is due. If it has been begun, that is returned.", default=None)


@strawberry.input(
    description=f"Corrections, each up to {summaries.LONGEST_PART} characters. Null leaves a part as it is."
)
class CorrectReflectionSummaryInput:
    id: strawberry.ID = about("One of the caller's completed reflections.")
    event_summary: str | None = about("What happened.", default=None)
    challenges: str | None = about("What is hard.", default=None)
    strategies: str | None = about("What could help.", default=None)
    next_goal: str | None = about("What they will do. Its task follows, unless it is done.", default=None)
    share_plan: str | None = about("Whom they will tell.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's reflections.")
    async def reflection(self, info: Info, id: strawberry.ID) -> Reflection:
        async with info.context.work() as work:
            return Reflection.of(await sessions.get(work, parse_id(id)))

    @strawberry.field(description="The caller's reflections in a course, newest first.")
    async def reflections(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Reflection]:
        async with info.context.work() as work:
            return connection(await sessions.mine(work, parse_id(course_id), Slice(first, after)), Reflection.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Begin a reflection. Its conversation opens with the first question.")
    async def start_reflection(self, info: Info, input: StartReflectionInput) -> Reflection:
        ids = parse_id(input.course_id), parse_optional_id(input.schedule_id)
        async with info.context.work() as work:
            return Reflection.of(await sessions.start(work, *ids, language=info.context.caller.language))

    @strawberry.mutation(description="Correct a summary.")
    async def correct_reflection_summary(self, info: Info, input: CorrectReflectionSummaryInput) -> Reflection:
        changes = {part: text for name, part in _PARTS.items() if (text := getattr(input, name)) is not None}
        async with info.context.work() as work:
            return Reflection.of(await summaries.correct(work, parse_id(input.id), changes))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A reflection now and at each new stage, until it is completed.")
    async def reflection_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Reflection, None]:
        key = parse_id(id)
        async for row in watch(
            info.context,
            key,
            lambda work: sessions.get(work, key),
            state=lambda row: (row.stage, row.completed_at),
            until=lambda row: row.completed_at is not None,
        ):
            yield Reflection.of(row)
