"""A document, made ready to play."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from scene_dsl import loops, references, things, validating
from scene_dsl.building import LEAST_GAP, Building
from scene_dsl.floor import Floor
from scene_dsl.problems import Problem, Unplayable
from scene_dsl.reaching import Reach
from scene_dsl.schema import Json
from scene_dsl.script import Script
from scene_dsl.wording import Sentence

WIDEST = 60  # metres, of all the rooms together
NARROWEST = 1
MAX_REGIONS = 300


class World:
    """Nothing in it changes during play, so attempts can share one."""

    def __init__(self, document: Json) -> None:
        self.document, self.building = document, Building(document)
        _refuse(list(self._building_problems()))
        self.things = things.place_all(document, self.building)
        self.script = Script(document, self.things)
        _refuse(loops.problems(self.script))
        self.floor = Floor(self.building, self.things.values())
        self.reach = Reach(self.floor, self.building)
        self.region_of: list[int] = self.floor.region_of.tolist()
        self.names = {
            each["id"]: each["name"]
            for group in ("rooms", "doors", "entities", "timers")
            for each in document.get(group, ())
        }
        if len(self.floor.regions) > MAX_REGIONS:
            _refuse(
                [
                    Problem(
                        "/entities",
                        Sentence(
                            "Triggers and furniture cut the floor into more than {limit} pieces.", limit=MAX_REGIONS
                        ),
                    )
                ]
            )
        start = self.floor.cell_at(document["start"]["position"])
        if start is None:
            raise Unplayable([Problem("/start/position", Sentence("There is no room to stand at the start."))])
        self.start = start

    def _building_problems(self) -> Iterator[Problem]:
        rooms, building = self.document["rooms"], self.building
        for at, room in enumerate(rooms):
            if min(far - near for near, far in zip(room["min"], room["max"], strict=True)) < NARROWEST:
                yield Problem(
                    f"/rooms/{at}/max",
                    Sentence("“{name}” must be at least {limit} m each way.", name=room["name"], limit=NARROWEST),
                )
        if max(building.extent.overlaps(building.extent)) > WIDEST:
            yield Problem("/rooms", Sentence("The rooms must fit in a square of {limit} m.", limit=WIDEST))
        for (_, one), (at, other) in combinations(enumerate(rooms), 2):
            if min(building.rooms[one["id"]].overlaps(building.rooms[other["id"]])) > LEAST_GAP:
                yield Problem(
                    f"/rooms/{at}", Sentence("“{name}” overlaps “{other}”.", name=other["name"], other=one["name"])
                )
        for at, wall in enumerate(self.document.get("walls", ())):
            if sum(near == far for near, far in zip(wall["from"], wall["to"], strict=True)) != 1:
                yield Problem(f"/walls/{at}/to", Sentence("A wall must run straight along x or along z."))
        for at, door in enumerate(self.document.get("doors", ())):
            if not building.doorways[door["id"]].wall_ids:
                yield Problem(
                    f"/doors/{at}/position", Sentence("“{name}” doesn't fit in any wall here.", name=door["name"])
                )


def load(document: Any) -> World:
    """Raises `Unplayable`. A scene whose things float or overlap still loads."""
    _refuse(validating.schema_problems(document))
    _refuse(references.problems(document)[: validating.MAX_PROBLEMS])
    return World(document)


def _refuse(problems: list[Problem]) -> None:
    if problems:
        raise Unplayable(problems)
