"""Entities and doors, placed in the world."""

from dataclasses import dataclass, field

from scene_dsl import catalogue, shapes
from scene_dsl.building import Building
from scene_dsl.schema import DOOR_STATES, Json
from scene_dsl.shapes import Box, Pose, Triple

REACH = 1.2  # metres along the floor, from where one stands to a thing's nearest side
SIGHT = 8.0


@dataclass(frozen=True)
class Thing:
    id: str
    name: str
    path: str
    source: Json
    pose: Pose
    box: Box  # in the world; a point if it has no shape
    local: Box | None = None
    parent_id: str | None = None
    is_door: bool = False
    states: list[str] = field(default_factory=list)  # an entity starts in the first
    hidden_states: frozenset[int] = frozenset()

    @property
    def is_solid(self) -> bool:
        return self.local is not None and self.source.get("body", {}).get("isSolid", True)

    @property
    def is_portable(self) -> bool:
        return bool(self.source.get("body", {}).get("isPortable"))

    @property
    def blocks_the_way(self) -> bool:
        """What can be carried off, or can vanish, is stepped over. That keeps the floor the same in every state."""
        is_in_the_way = self.box.low[1] < 1.7 and self.box.high[1] > 0.05
        return self.is_solid and is_in_the_way and not (self.is_portable or self.hidden_states)

    @property
    def is_seen(self) -> bool:
        return self.is_door or self.local is not None or "label" in self.source

    @property
    def is_interactive(self) -> bool:
        return self.is_door or self.is_portable or "interaction" in self.source or "socket" in self.source

    @property
    def interaction(self) -> Json:
        return dict(self.source.get("interaction", {}))

    @property
    def range(self) -> float:
        """How far it works, when it is used on another."""
        return round(float(self.interaction.get("range", REACH)), 1)

    @property
    def accepts(self) -> list[str]:
        return list(self.source.get("socket", {}).get("accepts", ()))

    @property
    def capacity(self) -> int:
        return int(self.source["socket"].get("capacity", len(self.accepts)))

    @property
    def surfaces(self) -> list[Json]:
        return catalogue.props()[self.source["prop"]["type"]].surfaces if "prop" in self.source else []

    @property
    def tops(self) -> list[Box]:
        """Where things can stand on it, in the world: its surfaces, or else its own top."""
        flats = [Box((s["min"][0], s["y"], s["min"][1]), (s["max"][0], s["y"], s["max"][1])) for s in self.surfaces]
        return [*map(self.pose.box, flats)] or [self.box]

    @property
    def seat(self) -> Triple:
        """Where a thing that is placed in its socket stands."""
        if at := self.source["socket"].get("at"):
            return self.pose.apply(at)
        if self.surfaces:
            first = self.surfaces[0]
            x, z = ((low + high) / 2 for low, high in zip(first["min"], first["max"], strict=True))
            return self.pose.apply((x, first["y"], z))
        return self.box.centre[0], self.box.high[1], self.box.centre[2]

    def verbs(self, kind: str) -> list[str]:
        return [each["id"] for each in self.interaction.get(kind, ())]


def rides_on(things: dict[str, Thing], thing: Thing, other_id: str) -> bool:
    """Also true of the other itself."""
    parent = things.get(thing.parent_id or "")
    return thing.id == other_id or (parent is not None and rides_on(things, parent, other_id))


def parts_of(entity: Json) -> list[Json]:
    return catalogue.props()[entity["prop"]["type"]].parts if "prop" in entity else entity.get("primitives", [])


def place_all(document: Json, building: Building) -> dict[str, Thing]:
    """Every parent and prop has been found to exist."""
    entities = {each["id"]: each for each in document["entities"]}
    found = {}
    for at, (name, entity) in enumerate(entities.items()):
        pose, local, looks = _pose(entity, entities), local_box(entity), entity.get("state", {}).get("values", [])
        found[name] = Thing(
            id=name,
            name=entity["name"],
            path=f"/entities/{at}",
            source=entity,
            pose=pose,
            box=pose.box(local) if local else Box(pose.position, pose.position),
            local=local,
            parent_id=entity["transform"].get("parent"),
            states=[each["id"] for each in looks],
            hidden_states=frozenset(number for number, each in enumerate(looks) if each.get("isHidden")),
        )
    for at, door in enumerate(document.get("doors", ())):
        way, (x, z) = building.doorways[door["id"]], door["position"]
        if not door.get("isArchway"):
            pose = Pose((x, 0, z), 90 if way.axis else 0)
            found[way.id] = Thing(
                way.id, door["name"], f"/doors/{at}", door, pose, way.box, is_door=True, states=[*DOOR_STATES]
            )
    return found


def _pose(entity: Json, entities: dict[str, Json]) -> Pose:
    """A child moves and turns with its parent, and keeps its own size."""
    own = entity["transform"]
    parent = _pose(entities[own["parent"]], entities) if own.get("parent") in entities else Pose()
    position = parent._replace(scale=1).apply(own["position"])
    return Pose(position, parent.rotation + own.get("rotation", 0), own.get("scale", 1))


def local_box(entity: Json) -> Box | None:
    if "prop" in entity:
        return Box.standing(catalogue.props()[entity["prop"]["type"]].size)
    if "model" in entity:
        return Box.standing(entity["model"]["size"])
    return shapes.extent(entity["primitives"]) if "primitives" in entity else None
