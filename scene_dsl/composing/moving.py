"""A free place for one thing in a scene that is already laid out."""

import math
from dataclasses import replace
from itertools import count

from scene_dsl import catalogue
from scene_dsl.catalogue import Prop
from scene_dsl.composing.room import AISLE, Room, Spot, grown
from scene_dsl.composing.stand_ins import sized
from scene_dsl.schema import Json
from scene_dsl.shapes import Box
from scene_dsl.things import Thing, local_box, rides_on
from scene_dsl.world import World

BESIDE = 2.5  # metres


def free_id(document: Json, stem: str) -> str:
    groups = (each for each in document.values() if isinstance(each, list))
    taken = {each["id"] for group in groups for each in group if isinstance(each, dict)}
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)


def prop_like(entity: Json) -> Prop:
    """With the entity's own size."""
    local, scale = local_box(entity) or Box.standing((0.2, 0.2, 0.2)), entity["transform"].get("scale", 1)
    width, height, depth = (scale * each for each in local.overlaps(local))
    prop = catalogue.props().get(entity.get("prop", {}).get("type"))
    return replace(prop, size=(width, height, depth)) if prop else sized((width, height, depth))


def first_place_for(world: World, entity: Json) -> Json:
    """A free one if there is any, or else the middle of the room."""
    x, z = _room_at(world, None, []).middle
    return place_for(world, prop_like(entity), None, is_on=False) or {"position": [x, 0, z]}


def place_for(world: World, prop: Prop, anchor: Thing | None, *, is_on: bool, moved: str = "") -> Json | None:
    """A transform on the anchor or beside it. With no anchor, it is anywhere in the room where a student starts."""
    size = prop.size
    others = [each for each in world.things.values() if each.is_solid and not rides_on(world.things, each, moved)]
    start = world.floor.point(world.start)
    near = anchor.box.centre[::2] if anchor else (start[0], start[1] - BESIDE)
    room = _room_at(world, anchor, others)
    hosts = [each for each in others if each.surfaces and not each.is_portable and min(each.box.overlaps(room.box)) > 0]
    if is_on:
        hosts = [each for each in hosts if each is anchor]
    elif "floor" in prop.mounts or "wall" in prop.mounts:
        height = prop.mount_height if "wall" in prop.mounts else 0
        spot = room.by_wall(size, height, near, is_handled=True)
        if not height and (spot is None or math.dist(spot.pose.position[::2], near) > BESIDE):
            spot = _room_at(world, anchor, others).in_the_open(size, near)
        return _if_near(spot, anchor)
    for host in sorted(hosts, key=lambda each: math.dist(each.box.centre[::2], near)):
        if spot := room.on_top(size, host.id, host.surfaces, Spot({}, host.pose, host.box)):
            return _if_near(spot, anchor)
    return None


def _if_near(spot: Spot | None, anchor: Thing | None) -> Json | None:
    return spot.transform if spot and (not anchor or min(spot.box.overlaps(anchor.box)[::2]) > -BESIDE) else None


def _room_at(world: World, anchor: Thing | None, others: list[Thing]) -> Room:
    """A door is in two rooms, and the one where a student starts comes first."""
    x, z = world.floor.point(world.start)
    start, rooms = Box((x, 0, z), (x, 2, z)), world.building.rooms
    name = max(
        rooms,
        key=lambda n: [min(rooms[n].overlaps(each)[::2]) >= 0 for each in (anchor.box if anchor else start, start)],
    )
    ways = [grown(start, AISLE / 3)]
    for way in world.building.doorways.values():
        spans = (0.1, 0, AISLE) if way.axis == 0 else (AISLE, 0, 0.1)
        ways.append(
            Box.around(
                [[end[k] + sign * spans[k] for k in range(3)] for end, sign in zip(way.box, (-1, 1), strict=True)]
            )
        )
    partitions = [each.box for each in world.building.walls.values() if not each.room_id]
    return Room(name, rooms[name], [*(each.box for each in others), *partitions], ways)
