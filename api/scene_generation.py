"""Generating a scene, and changing one by asking."""

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id
from api.runs import Run
from api.scenes import SceneCheck
from domain.generation.practicals import editing, pipeline


@strawberry.input(description="A practical to generate.")
class GenerateSceneInput:
    course_id: strawberry.ID = about("The course.")
    prompt: str = about("Which procedure of the materials, or its steps as a numbered list.")
    lesson_id: strawberry.ID | None = about("Left out, it gets a new lesson at the end.", default=None)


@strawberry.type(description="A scene that is being generated.")
class PendingScene:
    id: strawberry.ID = about("For `scene`, once the run has succeeded.")
    run: Run = about("If it fails, its error says why, and nothing is added.")


@strawberry.type(description="A change to a scene that has not been made.")
class SceneEdit:
    patch: JSON = about("The change, as a JSON Patch.")
    document: JSON = about("With the change. To make it, pass this to `updateBlock`.")
    check: SceneCheck = about("Of the changed scene.")


@strawberry.type
class Query:
    @strawberry.field(description="What a wish such as “allow 60 seconds” would change. For the course's authors.")
    async def scene_edit(self, info: Info, course_id: strawberry.ID, document: JSON, wish: str) -> SceneEdit:
        async with info.context.work() as work:
            patch, changed, found = await editing.propose(work, parse_id(course_id), document, wish)
        operations = [each._asdict() for each in patch]
        return SceneEdit(patch=JSON(operations), document=JSON(changed), check=SceneCheck.of(info, found))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Plan, lay out and prove a scene, then add it to the draft.")
    async def generate_scene(self, info: Info, input: GenerateSceneInput) -> PendingScene:
        place = parse_id(input.course_id), parse_optional_id(input.lesson_id)
        async with info.context.work() as work:
            scene_id, run = await pipeline.request(work, *place, input.prompt)
            return PendingScene(id=as_id(scene_id), run=Run.of(run))
