"""Generating a scene, and changing one by asking or by hand."""

from typing import Self

import strawberry
from strawberry.scalars import JSON

import scene_dsl
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from api.runs import Run
from api.scenes import SceneCheck
from domain.generation.practicals import editing, offers, pipeline
from domain.practicals import arranging
from scene_dsl import staging, viewing


@strawberry.input(description="A practical to generate.")
class GenerateSceneInput:
    course_id: strawberry.ID = about("The course.")
    prompt: str = about("Which procedure of the materials, or its steps as a numbered list.")
    lesson_id: strawberry.ID | None = about("Left out, it gets a new lesson at the end.", default=None)


@strawberry.type(description="A scene that is being generated.")
class PendingScene:
    id: strawberry.ID = about("For `scene`, once the run has succeeded.")
    run: Run = about("If it fails, its error says why, and nothing is added.")


@strawberry.type(description="A procedure in the materials that has no practical yet.")
class PracticalOffer:
    title: str = about("Its heading.")
    step_count: int = about("About how many steps its practical would have.")
    prompt: str = about("For `generateScene`.")
    lesson_id: strawberry.ID | None = about("The generated lesson that teaches it.")


@strawberry.type(description="A change to a scene that has not been made.")
class SceneEdit:
    patch: JSON = about("The change, as a JSON Patch.")
    document: JSON = about("With the change. To make it, pass this to `updateBlock`.")
    check: SceneCheck = about("Of the changed scene.")

    @classmethod
    def of(cls, info: Info, proposal: editing.Proposal) -> Self:
        operations = [each._asdict() for each in proposal.patch]
        return cls(patch=JSON(operations), document=JSON(proposal.document), check=SceneCheck.of(info, proposal.check))


@strawberry.input(description="A wish in the author's own words.")
class ProposeSceneEditInput:
    course_id: strawberry.ID = about("The course.")
    document: JSON = about("The scene as it stands.")
    wish: str = about("Up to 300 characters.")


@strawberry.input(description="What is done to one thing. What is left out stays as it is.")
class ArrangeSceneInput:
    course_id: strawberry.ID = about("The course.")
    document: JSON = about("The scene as it stands.")
    entity_id: str | None = about("Left out, a new thing is added in a free place.", default=None)
    position: list[float] | None = about("Its x, y and z in the world. It comes to rest near there.", default=None)
    rotation: float | None = about("In degrees, in the world.", default=None)
    scale: float | None = about("From 0.05 to 20.", default=None)
    shape: JSON | None = about(
        "A `prop`, `model` or `primitives` to give it, and for a new thing a `name`.", default=None
    )


@strawberry.type(description="A scene after a thing was handled. It has not been checked or stored.")
class SceneArrangement:
    document: JSON = about("With the change.")
    entity_id: str = about("The thing.")
    stage: JSON | None = about("As `SceneCheck.stage`.")
    view: JSON | None = about("As `SceneCheck.view`.")


@strawberry.type
class Query:
    @strawberry.field(
        description="What a common wish, such as “allow 60 seconds”, would change. For the course's authors."
    )
    async def scene_edit(self, info: Info, course_id: strawberry.ID, document: JSON, wish: str) -> SceneEdit:
        async with info.context.work() as work:
            return SceneEdit.of(info, await editing.propose(work, parse_id(course_id), document, wish))

    @strawberry.field(description="What came of `proposeSceneEdit`, by the id of its run, once that has succeeded.")
    async def proposed_scene_edit(self, info: Info, id: strawberry.ID) -> SceneEdit:
        async with info.context.work() as work:
            return SceneEdit.of(info, await editing.outcome(work, parse_id(id)))

    @strawberry.field(
        description="Add, move, turn, scale or replace a thing, and let it settle. For the course's authors."
    )
    async def arrange_scene(self, info: Info, input: ArrangeSceneInput) -> SceneArrangement:
        handling = arranging.Handling(input.entity_id, input.position, input.rotation, input.scale, input.shape)
        async with info.context.work() as work:
            document, entity_id, world = await arranging.arrange(
                work, parse_id(input.course_id), input.document, handling
            )
        stage = JSON(staging.stage(world)) if world else None
        view = JSON(viewing.view(world, scene_dsl.begin(world).state, shows_steps=True)) if world else None
        return SceneArrangement(document=JSON(document), entity_id=entity_id, stage=stage, view=view)

    @strawberry.field(description="In the order of the materials. For the course's authors.")
    async def practical_offers(self, info: Info, course_id: strawberry.ID) -> list[PracticalOffer]:
        async with info.context.work() as work:
            found = await offers.for_course(work, parse_id(course_id))
        return [
            PracticalOffer(
                title=each.title, step_count=each.step_count, prompt=each.prompt, lesson_id=optional_id(lesson)
            )
            for each, lesson in found
        ]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Plan, lay out and prove a scene, then add it to the draft.")
    async def generate_scene(self, info: Info, input: GenerateSceneInput) -> PendingScene:
        place = parse_id(input.course_id), parse_optional_id(input.lesson_id)
        async with info.context.work() as work:
            scene_id, run = await pipeline.request(work, *place, input.prompt)
            return PendingScene(id=as_id(scene_id), run=Run.of(run))

    @strawberry.mutation(description="Have the language model work out a wish that `sceneEdit` doesn't understand.")
    async def propose_scene_edit(self, info: Info, input: ProposeSceneEditInput) -> Run:
        async with info.context.work() as work:
            return Run.of(await editing.request(work, parse_id(input.course_id), input.document, input.wish))
