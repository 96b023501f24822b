"""Boxes, and the room and triangles that primitives take. ui/stage/parts.ts draws the same shapes."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from scene_dsl.schema import Json

Point = tuple[float, float]  # x and z
Triple = tuple[float, float, float]


class Box(NamedTuple):
    low: Triple
    high: Triple

    @classmethod
    def around(cls, points: Iterable[Sequence[float]]) -> "Box":
        xs, ys, zs = zip(*points, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @classmethod
    def standing(cls, size: Sequence[float]) -> "Box":
        return cls((-size[0] / 2, 0, -size[2] / 2), (size[0] / 2, size[1], size[2] / 2))

    @property
    def centre(self) -> Triple:
        (x, y, z), (right, top, front) = self
        return (x + right) / 2, (y + top) / 2, (z + front) / 2

    @property
    def corners(self) -> Iterable[Sequence[float]]:
        return product(*zip(self.low, self.high, strict=True))

    def overlaps(self, other: "Box") -> list[float]:
        """Along each axis. A negative one is a gap."""
        return [min(self.high[k], other.high[k]) - max(self.low[k], other.low[k]) for k in range(3)]


class Pose(NamedTuple):
    position: Triple = (0, 0, 0)
    rotation: float = 0  # degrees, anticlockwise from above
    scale: float = 1

    def apply(self, point: Sequence[float]) -> Triple:
        cos, sin = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        x, y, z = (each * self.scale for each in point)
        return self.position[0] + x * cos + z * sin, self.position[1] + y, self.position[2] - x * sin + z * cos

    def box(self, local: Box) -> Box:
        return Box.around(map(self.apply, local.corners))


def extent(parts: Sequence[Json]) -> Box:
    """Exact for unturned shapes, and never too small."""
    points = []
    for part in parts:
        count, *step = part.get("repeat", (1, 0, 0, 0))
        signs = [(1, -1) if axis in part.get("mirror", "") else (1,) for axis in "xyz"]
        corners = [_turned(each, part.get("turn")) for each in product(*((-s / 2, s / 2) for s in part["size"]))]
        for copy, sign, corner in product({0, count - 1}, product(*signs), corners):
            points.append([(part["at"][k] + copy * step[k] + corner[k]) * sign[k] for k in range(3)])
    return Box.around(points)


def triangles(parts: Sequence[Json]) -> int:
    return sum(_triangles(each) * int(each.get("repeat", [1])[0]) * 2 ** len(each.get("mirror", "")) for each in parts)


def _triangles(part: Json) -> int:
    around = int(part.get("sides") or (8 if max(part["size"][0], part["size"][2]) < 0.05 else 20))
    if part["shape"] == "box":
        return 108 if part.get("round") else 12
    return around * {"cylinder": 4, "sphere": around, "dome": 11, "capsule": 18, "ring": 12}[part["shape"]]


def _turned(point: Sequence[float], degrees: Sequence[float] | None) -> Sequence[float]:
    """About z, then y, then x, as three.js does."""
    turned = list(point)
    for axis in (2, 1, 0) if degrees else ():
        angle, one, other = math.radians((degrees or ())[axis]), (axis + 1) % 3, (axis + 2) % 3
        cos, sin = math.cos(angle), math.sin(angle)
        turned[one], turned[other] = turned[one] * cos - turned[other] * sin, turned[one] * sin + turned[other] * cos
    return turned
