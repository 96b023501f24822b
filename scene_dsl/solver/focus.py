"""What can still matter once some steps are done. States that differ in nothing else are searched once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from scene_dsl.rules import step_too_early
from scene_dsl.script import Condition, Event, Handler
from scene_dsl.solver.budget import Budget
from scene_dsl.state import EXPIRED, LOCKED, OPEN, RUNNING, State
from scene_dsl.world import World

BY_HAND = frozenset(("pick", "drop", "place", "use", "press", "look", "select", "open", "close"))


@dataclass(frozen=True)
class Area:
    """The regions among which one can walk to and fro with nothing coming of it."""

    routes: dict[int, tuple[int, ...]]
    name: int
    exits: list[tuple[int, int]]


class Focus:
    def __init__(self, lens: "Lens", done: int) -> None:
        self._lens, self._done, world = lens, done, lens.world
        self._script = script = world.script
        self._live: list[Handler] = []
        self._names, self._made, self._conditions = set(lens.lockable), 0, list[Condition]()
        self._carried: set[str] = set()
        self._gather()
        armed = [each for each in self._live if self._is_armed(each)]
        self._armed = dict.fromkeys(event for each in armed for event in each.events)
        self.slots = [at for name, at in script.slots.items() if name in self._names]
        self.things = {name: at for name, at in script.portable.items() if name in self._carried}
        self.timers = [(at, name) for at, name in enumerate(script.timers) if name in self._names]
        self.doors = [name for name in lens.doors if name in self._names]
        self.zones_read = frozenset(each.subject for each in self._conditions if each.kind == "inside")
        watched = {c.subject for each in armed if not each.events for c in each.conditions if c.kind == "inside"}
        self._noisy = frozenset(watched | {each.target for each in self._armed if each.type in ("enter", "leave")})
        self.events = list(dict.fromkeys(self._worth_trying()))
        read = {each.subject for each in self._conditions if each.kind == "place"}
        self.loose = [name for name in self.things if name not in read and self._is_quiet_to_carry(name)]

    def key(self, state: State) -> tuple[object, ...]:
        values, places = state.values, state.places
        own = [values[at] for at in self.slots], [places[at] for at in self.things.values()]
        return state.done, state.made & self._made, *own[0], *own[1]

    def area(self, state: State) -> Area:
        """A door that nothing depends on counts as open, since anyone can open it."""
        shut = frozenset(name for name in self.doors if state.values[self._script.slots[name]] != OPEN)
        return self._lens.area(self._noisy, shut, self._lens.world.region_of[state.cell])

    @cached_property
    def limits(self) -> set[str]:
        """Timers that are never the better for running out."""
        others = {
            e.target for h in self._live for e in h.events if e.type == "timer" and (h.kind != "mistakes" or h.actions)
        }
        others |= {c.subject for h in self._live if h.kind != "steps" for c in h.conditions}
        others |= {
            c.subject for c in self._conditions if (c.least, c.is_wanted) not in ((RUNNING, True), (EXPIRED, False))
        }
        return {name for _, name in self.timers} - others

    def _gather(self) -> None:
        """A rule matters if it changes what something that matters depends on."""
        lens, script = self._lens, self._script
        if lens.counts_score:
            self._read([each for _, conditions in script.criteria for each in conditions])
        waiting = [each for each in script.handlers if not self._is_past(each)]
        while found := [each for each in waiting if self._matters(each)]:
            waiting = [each for each in waiting if each not in found]
            self._live += found
            for handler in found:
                self._made |= handler.bit if handler.kind == "mistakes" else 0
                self._read(handler.conditions)
                for event in handler.events:
                    if event.type in ("change", "timer", "open", "close"):
                        self._names.add(event.target)
                    elif event.type in BY_HAND:
                        self._involve(event.target)
                        self._involve(event.thing or event.target)

    def _matters(self, handler: Handler) -> bool:
        if handler.kind == "steps" or any(a.target in self._names and a.type != "show" for a in handler.actions):
            return True
        is_counted = self._lens.counts_score or handler.is_critical or bool(self._made & handler.bit)
        return handler.kind == "mistakes" and is_counted

    def _read(self, conditions: list[Condition]) -> None:
        self._conditions += conditions
        for each in conditions:
            if each.kind == "value":
                self._names.add(each.subject)
            elif each.kind == "place":
                self._involve(each.subject)
            elif each.kind == "made":
                self._made |= each.key

    def _involve(self, name: str) -> None:
        things = self._lens.world.things
        if things[name].hidden_states:
            self._names.add(name)
        if name in self._script.portable and name not in self._carried:
            self._carried.add(name)
            for socket in (things[each] for each in self._lens.sockets[name]):
                rivals = socket.accepts if socket.capacity < len(socket.accepts) else ()
                for each in (socket.id, *rivals):
                    self._involve(each)

    def _is_past(self, handler: Handler) -> bool:
        if handler.kind == "steps" and handler.bit & self._done:
            return True
        return any(c.kind == "done" and not c.is_wanted and c.key & self._done for c in handler.conditions)

    def _is_armed(self, handler: Handler) -> bool:
        awaited = (c.key for c in handler.conditions if c.kind == "done" and c.is_wanted)
        return not any(each & ~self._done for each in (handler.after, *awaited))

    def _is_quiet_to_carry(self, name: str) -> bool:
        pick = Event("pick", name)
        return not (
            pick in self._armed or Event("drop", name) in self._armed or step_too_early(self._script, self._done, pick)
        )

    def _worth_trying(self) -> Iterator[Event]:
        yield from (each for each in self._armed if each.type in BY_HAND)
        for name in self.things:
            moves = (
                Event("pick", name),
                Event("drop", name),
                *(Event("place", each, name) for each in self._lens.sockets[name]),
            )
            yield from (each for each in moves if not step_too_early(self._script, self._done, each))
        yield from (Event(kind, name) for name in self.doors for kind in ("open", "close"))


class Lens:
    """Mistakes that only cost points matter if it `counts_score`."""

    def __init__(self, world: World, budget: Budget, *, counts_score: bool) -> None:
        self.world, self.counts_score, self._budget, script = world, counts_score, budget, world.script
        self.doors = [name for name, each in world.things.items() if each.is_door]
        settings = [a for each in script.handlers for a in each.actions if a.type == "set" and a.target in self.doors]
        self.shuts_doors = any(each.amount != OPEN for each in settings)
        self.lockable = {each.target for each in settings if each.amount == LOCKED}
        self.lockable |= {name for name in self.doors if script.initial[name] == LOCKED}
        self.sockets: dict[str, list[str]] = {name: [] for name in script.portable}
        for socket in world.things.values():
            for name in socket.accepts:
                self.sockets[name].append(socket.id)
        self._foci: dict[int, Focus] = {}
        self._areas: dict[tuple[frozenset[str], frozenset[str], int], Area] = {}

    def focus(self, state: State) -> Focus:
        if (found := self._foci.get(state.done)) is None:
            self._budget.spend(1 + len(self.world.script.handlers) // 5)
            found = self._foci[state.done] = Focus(self, state.done)
        return found

    def area(self, noisy: frozenset[str], shut: frozenset[str], start: int) -> Area:
        if found := self._areas.get((noisy, shut, start)):
            return found
        regions = self.world.floor.regions

        def is_quiet(here: int, there: int) -> bool:
            one, other = regions[here], regions[there]
            return one.door_id not in shut and other.door_id not in shut and not noisy & (one.zones ^ other.zones)

        routes = self.world.floor.routes(start, is_quiet)
        borders = ((here, there) for here in routes for there in regions[here].neighbours if there not in routes)
        exits = [(here, there) for here, there in borders if regions[there].door_id not in shut]
        self._budget.spend(len(routes) // 4)
        found = self._areas[noisy, shut, start] = Area(routes, min(routes), exits)
        return found
