"""Checks that things stand, hang or lie as real ones could, and that a student can get at them."""

from collections.abc import Iterator
from itertools import combinations

from scene_dsl import engine, walking
from scene_dsl.building import WALL
from scene_dsl.problems import Problem
from scene_dsl.shapes import Box
from scene_dsl.things import REACH, SIGHT, Thing, rides_on
from scene_dsl.wording import Sentence
from scene_dsl.world import World

SLACK = 0.015  # metres

Found = Iterator[Problem]


def problems(world: World) -> Found:
    shaped = [each for each in world.things.values() if each.local]
    for thing in (each for each in world.things.values() if not each.is_door):
        if said := _out_of_bounds(world, thing) or (thing.local and _unsupported(world, thing)):
            yield Problem(f"{thing.path}/transform/position", said)
    for one, other in combinations((each for each in shaped if each.is_solid), 2):
        if min(one.box.overlaps(other.box)) > SLACK and not (
            rides_on(world.things, one, other.id) or rides_on(world.things, other, one.id)
        ):
            yield Problem(
                f"{other.path}/transform/position",
                Sentence("“{name}” overlaps “{other}”.", name=other.name, other=one.name),
            )
    yield from _out_of_reach(world)


def _out_of_bounds(world: World, thing: Thing) -> Sentence | None:
    building, box, name = world.building, thing.box, thing.name
    x, _, z = box.centre
    room = next(
        (key for key, each in building.rooms.items() if min(each.overlaps(Box((x, 0, z), (x, 0, z)))) >= 0), None
    )
    if room is None:
        return Sentence("“{name}” is outside every room.", name=name)
    if f"{room}.ceiling" in building.ceilings and box.high[1] > building.rooms[room].high[1] + SLACK:
        return Sentence("“{name}” goes through the ceiling.", name=name)
    if thing.is_solid and any(
        min(box.overlaps(each)) > SLACK for wall in building.walls.values() for each in building.pieces_of(wall)
    ):
        return Sentence("“{name}” goes through a wall.", name=name)
    doors = (each for each in world.things.values() if each.is_door and min(box.overlaps(each.box)) > SLACK)
    if thing.is_solid and (door := next(doors, None)):
        return Sentence("“{name}” overlaps “{other}”.", name=name, other=door.name)
    return None


def _unsupported(world: World, thing: Thing) -> Sentence | None:
    box, name, building, parent_id = thing.box, thing.name, world.building, thing.parent_id or ""
    if box.low[1] < -SLACK:
        return Sentence("“{name}” sinks into the floor.", name=name)
    if not parent_id:
        is_afloat = box.low[1] > SLACK
        return (
            Sentence("“{name}” floats. Put it on the floor, or name what it rests on as its parent.", name=name)
            if is_afloat
            else None
        )
    if parent := world.things.get(parent_id):
        return _not_on(thing, parent)
    if parent_id in building.ceilings:
        room = building.ceilings[parent_id]
        pieces = [Box((room.low[0], room.high[1], room.low[2]), (room.high[0], room.high[1] + WALL, room.high[2]))]
    else:
        pieces = building.pieces_of(building.walls[parent_id])
    if not any(min(box.overlaps(each)) >= -SLACK for each in pieces):
        return Sentence("“{name}” doesn't touch “{other}”.", name=name, other=parent_id)
    return None


def _not_on(thing: Thing, parent: Thing) -> Sentence | None:
    """It may stand on a surface, or on the top of what has none, or hang on a side."""
    names, depths, base = {"name": thing.name, "other": parent.name}, thing.box.overlaps(parent.box), thing.box.low[1]
    if min(depths) < -SLACK or not (parent.is_solid or (parent.local and not thing.is_solid)):
        return Sentence("“{name}” doesn't touch “{other}”.", **names)
    if min(depths[::2]) <= SLACK:
        return None
    x, _, z = thing.box.centre
    beneath = [each.high[1] for each in parent.tops if min(each.overlaps(Box((x, 0, z), (x, 0, z)))[::2]) >= -SLACK]
    if not beneath:
        return Sentence("“{name}” would fall off “{other}”.", **names)
    gap = min((base - each for each in beneath), key=abs)
    if abs(gap) <= SLACK:
        return None
    return (
        Sentence("“{name}” floats above “{other}”.", **names)
        if gap > 0
        else Sentence("“{name}” sinks into “{other}”.", **names)
    )


def _out_of_reach(world: World) -> Found:
    """With every door open. What a locked one keeps out of reach is for the solver to find."""
    walkable = world.floor.routes(world.region_of[world.start], lambda _here, _there: True).keys()
    longest = max((engine.range_of("use", each) for each in world.things.values() if each.verbs("use")), default=REACH)
    needed = {e.target for step in world.script.steps for e in step.events if e.type == "enter"}
    needed |= {c.subject for step in world.script.steps for c in step.conditions if c.kind == "inside" and c.is_wanted}
    for thing in world.things.values():
        offered = thing.interaction.keys()
        is_handled = thing.is_door or thing.is_portable or "socket" in thing.source or "press" in offered
        distance = REACH if is_handled else SIGHT if offered & {"look", "select"} else longest
        if (thing.is_interactive or thing.id in needed) and not thing.is_seen:
            yield Problem(
                thing.path, Sentence("Students can't see “{name}”. Give it a shape or a label.", name=thing.name)
            )
        elif (thing.is_interactive and walkable.isdisjoint(world.reach.spots(thing, distance))) or (
            "trigger" in thing.source and walkable.isdisjoint(walking.spots_in(world, thing.id))
        ):
            where = f"{thing.path}/position" if thing.is_door else f"{thing.path}/transform/position"
            yield Problem(
                where, Sentence("“{name}” is out of reach from anywhere that a student can walk to.", name=thing.name)
            )
