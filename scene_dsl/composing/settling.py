"""Where a thing comes to rest when an author lets go of it: on the floor, a surface, a wall or the ceiling."""

import copy
import math
from collections.abc import Sequence

from scene_dsl import catalogue
from scene_dsl.building import WALL, Building, Wall
from scene_dsl.composing.room import FACING, WORKING_HEIGHT
from scene_dsl.schema import Json
from scene_dsl.shapes import Box, Pose, Triple
from scene_dsl.things import Thing, place_all, rides_on

NEAR_A_WALL = 0.35  # metres
STEPPED_ON = 0.2  # the highest thing that furniture can stand on
EYE_LEVEL = 1.4


def settled(
    document: Json,
    entity_id: str,
    position: Sequence[float] | None = None,
    rotation: float | None = None,
    scale: float | None = None,
    *,
    is_reshaped: bool = False,
) -> Json:
    """A copy. The position and rotation are in the world. It may overlap its neighbours, which the checks will say."""
    document, building = copy.deepcopy(document), Building(document)
    things = place_all(document, building)
    thing, old = things[entity_id], things[entity_id].pose
    x, y, z = position or old.position
    pose = Pose((x, y, z), old.rotation if rotation is None else rotation, scale or old.scale)
    thing.source["transform"] = _Settling(building, things, thing, pose).transform()
    if is_reshaped or pose.scale != old.scale:
        loads = [each for each in things.values() if each.parent_id == entity_id]
        for own in (each.source["transform"] for each in loads):
            own["position"] = [each * pose.scale / old.scale for each in own["position"]]
        for load in loads:
            document = settled(document, load.id)
    return document


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high) if low <= high else (low + high) / 2


def _gap(box: Box, point: Triple) -> float:
    return math.hypot(*(point[k] - _within(point[k], box.low[k], box.high[k]) for k in (0, 2)))


class _Settling:
    def __init__(self, building: Building, things: dict[str, Thing], thing: Thing, pose: Pose) -> None:
        self._building, self._things, self._thing, self._pose = building, things, thing, pose
        self._prop = catalogue.props().get(thing.source.get("prop", {}).get("type"))
        self._local = thing.local or Box((0, 0, 0), (0, 0, 0))
        self._room = min(building.rooms, key=lambda name: _gap(building.rooms[name], pose.position))
        self._is_hung = thing.parent_id in building.walls
        held_by = (
            ["ceiling"] if thing.parent_id in building.ceilings else ["wall"] * self._is_hung + ["surface", "floor"]
        )
        self._mounts = self._prop.mounts if self._prop else held_by

    def transform(self) -> Json:
        ways = (self._on_a_wall, self._on_a_host) if self._is_hung else (self._on_a_host, self._on_a_wall)
        return next(filter(None, (way() for way in (self._on_the_ceiling, *ways))), None) or self._on_the_floor()

    def _on_the_ceiling(self) -> Json | None:
        if self._mounts[0] != "ceiling" or (ceiling := f"{self._room}.ceiling") not in self._building.ceilings:
            return None
        x, z = self._inside_the_room()
        y = self._building.rooms[self._room].high[1] - self._about_itself().high[1]
        return self._written((x, y, z), self._pose.rotation, ceiling)

    def _on_a_wall(self) -> Json | None:
        walls = [each for each in self._building.walls.values() if each.room_id in (None, self._room)]
        if "wall" not in self._mounts or not walls:
            return None
        wall = min(walls, key=lambda each: _gap(each.box, self._pose.position))
        if len(self._mounts) > 1 and _gap(wall.box, self._pose.position) > NEAR_A_WALL:
            return None
        along, across, is_past = wall.axis, 2 - wall.axis, self._is_past(wall)
        rotation = FACING[(("south", "north") if along == 0 else ("east", "west"))[is_past]]
        own, place = self._about_itself(rotation), list(self._pose.position)
        place[1] = place[1] if self._is_hung else self._prop.mount_height if self._prop else EYE_LEVEL
        for axis, margin in ((along, WALL), (1, 0)):
            low, high = wall.box.low[axis] + margin - own.low[axis], wall.box.high[axis] - margin - own.high[axis]
            place[axis] = _within(place[axis], low, high)
        place[across] = wall.box.high[across] - own.low[across] if is_past else wall.box.low[across] - own.high[across]
        return self._written(place, rotation, wall.id)

    def _is_past(self, wall: Wall) -> bool:
        """Whether it hangs on the side that has the greater coordinate. A room's wall has only its inner side."""
        side = self._building.rooms[wall.room_id].centre if wall.room_id else self._pose.position
        return side[2 - wall.axis] > wall.box.centre[2 - wall.axis]

    def _on_a_host(self) -> Json | None:
        (x, y, z), own = self._pose.position, self._about_itself()
        tops = [
            (host, top.high[1])
            for host in self._things.values()
            if host.is_solid and not host.is_portable and not rides_on(self._things, host, self._thing.id)
            for top in host.tops
            if not _gap(top, (x, y, z)) and ("surface" in self._mounts or top.high[1] <= STEPPED_ON)
            if host.surfaces or min(top.overlaps(top)[::2]) >= min(own.overlaps(own)[::2])
            if top.high[1] + own.high[1] <= self._building.rooms[self._room].high[1]
        ]
        if not tops or not {"surface", "floor"} & set(self._mounts):
            return None
        host, height = min(tops, key=lambda each: abs(each[1] - (y if y > STEPPED_ON else WORKING_HEIGHT)))
        origin = host.pose.position
        offset = x - origin[0], height - own.low[1] - origin[1], z - origin[2]
        place = Pose(rotation=-host.pose.rotation).apply(offset)
        return self._written(place, self._pose.rotation - host.pose.rotation, host.id)

    def _on_the_floor(self) -> Json:
        x, z = self._inside_the_room()
        return self._written((x, -self._about_itself().low[1], z), self._pose.rotation, None)

    def _inside_the_room(self) -> list[float]:
        room, own = self._building.rooms[self._room], self._about_itself()
        limits = ((k, room.low[k] + WALL - own.low[k], room.high[k] - WALL - own.high[k]) for k in (0, 2))
        return [_within(self._pose.position[k], low, high) for k, low, high in limits]

    def _about_itself(self, rotation: float | None = None) -> Box:
        return Pose((0, 0, 0), self._pose.rotation if rotation is None else rotation, self._pose.scale).box(self._local)

    def _written(self, position: Sequence[float], rotation: float, parent: str | None) -> Json:
        own: Json = {
            "position": [round(each, 3) + 0 for each in position],
            "rotation": round((rotation + 180) % 360 - 180, 1),
        }
        return (
            own
            | ({"scale": round(self._pose.scale, 3)} if self._pose.scale != 1 else {})
            | ({"parent": parent} if parent else {})
        )
