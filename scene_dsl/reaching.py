"""From which cells a thing can be handled or seen, and the best place to stand for it in each region."""

import math

import numpy as np

from scene_dsl.building import Building
from scene_dsl.floor import BODY, Floor, Mask, Numbers
from scene_dsl.shapes import Box
from scene_dsl.things import REACH, Thing

HIGHEST = 2.2  # metres, for a hand
EYES = 1.6
AT_EASE = 0.6  # of the range


class Reach:
    def __init__(self, floor: Floor, building: Building) -> None:
        self._floor, self._building = floor, building
        self._masks: dict[tuple[str, float], Mask] = {}
        self._spots: dict[tuple[str, float], dict[int, int]] = {}

    def cells(self, thing: Thing, distance: float) -> Mask:
        """Neither hand nor eye passes a wall or a door. Nobody works a door while standing in it."""
        if (found := self._masks.get((thing.id, distance))) is None:
            floor, gaps = self._floor, self._floor.gaps_to(thing.box)
            found = floor.is_open & (gaps <= distance) & (thing.box.low[1] <= HIGHEST + max(distance - REACH, 0))
            if thing.is_door:
                found &= gaps >= BODY
            near = np.flatnonzero(found)
            for box in self._screens(thing):
                if min(box.overlaps(thing.box)[::2]) > -distance:
                    found[near[_crosses(floor.x[near], floor.z[near], thing.box, box)]] = False
            self._masks[thing.id, distance] = found
        return found

    def spots(self, thing: Thing, distance: float) -> dict[int, int]:
        """By region: in front of it, and not quite at arm's length."""
        if (found := self._spots.get((thing.id, distance))) is None:
            floor, (x, _, z), turn = self._floor, thing.box.centre, math.radians(thing.pose.rotation)
            east, south = floor.x - x, floor.z - z
            ahead = (east * math.sin(turn) + south * math.cos(turn)) / np.maximum(np.hypot(east, south), 0.01)
            strain = abs(floor.gaps_to(thing.box) - AT_EASE * min(distance, 3.3)) - 0.4 * (
                abs(ahead) if thing.is_door else ahead
            )
            found = self._spots[thing.id, distance] = self._best(self.cells(thing, distance), strain)
        return found

    def middles(self) -> dict[int, int]:
        """A cell in the middle of each region."""
        if (found := self._spots.get(("", 0))) is None:
            floor = self._floor
            owners = floor.region_of + 1
            counts = np.maximum(np.bincount(owners), 1)
            east, south = (each - (np.bincount(owners, each) / counts)[owners] for each in (floor.x, floor.z))
            found = self._spots["", 0] = self._best(floor.is_open, np.hypot(east, south))
        return found

    def _best(self, allowed: Mask, strain: Numbers) -> dict[int, int]:
        cells = np.flatnonzero(allowed)
        cells = cells[np.argsort(strain[cells].round(4), kind="stable")]
        regions, firsts = np.unique(self._floor.region_of[cells], return_index=True)
        return dict(zip(regions.tolist(), cells[firsts].tolist(), strict=True))

    def _screens(self, thing: Thing) -> list[Box]:
        building = self._building
        walls = [each for wall in building.walls.values() for each in building.pieces_of(wall)]
        doors = [
            building.doorways[name].box
            for name in {each.door_id for each in self._floor.regions}
            if name and name != thing.id
        ]
        return [each for each in (*walls, *doors) if not each.low[1] and each.high[1] >= min(EYES, thing.box.high[1])]


def _crosses(x: Numbers, z: Numbers, target: Box, screen: Box) -> Mask:
    """Whether the line from each point to the target's middle passes through the screen."""
    enters, leaves = np.zeros(len(x)), np.ones(len(x))
    for start, axis in ((x, 0), (z, 2)):
        span = target.centre[axis] - start
        span = np.where(abs(span) < 1e-9, 1e-9, span)
        near, far = (screen.low[axis] + 0.01 - start) / span, (screen.high[axis] - 0.01 - start) / span
        enters, leaves = np.maximum(enters, np.minimum(near, far)), np.minimum(leaves, np.maximum(near, far))
    return enters < leaves
