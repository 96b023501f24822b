"""A free place for one thing in a scene that is already laid out."""

import math

from scene_dsl.catalogue import Prop
from scene_dsl.composing.room import AISLE, Room, Spot, grown
from scene_dsl.schema import Json
from scene_dsl.shapes import Box
from scene_dsl.things import Thing
from scene_dsl.world import World

BESIDE = 2.5  # metres


def place_for(world: World, prop: Prop, anchor: Thing | None, *, is_on: bool, moved: str = "") -> Json | None:
    """A transform on the anchor or beside it. With no anchor, it is anywhere in the room where a student starts."""
    size = prop.size
    others = [each for each in world.things.values() if each.is_solid and not _rides_on(world, each, moved)]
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


def _rides_on(world: World, thing: Thing, other_id: str) -> bool:
    parent = world.things.get(thing.parent_id or "")
    return thing.id == other_id or (parent is not None and _rides_on(world, parent, other_id))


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
