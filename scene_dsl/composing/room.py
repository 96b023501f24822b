"""One room being filled. Each thing takes the first free place, and keeps the floor before it clear."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from scene_dsl.building import WALL
from scene_dsl.schema import Json
from scene_dsl.shapes import Box, Point, Pose, Triple

AISLE = 0.9  # metres
GAP = 0.12
STRIDE = 0.1
WORKING_HEIGHT = 1.0
FACING = {"north": 0, "east": -90, "west": 90, "south": 180}


class Spot(NamedTuple):
    transform: Json
    pose: Pose
    box: Box


def grown(box: Box, by: float) -> Box:
    (x, y, z), (right, top, front) = box
    return Box((x - by, y, z - by), (right + by, top, front + by))


def _meets(box: Box, others: list[Box]) -> bool:
    return any(min(box.overlaps(each)) > 0.001 for each in others)


def _from_the_middle(half: float) -> list[float]:
    steps = math.floor(half / STRIDE)
    return sorted((STRIDE * each for each in range(-steps, steps + 1)), key=abs)


class Room:
    def __init__(self, room_id: str, box: Box, solids: list[Box], ways: list[Box]) -> None:
        """`ways` are kept free of everything."""
        self.id, self.box, self._solids, self._ways, self._kept_clear = room_id, box, [*solids], ways, [*ways]
        self.width, _, self.depth = box.overlaps(box)
        self.middle: Point = box.centre[::2]

    def by_wall(self, size: Triple, height: float, near: Point, *, is_handled: bool) -> Spot | None:
        """On the floor if `height` is 0, and otherwise hung."""
        width, tall, deep = size
        for side, pose in sorted(self._wall_poses(size, height), key=lambda each: self._cost(each[0], each[1], near)):
            box = pose.box(Box.standing(size))
            before = pose.box(Box((-width / 2, -height, deep / 2), (width / 2, tall, deep / 2 + AISLE)))
            needs_floor = is_handled or not height
            if _meets(grown(box, GAP), self._solids) or _meets(box, self._kept_clear):
                continue
            if needs_floor and _meets(before, self._solids):
                continue
            self._kept_clear += [before] if needs_floor else []
            return self._take(pose, box, f"{self.id}.{side}" if height else None)
        return None

    def in_the_open(self, size: Triple, near: Point) -> Spot | None:
        across, along = (
            _from_the_middle(each / 2 - WALL - AISLE) for each in (self.width - size[0], self.depth - size[2])
        )
        places = [(self.middle[0] + x, self.middle[1] + z) for x, z in product(across, along)]
        for x, z in sorted(places, key=lambda each: math.dist(each, near)):
            pose = Pose((x, 0, z))
            box = pose.box(Box.standing(size))
            around = grown(box._replace(high=(box.high[0], 2, box.high[2])), AISLE)
            if not (_meets(around, self._solids) or _meets(box, self._ways)):
                self._kept_clear.append(grown(around, -GAP))
                return self._take(pose, box, None)
        return None

    def on_ceiling(self, size: Triple) -> Spot | None:
        for x in _from_the_middle(self.width / 2 - size[0]):
            pose = Pose((self.middle[0] + x, self.box.high[1] - size[1], self.middle[1]))
            if not _meets(grown(box := pose.box(Box.standing(size)), GAP), self._solids):
                return self._take(pose, box, f"{self.id}.ceiling")
        return None

    def on_top(self, size: Triple, host_id: str, surfaces: list[Json], host_spot: Spot) -> Spot | None:
        """On the surface nearest to working height, and at its front."""
        others = [each for each in self._solids if each is not host_spot.box]
        for surface in sorted(surfaces, key=lambda each: abs(each["y"] - WORKING_HEIGHT)):
            (left, back), (right, front) = surface["min"], surface["max"]
            room_above = min((each["y"] - surface["y"] for each in surfaces if each["y"] > surface["y"]), default=9)
            spare_x, spare_z = (right - left - size[0]) / 2, (front - back - size[2]) / 2
            if min(spare_x, spare_z) < -0.03 or size[1] > room_above - 0.03:
                continue
            for z, x in product((spare_z / 2, spare_z, 0, -spare_z), _from_the_middle(max(spare_x, 0))):
                local = (left + right) / 2 + x, surface["y"], (back + front) / 2 + z
                pose = Pose(host_spot.pose.apply(local), host_spot.pose.rotation)
                if not _meets(grown(box := pose.box(Box.standing(size)), GAP), others):
                    self._solids.append(box)
                    return Spot({"position": [round(each, 3) for each in local], "parent": host_id}, pose, box)
        return None

    def _wall_poses(self, size: Triple, height: float) -> Iterator[tuple[str, Pose]]:
        for side, rotation in FACING.items():
            length, reach = (self.width, self.depth)[:: 1 if side in ("north", "south") else -1]
            wall = Pose((self.middle[0], height, self.middle[1]), rotation)
            for along in _from_the_middle((length - size[0]) / 2 - WALL - GAP):
                yield side, Pose(wall.apply((along, 0, WALL + (size[2] - reach) / 2)), rotation)

    def _cost(self, side: str, pose: Pose, near: Point) -> float:
        """The south wall is behind a student who has just come in."""
        return round(math.dist(pose.position[::2], near) + 2 * (side == "south"), 3)

    def _take(self, pose: Pose, box: Box, parent: str | None) -> Spot:
        self._solids.append(box)
        transform = {"position": [round(each, 3) for each in pose.position], "rotation": pose.rotation}
        return Spot(transform | ({"parent": parent} if parent else {}), pose, box)
