"""What a viewer needs to draw a scene. It holds no rule, step or mistake, so it is safe to give to a student."""

import base64

import numpy as np

from scene_dsl import catalogue
from scene_dsl.floor import CELL
from scene_dsl.schema import Json
from scene_dsl.shapes import Box
from scene_dsl.things import Thing, parts_of
from scene_dsl.world import World


def stage(world: World) -> Json:
    building, document = world.building, world.document
    return {
        "title": document["title"],
        "facing": document["start"].get("facing", 0),
        "rooms": [each | {"box": _rounded(building.rooms[each["id"]])} for each in document["rooms"]],
        "walls": [
            {"id": wall.id, "colour": wall.colour, "pieces": [*map(_rounded, building.pieces_of(wall))]}
            for wall in building.walls.values()
        ],
        "doorways": [
            {"id": way.id, "box": _rounded(way.box), "roomIds": _rooms_at(world, way.box)}
            for way in building.doorways.values()
        ],
        "things": [_thing(world, each) for each in world.things.values() if each.is_seen or each.states],
        "floor": _floor(world),
    }


def _thing(world: World, thing: Thing) -> Json:
    source, prop = thing.source, thing.source.get("prop", {})
    own_colour = catalogue.props()[prop["type"]].colour if prop else None
    return {
        "id": thing.id,
        "name": thing.name,
        "position": [round(each, 4) for each in thing.pose.position],
        "rotation": thing.pose.rotation,
        "scale": thing.pose.scale,
        "box": _rounded(thing.box),
        "parentId": thing.parent_id,
        "roomIds": _rooms_at(world, thing.box if thing.is_door else Box(thing.box.centre, thing.box.centre)),
        "parts": parts_of(source),
        "colour": prop.get("colour") or source.get("colour") or own_colour,
        "model": source.get("model"),
        "label": source.get("label", {}).get("text"),
        "seat": [round(each, 4) for each in thing.seat] if "socket" in source else None,
        "isDoor": thing.is_door,
        "isPlace": "trigger" in source and thing.is_seen,
        "isInteractive": thing.is_interactive,
        "isFixed": not (thing.is_interactive or thing.states),
    }


def _rooms_at(world: World, box: Box) -> list[str]:
    return [name for name, room in world.building.rooms.items() if min(box.overlaps(room)[::2]) >= 0]


def _floor(world: World) -> Json:
    """A bit for each cell that one can stand on, row by row."""
    floor = world.floor
    bits = base64.b64encode(np.packbits(floor.is_open).tobytes()).decode()
    return {"origin": floor.origin, "cell": CELL, "columns": floor.columns, "rows": floor.rows, "bits": bits}


def _rounded(box: Box) -> list[list[float]]:
    return [[round(each, 4) for each in corner] for corner in box]
