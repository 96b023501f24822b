from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.users import load_name
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.reflection import entities, parsing, protocol, versions


@strawberry.type(description="A stage of a reflection protocol.")
class ReflectionStage:
    key: str = about("As `Reflection.stage` and `Message.stage` give it.")
    title: str = about("In the caller's language, if the protocol has it.")
    question: str = about("What it opens with, as a template.")
    min_turns: int = about("The fewest answers that it takes.")
    max_turns: int = about("After this many answers it ends, whatever they were.")

    @classmethod
    def of(cls, stage: protocol.Stage, language: str) -> Self:
        title, question = (protocol.in_language(each, language) for each in (stage.title, stage.question))
        return cls(
            key=stage.key, title=title, question=question, min_turns=stage.min_turns, max_turns=stage.max_turns or 0
        )


@strawberry.type(description="One version of a course's reflection protocol. It never changes.")
class ReflectionProtocol:
    id: strawberry.ID = about("The version's id.")
    version: int = about("From 1, which is the default.")
    source: str = about("Its YAML.")
    created_at: datetime = about("When it was saved.")
    saved_by_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.ProtocolVersion) -> Self:
        return cls(
            id=as_id(row.id), version=row.number, source=row.source, created_at=row.created_at, saved_by_id=row.saved_by
        )

    @strawberry.field(description="Who saved it. Null for the default.")
    async def saved_by(self, info: Info) -> str | None:
        return await load_name(info, self.saved_by_id)

    @strawberry.field(description="Its stages, in order.")
    def stages(self, info: Info) -> list[ReflectionStage]:
        return stages_of(info, parsing.parse(self.source))


@strawberry.input(description="A protocol for a course's reflections.")
class SaveReflectionProtocolInput:
    course_id: strawberry.ID = about("The course.")
    source: str = about(f"YAML, up to {parsing.LONGEST} characters.")
    based_on: int | None = about(
        "The version that was edited. If there is a newer one, it fails with CONFLICT.", default=None
    )


@strawberry.type
class Query:
    @strawberry.field(description="The versions of a course's protocol, newest first. For its authors.")
    async def reflection_protocols(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[ReflectionProtocol]:
        async with info.context.work() as work:
            return connection(
                await versions.listed(work, parse_id(course_id), Slice(first, after)), ReflectionProtocol.of
            )

    @strawberry.field(
        description="The stages that some YAML would give, or the error that saving it would. For authors."
    )
    async def check_reflection_protocol(
        self, info: Info, course_id: strawberry.ID, source: str
    ) -> list[ReflectionStage]:
        async with info.context.work() as work:
            return stages_of(info, await versions.check(work, parse_id(course_id), source))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a version, which new reflections follow. A fault is refused with its line.")
    async def save_reflection_protocol(self, info: Info, input: SaveReflectionProtocolInput) -> ReflectionProtocol:
        async with info.context.work() as work:
            return ReflectionProtocol.of(
                await versions.save(work, parse_id(input.course_id), input.source, input.based_on)
            )


def stages_of(info: Info, parsed: protocol.Protocol) -> list[ReflectionStage]:
    return [ReflectionStage.of(each, info.context.caller.language) for each in parsed.stages]
