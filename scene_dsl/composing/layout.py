"""Where each of a plan's things goes, and what else is in the room. The same plan always gives the same room."""

from scene_dsl import catalogue
from scene_dsl.catalogue import Prop
from scene_dsl.composing.plans import Item, Plan
from scene_dsl.composing.room import Room, Spot
from scene_dsl.composing.settings import FREE_STANDING, Setting
from scene_dsl.composing.stand_ins import shape_of
from scene_dsl.schema import Json
from scene_dsl.shapes import Point

HIGH_ON_A_WALL = 2.05  # metres


class Full(Exception):
    """The room has no place for something that the plan needs."""


class Layout:
    def __init__(self, plan: Plan, setting: Setting, room: Room, door: Point) -> None:
        self._plan, self._setting, self._room, self._door = plan, setting, room, door
        self._placed: dict[str, tuple[Prop, Spot]] = {}
        self.entities: dict[str, Json] = {}
        things = [each for each in plan.items.values() if not each.is_door]
        hosts = {each.on for each in things}
        for item in sorted(things, key=lambda each: (each.id not in hosts, each.prop not in FREE_STANDING)):
            self._place(item, ())
        self._furnish()

    def _place(self, item: Item, waiting: tuple[str, ...]) -> None:
        if item.id in self._placed:
            return
        (prop, shape), host = (
            shape_of(item, is_carried=item.id in self._plan.carried),
            self._plan.items.get(item.on or ""),
        )
        if host and not host.is_door and host.id not in (*waiting, item.id):
            self._place(host, (*waiting, item.id))
        if (spot := self._spot_for(prop, host)) is None:
            raise Full
        self._add(item.id, item.name, prop, spot, shape)

    def _spot_for(self, prop: Prop, host: Item | None) -> Spot | None:
        room, beside = self._room, self._placed.get(host.id) if host else None
        near: Point = self._door if host and host.is_door else (room.width / 2, 0)
        if host and beside:
            near = beside[1].pose.position[::2]
            can_stand_on_it = "surface" in prop.mounts and host.id not in self._plan.carried
            if can_stand_on_it and (spot := room.on_top(prop.size, host.id, beside[0].surfaces, beside[1])):
                return spot
        if prop.id in FREE_STANDING:
            return room.in_the_open(prop.size, near if beside else room.middle)
        return self._usual_spot(prop, near, is_handled=True)

    def _usual_spot(self, prop: Prop, near: Point, *, is_handled: bool) -> Spot | None:
        if prop.mounts[0] == "ceiling":
            within_reach = is_handled and self._room.by_wall(prop.size, HIGH_ON_A_WALL, near, is_handled=True)
            return within_reach or self._room.on_ceiling(prop.size)
        if prop.mounts[0] == "surface":
            return self._on_a_table(prop, near)
        return self._room.by_wall(prop.size, prop.mount_height, near, is_handled=is_handled)

    def _on_a_table(self, prop: Prop, near: Point) -> Spot | None:
        table = catalogue.props()[self._setting.table]
        for name in (each for each, (own, _) in self._placed.items() if own is table):
            if spot := self._room.on_top(prop.size, name, table.surfaces, self._placed[name][1]):
                return spot
        if (stands := self._room.by_wall(table.size, 0, near, is_handled=True)) is None:
            return None
        return self._room.on_top(prop.size, self._add_scenery(table, stands), table.surfaces, stands)

    def _furnish(self) -> None:
        """Round the corners, with whatever fits and the plan doesn't already have."""
        room, present = self._room, {each.prop for each in self._plan.items.values()}
        corners = [(0, 0), (room.width, 0), (0, room.depth * 0.6), (room.width, room.depth * 0.4)]
        for at, group in enumerate(self._setting.furnishings.split()):
            host, *loads = (catalogue.props()[each] for each in group.split("+"))
            if host.id in present or not (spot := self._usual_spot(host, corners[at % 4], is_handled=False)):
                continue
            name = self._add_scenery(host, spot)
            for load in (each for each in loads if each.id not in present):
                if on_top := room.on_top(load.size, name, host.surfaces, spot):
                    self._add_scenery(load, on_top)

    def _add_scenery(self, prop: Prop, spot: Spot) -> str:
        name = f"{prop.id}-{len(self._placed)}"
        self._add(name, prop.name_in(self._plan.language), prop, spot, {"prop": {"type": prop.id}})
        return name

    def _add(self, entity_id: str, name: str, prop: Prop, spot: Spot, shape: Json) -> None:
        self._placed[entity_id] = prop, spot
        self.entities[entity_id] = {"id": entity_id, "name": name, "transform": spot.transform, **shape}
