"""An author's hand on one thing of a scene. Nothing is stored."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

import scene_dsl
from domain.blocks import scenes
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from scene_dsl import World, references, validating
from scene_dsl.composing import moving, stand_ins
from scene_dsl.composing.settling import settled
from scene_dsl.schema import Json

SHAPES = ("prop", "model", "primitives")


@dataclass(frozen=True)
class Handling:
    entity_id: str | None  # None to add one
    position: Sequence[float] | None = None
    rotation: float | None = None
    scale: float | None = None
    shape: Any = None  # one of SHAPES, and for a new thing its name


class Arranged(NamedTuple):
    document: Json
    entity_id: str
    world: World | None  # None if the change has left it unplayable


async def arrange(work: UnitOfWork, course_id: UUID, document: Any, handling: Handling) -> Arranged:
    await corpus_to_edit(work, course_id)
    await work.commit()
    return await asyncio.to_thread(arranged, document, handling)


def arranged(document: Any, handling: Handling) -> Arranged:
    _check(document)
    given = {
        "position": handling.position and [*handling.position],
        "rotation": handling.rotation,
        "scale": handling.scale,
    }
    entities = {each["id"]: each for each in document["entities"]}
    entity_id = handling.entity_id or moving.free_id(document, "thing")
    if entity_id not in entities and (handling.entity_id or handling.shape is None):
        raise Invalid("There is no “{name}” in this scene.", field="entityId", name=entity_id[:80])
    entity = entities.get(entity_id, {"id": entity_id, "transform": {"position": [0, 0, 0]}})
    if handling.shape is not None:
        entity = _reshaped(entity, handling.shape)
    asked = entity | {
        "transform": entity["transform"] | {name: each for name, each in given.items() if each is not None}
    }
    _check(document | {"entities": [*(entities | {entity_id: asked}).values()]})
    if "model" in (handling.shape or ()):
        entity["model"] = stand_ins.fitted(entity["model"])
    if entity_id not in entities and (world := _loaded(document)):
        entity["transform"] = moving.first_place_for(world, entity)
    changed = document | {"entities": [*(entities | {entity_id: entity}).values()]}
    changed = settled(
        changed, entity_id, handling.position, handling.rotation, handling.scale, is_reshaped=handling.shape is not None
    )
    return Arranged(changed, entity_id, _loaded(changed))


def _reshaped(entity: Json, shape: Any) -> Json:
    """A stand-in's label goes with its primitives. Its name, and all that it does, stay."""
    if not isinstance(shape, dict) or len(shape.keys() & SHAPES) != 1 or shape.keys() - {*SHAPES, "name"}:
        raise Invalid("A shape has one of prop, model and primitives.", field="shape")
    dropped = (*SHAPES, *(["label"] if entity.get("label") == {"text": entity.get("name")} else []))
    transform = {name: each for name, each in entity["transform"].items() if name != "scale"}
    return {name: each for name, each in entity.items() if name not in dropped} | shape | {"transform": transform}


def _check(document: Any) -> None:
    for problem in (validating.schema_problems(document) or references.problems(document))[:1]:
        raise scenes.misfit(problem)


def _loaded(document: Json) -> World | None:
    try:
        return World(document)
    except scene_dsl.Unplayable:
        return None
