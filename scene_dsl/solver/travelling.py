"""Doing things at a person's pace, by the real engine."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scene_dsl import engine, walking
from scene_dsl.schema import Json
from scene_dsl.solver.budget import Budget
from scene_dsl.state import State
from scene_dsl.things import REACH
from scene_dsl.wording import Sentence
from scene_dsl.world import World

WALKING_SPEED = 1.2  # metres a second
SECONDS_TO_SET_OFF, SECONDS_TO_ACT = 0.5, 1.5


class Trail(NamedTuple):
    """A state, and how it was come to."""

    state: State
    action: Json | None = None
    before: "Trail | None" = None

    def unwound(self) -> list["Trail"]:
        trail, found = self, []
        while trail.before:
            found.append(trail)
            trail = trail.before
        return found[::-1]


class Traveller:
    def __init__(self, world: World, budget: Budget) -> None:
        self._world, self._budget = world, budget
        self._distances: dict[tuple[int, int, Sequence[int]], float] = {}
        self._searched: set[tuple[int, Sequence[int]]] = set()

    def do(self, trail: Trail, action: Json, seconds: float = SECONDS_TO_ACT) -> Trail:
        """Nothing more is done once the scene has ended."""
        if trail.state.ending:
            return trail
        self._budget.spend()
        timed = action | {"at": action.get("at") or math.ceil(10 * (trail.state.clock + seconds) - 1e-6) / 10}
        undrawn = timed | {"type": "teleport"} if action["type"] == "walk" else timed
        return Trail(engine.perform(self._world, trail.state, undrawn).state, timed, trail)

    def go(self, trail: Trail, route: Sequence[int], cell: int, target: str | None = None) -> Trail:
        """Opening the doors on the way."""
        world = self._world
        for count, region in enumerate(route[1:], 1):
            if not walking.is_passable(world, trail.state.values, region):
                door = world.things[world.floor.regions[region].door_id or ""]
                spot = world.reach.spots(door, REACH).get(route[count - 1])
                if spot is None:
                    raise engine.Impossible(Sentence("“{name}” is out of reach from here.", name=door.name))
                if count > 1 or not world.reach.cells(door, REACH)[trail.state.cell]:
                    trail = self._walk(trail, route[:count], spot, door.id)
                trail = self.do(trail, {"type": "open", "target": door.id})
                if not (trail.state.ending or walking.is_passable(world, trail.state.values, region)):
                    raise engine.Impossible(Sentence("You can't get there from here. A door may be shut."))
                return trail if trail.state.ending else self.go(trail, route[count - 1 :], cell, target)
        return self._walk(trail, route, cell, target)

    def _walk(self, trail: Trail, route: Sequence[int], cell: int, target: str | None) -> Trail:
        world, start = self._world, trail.state.cell
        if start == cell or trail.state.ending:
            return trail
        if world.region_of[start] != route[0]:
            raise engine.Impossible(Sentence("You can't get there from here. A door may be shut."))
        if len(route) > 2 and walking.route_to(world, trail.state.values, start, {route[-1]: cell}) != tuple(route):
            # Left to itself the engine would go another way.
            return self._walk(
                self._walk(trail, route[:2], world.reach.middles()[route[1]], None), route[1:], cell, target
            )
        if (metres := self._distances.get((start, cell, route))) is None:
            self._budget.spend(0 if (start, route) in self._searched else len(world.region_of) // 150)
            self._searched.add((start, route))
            metres = self._distances[start, cell, route] = world.floor.distance(start, cell, route)
        action = {"type": "walk", "to": [*world.floor.point(cell)]} | ({"target": target} if target else {})
        return self.do(trail, action, SECONDS_TO_SET_OFF + metres / WALKING_SPEED)
