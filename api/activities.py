"""Widgets and embeds. Both are blocks, so they are made and changed as any other is."""

from enum import StrEnum
from typing import Annotated

import strawberry
from strawberry.scalars import JSON

from api.attempts import Attempt
from api.citations import Citation
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about
from api.runs import Run
from domain.attempts import activities, trials
from domain.attempts.activities import Report
from domain.embeds import catalogue
from domain.generation import extras

strawberry.enum(Report, name="EmbedReport", description="What an embedded page says has happened.")


@strawberry.enum(description="A kind of widget.")
class WidgetType(StrEnum):
    SLIDERS = "SLIDERS"
    SORTING = "SORTING"
    TIMELINE = "TIMELINE"
    DIAGRAM = "DIAGRAM"
    SCENARIO = "SCENARIO"


@strawberry.type(description="Something that would stop a widget from working.")
class WidgetFault:
    pointer: str = about("A JSON Pointer into its document.")
    message: str = about("What is wrong.")


@strawberry.type(description="Whether a widget works.")
class WidgetCheck:
    faults: list[WidgetFault] = about("All of them.")
    view: JSON | None = about("What students would get. Null if there is a fault.")


@strawberry.type(description="What came of a move in a widget.")
class WidgetOutcome:
    share: float | None = about("The score from 0 to 1. Null until a scenario has ended.")
    shown: JSON = about("An exercise's `parts` with their shares, or a scenario's next `scene` and `feedback`.")
    citations: list[Citation] = about("The widget's sources, once it has been solved.")


@strawberry.type(description="A simulation to embed.")
class EmbedListing:
    provider: str = about("Who made it.")
    title: str = about("In the caller's language, if we have it.")
    url: str = about("For the `url` of an EMBED block.")


@strawberry.input(description="A move in a widget.")
class PlayWidgetInput:
    course_id: strawberry.ID = about("The course.")
    block_id: strawberry.ID = about("A widget in the caller's version.")
    response: JSON = about("As for a question. For a scenario, `optionIds` are all the choices so far.")


@strawberry.input(description="A move in a widget that need not have been saved.")
class TryWidgetInput:
    course_id: strawberry.ID = about("A course that the caller authors.")
    document: JSON = about("The widget.")
    response: JSON = about("As for `playWidget`.")


@strawberry.input(description="What an embedded page has said.")
class ReportEmbedInput:
    course_id: strawberry.ID = about("The course.")
    block_id: strawberry.ID = about("An embed in the caller's version.")
    report: Report = about("What happened.")
    value: float | None = about("From 0 to 1. PROGRESS and SCORE need it.", default=None)


@strawberry.input(description="A widget to make from what a lesson teaches.")
class GenerateWidgetInput:
    lesson_id: strawberry.ID = about("A lesson of a draft.")
    type: WidgetType | None = about("Left out, whichever suits the text.", default=None)
    wish: str | None = about(f"What it should be about, in up to {extras.MAX_WISH} characters.", default=None)
    attachment_id: strawberry.ID | None = about("The picture for a DIAGRAM.", default=None)
    position: int | None = about("Among the lesson's blocks. Left out, at the end.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="Check a widget's document without saving it. For a course's authors.")
    async def check_widget(self, info: Info, course_id: strawberry.ID, document: JSON) -> WidgetCheck:
        async with info.context.work() as work:
            faults, view = await trials.check_widget(work, parse_id(course_id), document)
        said = [WidgetFault(pointer=at, message=info.context.sentence(why.stored())) for at, why in faults]
        return WidgetCheck(faults=said, view=JSON(view) if view else None)

    @strawberry.field(description="Play a widget as a student would. Nothing is stored. For authors.")
    async def try_widget(self, info: Info, input: TryWidgetInput) -> WidgetOutcome:
        async with info.context.work() as work:
            outcome = await trials.of_widget(work, parse_id(input.course_id), input.document, input.response)
        return WidgetOutcome(share=outcome.share, shown=JSON(outcome.shown), citations=[])

    @strawberry.field(description="Simulations by PhET, GeoGebra, H5P, Falstad and Open Source Physics.")
    async def embed_catalogue(
        self, info: Info, search: Annotated[str, strawberry.argument(description="A title, maker or subject.")] = ""
    ) -> list[EmbedListing]:
        await info.context.require_sign_in()
        found = catalogue.search(search[:200], info.context.caller.language)
        return [EmbedListing(provider=each.provider, title=each.title, url=each.url) for each in found]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Make a move in a widget. Each check, and each ending, is an attempt.")
    async def play_widget(self, info: Info, input: PlayWidgetInput) -> WidgetOutcome:
        ids = parse_id(input.course_id), parse_id(input.block_id)
        async with info.context.work() as work:
            outcome, cited = await activities.play_widget(work, *ids, input.response)
        return WidgetOutcome(share=outcome.share, shown=JSON(outcome.shown), citations=list(map(Citation.of, cited)))

    @strawberry.mutation(description="Record what an embed says of the caller's work. It counts as self-reported.")
    async def report_embed(self, info: Info, input: ReportEmbedInput) -> Attempt:
        ids = parse_id(input.course_id), parse_id(input.block_id)
        async with info.context.work() as work:
            return Attempt.of(await activities.report(work, *ids, input.report, input.value))

    @strawberry.mutation(description="Plan, compile, check and repair a widget, then add it to the lesson.")
    async def generate_widget(self, info: Info, input: GenerateWidgetInput) -> Run:
        asked = parse_id(input.lesson_id), input.type, input.wish, parse_optional_id(input.attachment_id)
        async with info.context.work() as work:
            return Run.of(await extras.request_widget(work, *asked, input.position))
