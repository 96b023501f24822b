"""Rooms, walls and doorways as boxes. North is -z, and each room's walls stand inside its outline."""

from dataclasses import dataclass

from scene_dsl.schema import Json
from scene_dsl.shapes import Box

WALL = 0.06  # metres. Two rooms side by side share twice this.
ROOM_HEIGHT = 2.8
DOOR_HEIGHT = 2.1
DOOR_WIDTH = 1.0
LEAST_GAP = 0.001


@dataclass(frozen=True)
class Wall:
    id: str
    box: Box
    colour: str | None
    room_id: str | None = None

    @property
    def axis(self) -> int:
        """That it runs along."""
        low, high = self.box
        return 0 if high[0] - low[0] >= high[2] - low[2] else 2


@dataclass(frozen=True)
class Doorway:
    id: str
    box: Box
    axis: int
    wall_ids: tuple[str, ...]  # none if it stands in no wall


class Building:
    def __init__(self, document: Json) -> None:
        self.rooms = {each["id"]: _room_box(each) for each in document["rooms"]}
        walls = [wall for each in document["rooms"] if not each.get("isOutdoors") for wall in _walls_of(each)]
        self.walls = {each.id: each for each in (*walls, *map(_partition, document.get("walls", ())))}
        self.ceilings = {
            f"{each['id']}.ceiling": self.rooms[each["id"]] for each in document["rooms"] if not each.get("isOutdoors")
        }
        self.doorways = {each["id"]: self._doorway(each) for each in document.get("doors", ())}
        self.extent = Box.around(corner for box in self.rooms.values() for corner in box)

    def pieces_of(self, wall: Wall) -> list[Box]:
        """What is left of it around its doorways."""
        (low, high), axis = wall.box, wall.axis

        def piece(start: float, end: float, bottom: float) -> Box:
            near, far = [low[0], bottom, low[2]], list(high)
            near[axis], far[axis] = start, end
            return Box((near[0], near[1], near[2]), (far[0], far[1], far[2]))

        found, at = [], low[axis]
        for start, end in sorted(
            (d.box.low[axis], d.box.high[axis]) for d in self.doorways.values() if wall.id in d.wall_ids
        ):
            found += [piece(at, start, 0), piece(start, end, DOOR_HEIGHT)]
            at = max(at, end)
        return [each for each in (*found, piece(at, high[axis], 0)) if min(each.overlaps(each)) > LEAST_GAP]

    def _doorway(self, door: Json) -> Doorway:
        (x, z), half = door["position"], door.get("width", DOOR_WIDTH) / 2
        for axis, (across, deep) in ((0, (half, WALL)), (2, (WALL, half))):
            box = Box((x - across, 0, z - deep), (x + across, DOOR_HEIGHT, z + deep))
            along = [(each.id, box.overlaps(each.box)) for each in self.walls.values() if each.axis == axis]
            cut = {name: overlap[axis] for name, overlap in along if min(overlap) > LEAST_GAP}
            if cut and min(cut.values()) > 2 * half - LEAST_GAP:
                return Doorway(door["id"], box, axis, tuple(cut))
        return Doorway(door["id"], box, axis, ())


def _room_box(room: Json) -> Box:
    (west, north), (east, south) = room["min"], room["max"]
    return Box((west, 0, north), (east, room.get("height", ROOM_HEIGHT), south))


def _walls_of(room: Json) -> list[Wall]:
    (west, _, north), (east, top, south) = _room_box(room)
    sides = {
        "north": Box((west, 0, north), (east, top, north + WALL)),
        "south": Box((west, 0, south - WALL), (east, top, south)),
        "west": Box((west, 0, north), (west + WALL, top, south)),
        "east": Box((east - WALL, 0, north), (east, top, south)),
    }
    return [Wall(f"{room['id']}.{side}", box, room.get("colour"), room["id"]) for side, box in sides.items()]


def _partition(wall: Json) -> Wall:
    ends = Box.around((x, 0, z) for x, z in (wall["from"], wall["to"]))
    (west, _, north), (east, _, south) = ends
    across, deep = (0, WALL) if east - west >= south - north else (WALL, 0)
    box = Box((west - across, 0, north - deep), (east + across, wall.get("height", ROOM_HEIGHT), south + deep))
    return Wall(wall["id"], box, wall.get("colour"))
