"""Scenes, for their authors. A scene is a block, so `updateBlock` and `deleteBlock` change it."""

import asyncio
from typing import Self

import strawberry
from strawberry.scalars import JSON

import scene_dsl
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id
from domain.blocks import references, scenes
from domain.core.work import UnitOfWork
from domain.curriculum import contents, scene_blocks
from domain.curriculum.entities import Block
from domain.curriculum.scenes import citations_in
from domain.practicals import authoring, replaying
from scene_dsl import catalogue, narrating, staging, viewing

strawberry.enum(
    scene_dsl.Verdict,
    name="SceneVerdict",
    description="UNPROVEN means that the search was cut off. Only PROVEN can be published.",
)


@strawberry.type(description="Something wrong with a scene.")
class SceneProblem:
    path: str = about("A JSON Pointer into its document.")
    message: str = about("What is wrong.")


@strawberry.type(description="A solid object's box at the start, in metres, with y up and the floor at 0.")
class SceneBounds:
    entity_id: str = about("The object.")
    parent_id: str | None = about("The object, wall or ceiling that holds it.")
    min: list[float] = about("Its least x, y and z.")
    max: list[float] = about("Its greatest x, y and z.")


@strawberry.type(description="One action of a walkthrough.")
class SceneBeat:
    seconds: float = about("Since the start.")
    words: str = about("What is done.")


@strawberry.type(description="What the checks and the solver found.")
class SceneCheck:
    verdict: scene_dsl.Verdict = about("PROVEN if there is no problem.")
    problems: list[SceneProblem] = about("Up to 50.")
    walkthrough: JSON | None = about("The actions with which the solver passes it. Null if it found none.")
    seconds: float | None = about("How long the walkthrough takes at a walking pace.")
    found: strawberry.Private[scene_dsl.Check]

    @classmethod
    def of(cls, info: Info, found: scene_dsl.Check) -> Self:
        language, proof = info.context.caller.language, found.proof
        return cls(
            verdict=found.verdict,
            problems=[
                SceneProblem(path=each.path, message=each.sentence.in_language(language)) for each in found.problems
            ],
            walkthrough=JSON(proof.walkthrough) if proof and proof.walkthrough else None,
            seconds=proof.seconds if proof else None,
            found=found,
        )

    @strawberry.field(description="Of every solid object. Floors and walls are left out.")
    def bounds(self) -> list[SceneBounds]:
        return [
            SceneBounds(entity_id=b.entity_id, parent_id=b.parent_id, min=[*b.low], max=[*b.high])
            for b in self.found.bounds
        ]

    @strawberry.field(description="The walkthrough in words.")
    def story(self, info: Info) -> list[SceneBeat]:
        world, proof = self.found.world, self.found.proof
        told = narrating.story(world, proof.walkthrough or []) if world and proof else []
        return [SceneBeat(seconds=at, words=said.in_language(info.context.caller.language)) for at, said in told]

    @strawberry.field(description="The walkthrough, to be watched, as `sceneReplay` gives an attempt.")
    async def frames(self, info: Info) -> JSON | None:
        world, proof = self.found.world, self.found.proof
        if not (world and proof and proof.walkthrough):
            return None
        moves = [(each, 0.0) for each in proof.walkthrough]
        return JSON(await asyncio.to_thread(replaying.frames_of, world, moves, info.context.caller.language))

    @strawberry.field(description="As `SceneAttempt.stage`. Null if it is too broken to draw.")
    def stage(self) -> JSON | None:
        return JSON(staging.stage(self.found.world)) if self.found.world else None

    @strawberry.field(description="As `SceneAttempt.view`, at the start.")
    def view(self) -> JSON | None:
        world = self.found.world
        return JSON(viewing.view(world, scene_dsl.begin(world).state, shows_steps=True)) if world else None


@strawberry.type(description="A 3D practical in a course's draft.")
class Scene:
    id: strawberry.ID = about("Its block's id, which is the same in every version.")
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID = about("The lesson.")
    revision: int = about("For `updateBlock`.")
    document: JSON = about("In the format of docs/scene-format.md.")
    unfound_quotes: list[str] = about(
        "Those that no material of the course had when it was saved. Students don't see them."
    )

    @classmethod
    async def of(cls, work: UnitOfWork, block: Block) -> Self:
        document = (await contents.with_sources(work, block.course_id, [block]))[0].document
        loose = (each["quote"] for each in citations_in(document) if references.CITATION not in each)
        return cls(
            id=as_id(block.id),
            course_id=as_id(block.course_id),
            lesson_id=as_id(block.lesson_id),
            revision=block.revision,
            document=JSON(document),
            unfound_quotes=list(dict.fromkeys(loose)),
        )

    @strawberry.field(description="Its problems, and the solver's walkthrough.")
    async def check(self, info: Info) -> SceneCheck:
        return SceneCheck.of(info, await scenes.check(self.document))


@strawberry.type(description="A scene to start from.")
class SceneExample:
    name: str = about("Its file's name.")
    document: JSON = about("For `createScene`.")


@strawberry.type(description="A built-in object.")
class SceneProp:
    id: str = about("For an entity's `prop.type`.")
    name: str = about("In the caller's language.")
    field: str = about("Such as office or clinic.")
    size: list[float] = about("Its width, height and depth in metres.")
    mounts: list[str] = about("Where it belongs: floor, surface, wall or ceiling.")
    surfaces: JSON = about("Where things can stand on it: each has a height `y`, and `min` and `max` in x and z.")
    parts: JSON = about("Its primitives, to draw it.")
    colour: str = about("Of the parts that have none of their own.")

    @classmethod
    def of(cls, info: Info, prop: catalogue.Prop) -> Self:
        name, shape = (
            prop.name_in(info.context.caller.language),
            {"surfaces": JSON(prop.surfaces), "parts": JSON(prop.parts)},
        )
        return cls(
            id=prop.id, name=name, field=prop.field, size=[*prop.size], mounts=prop.mounts, colour=prop.colour, **shape
        )


@strawberry.input(description="A scene to add to a draft.")
class CreateSceneInput:
    course_id: strawberry.ID = about("The course.")
    document: JSON = about("It must fit the schema. Other problems only stop publishing.")
    lesson_id: strawberry.ID | None = about("Left out, it gets a new lesson at the end.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A scene of a draft. For the course's authors.")
    async def scene(self, info: Info, id: strawberry.ID) -> Scene:
        async with info.context.work() as work:
            return await Scene.of(work, await scene_blocks.find(work, parse_id(id)))

    @strawberry.field(description="Check a scene's document without storing it. For educators.")
    async def check_scene(self, info: Info, document: JSON) -> SceneCheck:
        async with info.context.work() as work:
            return SceneCheck.of(info, await authoring.check(work, document))

    @strawberry.field(description="The scenes that come with Coursewright.")
    async def scene_examples(self, info: Info) -> list[SceneExample]:
        await info.context.require_sign_in()
        return [SceneExample(name=name, document=JSON(catalogue.example(name))) for name in catalogue.example_names()]

    @strawberry.field(description="The built-in props.")
    async def scene_props(self, info: Info) -> list[SceneProp]:
        await info.context.require_sign_in()
        return [SceneProp.of(info, each) for each in catalogue.props().values()]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a scene. Its quotes are looked up in the course's materials.")
    async def create_scene(self, info: Info, input: CreateSceneInput) -> Scene:
        place = parse_id(input.course_id), parse_optional_id(input.lesson_id)
        async with info.context.work() as work:
            return await Scene.of(work, await scene_blocks.create(work, *place, input.document))
