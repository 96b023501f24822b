"""Which way a student goes. They keep out of triggers when they can, and never pass a shut door."""

from collections.abc import Sequence

from scene_dsl.script import Event
from scene_dsl.state import OPEN
from scene_dsl.things import REACH, SIGHT, Thing
from scene_dsl.world import World

Goals = dict[int, int]  # a cell by region


def is_passable(world: World, values: Sequence[int], region: int) -> bool:
    door_id = world.floor.regions[region].door_id
    return door_id is None or values[world.script.slots[door_id]] == OPEN


def crossing(world: World, here: int, there: int) -> list[Event]:
    old, new = world.floor.regions[here].zones, world.floor.regions[there].zones
    return [
        *(Event("leave", each) for each in sorted(old - new)),
        *(Event("enter", each) for each in sorted(new - old)),
    ]


def route_to(world: World, values: Sequence[int], start: int, goals: Goals) -> tuple[int, ...] | None:
    """To the goal that is easiest to get to."""
    if (here := world.region_of[start]) in goals:
        return (here,)
    routes = world.floor.routes(here, lambda _here, there: is_passable(world, values, there))
    return next((route for region, route in routes.items() if region in goals), None)


def door_in_the_way(world: World, values: Sequence[int], start: int, goals: Goals) -> Thing | None:
    """The first shut one, on the way that they would take if all were open."""
    routes = world.floor.routes(world.region_of[start], lambda _here, _there: True)
    route = next((route for region, route in routes.items() if region in goals), ())
    shut = (world.floor.regions[each].door_id for each in route[1:] if not is_passable(world, values, each))
    return next((world.things[each] for each in shut if each), None)


def spots_in(world: World, zone_id: str) -> Goals:
    regions = world.floor.regions
    inside = {region: cell for region, cell in world.reach.middles().items() if zone_id in regions[region].zones}
    return {region: cell for region, cell in inside.items() if not regions[region].door_id} or inside


def spots_at(world: World, thing: Thing, start: int, distance: float) -> Goals:
    """Inside a place that is only a trigger. Else near enough to handle it, or failing that to see it."""
    if "trigger" in thing.source and not thing.is_interactive:
        return spots_in(world, thing.id)
    if world.reach.cells(thing, distance)[start]:
        return {world.region_of[start]: start}
    return world.reach.spots(thing, distance) or world.reach.spots(thing, REACH) or world.reach.spots(thing, SIGHT)
