"""Where one can stand: a grid of cells, in regions within which a step sets nothing off."""

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from scene_dsl.building import Building
from scene_dsl.shapes import Box, Point, Pose
from scene_dsl.things import Thing

CELL = 0.2  # metres
BODY = 0.2  # from a person's middle to whatever they squeeze past
SNAP = 0.45  # how far a point may lie from the cell that it is taken for
MAX_SEARCHES_KEPT = 200

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]


@dataclass
class Region:
    zones: frozenset[str]  # the rooms and triggers that it lies in
    door_id: str | None
    trigger_count: int
    neighbours: list[int] = field(default_factory=list)


class Floor:
    def __init__(self, building: Building, things: Iterable[Thing]) -> None:
        things = list(things)
        (west, _, north), (east, _, south) = building.extent
        self.origin, self.columns = (west, north), math.ceil((east - west) / CELL - 1e-6)
        self.rows = math.ceil((south - north) / CELL - 1e-6)
        rows, columns = np.divmod(np.arange(self.rows * self.columns), self.columns)
        self.x, self.z = west + (columns + 0.5) * CELL, north + (rows + 0.5) * CELL
        zones = {name: self.gaps_to(box) == 0 for name, box in building.rooms.items()}
        self.is_open: Mask = np.logical_or.reduce(list(zones.values()))
        for box in (each for wall in building.walls.values() for each in building.pieces_of(wall) if not each.low[1]):
            self.is_open &= self.gaps_to(box) >= BODY
        for thing in (each for each in things if each.blocks_the_way):
            self.is_open &= self.gaps_to(thing.local or thing.box, thing.pose) >= BODY
        triggers = {each.id: self._covered_by(each) for each in things if "trigger" in each.source}
        doors = {each.id: self._in_doorway(each, building) for each in things if each.is_door}
        self._links = self._neighbouring_cells()
        self.region_of, self.regions = self._divide(zones, triggers, doors)
        self._graphs: dict[frozenset[int], csr_array] = {}
        self._searches: dict[tuple[int, frozenset[int]], tuple[Numbers, NDArray[np.int32]]] = {}

    def gaps_to(self, box: Box, pose: Pose | None = None) -> Numbers:
        """From each cell, along the floor. With a pose, the box is in that frame."""
        x, z, scale = self.x, self.z, 1.0
        if pose:
            cos, sin, scale = math.cos(math.radians(pose.rotation)), math.sin(math.radians(pose.rotation)), pose.scale
            x, z = (x - pose.position[0]) / scale, (z - pose.position[2]) / scale
            x, z = x * cos - z * sin, x * sin + z * cos
        (west, _, north), (east, _, south) = box
        return np.asarray(scale * np.hypot(x - x.clip(west, east), z - z.clip(north, south)))

    def point(self, cell: int) -> Point:
        return round(float(self.x[cell]), 3), round(float(self.z[cell]), 3)

    def cell_at(self, point: Sequence[float]) -> int | None:
        """The nearest that one can stand on."""
        column, row = (math.floor((each - start) / CELL) for each, start in zip(point, self.origin, strict=True))
        rows, columns = (
            range(max(at - 2, 0), min(at + 3, most)) for at, most in ((row, self.rows), (column, self.columns))
        )
        near = (cell for r in rows for c in columns if self.is_open[cell := r * self.columns + c])
        gap, cell = min(
            ((math.dist(point, (self.x[each], self.z[each])), each) for each in near), default=(math.inf, 0)
        )
        return cell if gap <= SNAP else None

    def routes(self, start: int, may_step: Callable[[int, int], bool]) -> dict[int, tuple[int, ...]]:
        """The regions on the way to each that can be reached, best first. Triggers are walked round if they can be."""
        found: dict[int, tuple[int, ...]] = {}
        waiting: list[tuple[int, tuple[int, ...]]] = [(0, (start,))]
        while waiting:
            cost, route = heapq.heappop(waiting)
            if (here := route[-1]) not in found:
                found[here] = route
                for there in (
                    each for each in self.regions[here].neighbours if each not in found and may_step(here, each)
                ):
                    heapq.heappush(waiting, (cost + 1 + 100 * self.regions[there].trigger_count, (*route, there)))
        return found

    def distance(self, start: int, end: int, route: Sequence[int]) -> float:
        return float(self.distances(start, route)[end])

    def distances(self, start: int, route: Sequence[int]) -> Numbers:
        return self._search(start, frozenset(route))[0]

    def path(self, start: int, end: int, route: Sequence[int]) -> list[Point]:
        """Its corners, to draw a walk by."""
        before, cells = self._search(start, frozenset(route))[1], [end]
        while cells[-1] != start:
            cells.append(int(before[cells[-1]]))
        cells.reverse()
        return [self.point(each) for each in (*cells[1:-1][2::3], end)]

    def _search(self, start: int, regions: frozenset[int]) -> tuple[Numbers, NDArray[np.int32]]:
        if found := self._searches.get((start, regions)):
            return found
        if len(self._searches) * len(self.x) > MAX_SEARCHES_KEPT * 2000:
            self._graphs, self._searches = {}, {}
        if (graph := self._graphs.get(regions)) is None:
            one, other, lengths = self._links
            allowed = np.isin(self.region_of, list(regions))
            kept = allowed[one] & allowed[other]
            pairs = np.r_[one[kept], other[kept]], np.r_[other[kept], one[kept]]
            graph = self._graphs[regions] = csr_array((np.tile(lengths[kept], 2), pairs), shape=(len(self.x),) * 2)
        found = self._searches[start, regions] = csgraph.dijkstra(graph, indices=start, return_predecessors=True)
        return found  # type: ignore[no-any-return]

    def _covered_by(self, thing: Thing) -> Mask:
        trigger, pose = thing.source["trigger"], thing.pose._replace(scale=1)
        if "radius" in trigger:
            return np.asarray(self.gaps_to(Box.standing((0, 0, 0)), pose) <= trigger["radius"])
        return np.asarray(self.gaps_to(Box.standing((trigger["size"][0], 0, trigger["size"][1])), pose) == 0)

    def _in_doorway(self, door: Thing, building: Building) -> Mask:
        return np.asarray(self.gaps_to(building.doorways[door.id].box) < BODY)

    def _neighbouring_cells(self) -> tuple[NDArray[np.int32], NDArray[np.int32], Numbers]:
        cells = np.arange(len(self.x), dtype=np.int32).reshape(self.rows, self.columns)
        is_open = self.is_open.reshape(cells.shape)
        square = is_open[:-1, :-1] & is_open[1:, 1:] & is_open[1:, :-1] & is_open[:-1, 1:]  # so no corner is cut
        steps = [
            (cells[:, :-1][is_open[:, :-1] & is_open[:, 1:]], 1, CELL),
            (cells[:-1][is_open[:-1] & is_open[1:]], self.columns, CELL),
            (cells[:-1, :-1][square], self.columns + 1, CELL * math.sqrt(2)),
            (cells[:-1, 1:][square], self.columns - 1, CELL * math.sqrt(2)),
        ]
        one, other = (np.concatenate([starts + offset * is_end for starts, offset, _ in steps]) for is_end in (0, 1))
        return one, other, np.concatenate([np.full(len(starts), length) for starts, _, length in steps])

    def _divide(
        self, rooms: dict[str, Mask], triggers: dict[str, Mask], doors: dict[str, Mask]
    ) -> tuple[NDArray[np.int32], list[Region]]:
        one, other, lengths = self._links
        one, other = one[lengths == CELL], other[lengths == CELL]
        is_alike = np.logical_and.reduce(
            [mask[one] == mask[other] for mask in (*rooms.values(), *triggers.values(), *doors.values())]
        )
        graph = csr_array((np.ones(is_alike.sum()), (one[is_alike], other[is_alike])), shape=(len(self.x),) * 2)
        labels, open_cells = csgraph.connected_components(graph, directed=False)[1], np.flatnonzero(self.is_open)
        region_of = np.full(len(self.x), -1, dtype=np.int32)
        _, firsts, region_of[open_cells] = np.unique(labels[open_cells], return_index=True, return_inverse=True)
        regions = [
            Region(
                zones=frozenset(name for name, mask in (rooms | triggers).items() if mask[cell]),
                door_id=next((name for name, mask in doors.items() if mask[cell]), None),
                trigger_count=sum(bool(mask[cell]) for mask in triggers.values()),
            )
            for cell in open_cells[firsts]
        ]
        borders = zip(region_of[one[~is_alike]].tolist(), region_of[other[~is_alike]].tolist(), strict=True)
        for here, there in sorted({(min(pair), max(pair)) for pair in borders}):
            regions[here].neighbours.append(there)
            regions[there].neighbours.append(here)
        return region_of, regions
