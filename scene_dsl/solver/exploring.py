"""Visits every state that a student can get into, at any speed, to find those with no way out.

Three things keep that small, and lose nothing. Only what still matters tells states apart. A whole area is one place.
And a thing that can be fetched and dropped again unnoticed counts as at hand.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from scene_dsl import engine, walking
from scene_dsl.rules import Change
from scene_dsl.script import Event
from scene_dsl.solver import moves
from scene_dsl.solver.budget import Budget
from scene_dsl.solver.focus import Area, Focus, Lens
from scene_dsl.state import COMPLETED, HELD, HOME, RUNNING, State
from scene_dsl.things import REACH
from scene_dsl.world import World

Move = Callable[[State], State]


@dataclass(eq=False)
class Node:
    state: State
    focus: Focus
    area: Area
    at_hand: list[str]
    came_by: tuple["Node", Event] | None
    sources: list["Node"] = field(default_factory=list)
    can_end: bool = False

    @property
    def history(self) -> list[Event]:
        node, events = self, []
        while node.came_by:
            node, event = node.came_by
            events.append(event)
        return events[::-1]


class Survey(NamedTuple):
    states: int
    can_complete: bool
    furthest: int  # the most steps that were done together
    dead_end: Node | None  # the nearest


class Explorer:
    def __init__(self, world: World, budget: Budget) -> None:
        self._world, self._budget, self._lens = world, budget, Lens(world, budget, counts_score=False)
        self._nodes: dict[tuple[object, ...], Node] = {}
        self._waiting: deque[Node] = deque()
        self._can_complete, self._furthest = False, 0

    def survey(self) -> Survey:
        self._node(engine.begin(self._world).state, None)
        while self._waiting:
            self._expand(self._waiting.popleft())
        ends = [each for each in self._nodes.values() if each.can_end]
        while ends:
            for source in ends.pop().sources:
                if not source.can_end:
                    source.can_end = True
                    ends.append(source)
        dead_end = next((each for each in self._nodes.values() if not each.can_end), None)
        return Survey(len(self._nodes), self._can_complete, self._furthest, dead_end)

    def _node(self, state: State, came_by: tuple[Node, Event] | None) -> Node | None:
        """None if the scene has ended."""
        self._furthest = max(self._furthest, state.done, key=int.bit_count)
        if state.ending:
            self._can_complete |= state.ending == COMPLETED
            return None
        world, focus = self._world, self._lens.focus(state)
        area = focus.area(state)
        at_hand = [
            name
            for name in focus.loose
            if state.places[focus.things[name]] in (HOME, HELD)
            and not area.routes.keys().isdisjoint(world.reach.spots(world.things[name], REACH))
            and not engine.is_hidden(world, state, world.things[name])
        ]
        if (thing := engine.held(world, state)) and (thing.id in at_hand or thing.id not in focus.things):
            state = self._moved(state, thing.id, HOME)
        key = (area.name, *focus.key(state))
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = Node(state, focus, area, at_hand, came_by)
            self._waiting.append(node)
        return node

    def _expand(self, node: Node) -> None:
        world, state = self._world, node.state
        for event in node.focus.events:
            for start in self._ready_for(node, event):
                reach = moves.reach_for(world, start, event)
                spots = world.reach.spots(*reach) if reach else world.reach.middles()
                self._try(
                    node,
                    start,
                    event,
                    (spots[each] for each in node.area.routes if each in spots),
                    partial(self._act, event),
                )
        middles = world.reach.middles()
        for here, there in node.area.exits:
            events = walking.crossing(world, here, there)
            self._try(
                node, state, events[-1] if events else Event("enter"), [middles[there]], partial(self._raise, events)
            )
        for at, name in node.focus.timers:
            if state.values[at] == RUNNING:
                self._try(
                    node,
                    state,
                    Event("timer", name),
                    (middles[each] for each in node.area.routes),
                    partial(self._expire, name),
                )

    def _ready_for(self, node: Node, event: Event) -> Iterator[State]:
        state, needed, holding = node.state, moves.must_hold(event), engine.held(self._world, node.state)
        if holding:
            if needed == holding.id or not (needed or event.type == "pick"):
                yield state
        elif event.type in ("pick", "drop"):
            if event.type == "pick" and event.target not in node.at_hand:
                yield state
        else:
            if not needed:
                yield state
            if (fetched := needed or event.target) in node.at_hand:
                yield self._moved(state, fetched, HELD)

    def _try(self, node: Node, state: State, event: Event, cells: Iterable[int], move: Move) -> None:
        """From each cell that could make a difference, and carrying whatever could not be fetched afterwards."""
        world, tried = self._world, dict[frozenset[str], list[Node | None]]()
        for cell in cells:
            region = world.region_of[cell]
            alike = tried.setdefault(node.focus.zones_read & world.floor.regions[region].zones, [])
            if any(each is None or region in each.area.routes for each in alike):
                continue
            try:
                alike.append(after := self._follow(node, state._replace(cell=cell), event, move))
            except engine.Impossible:
                return
            if after and event.type != "pick" and HELD not in state.places:
                for name in (each for each in node.at_hand if each in after.focus.things and each not in after.at_hand):
                    self._follow(node, self._moved(state._replace(cell=cell), name, HELD), event, move)

    def _follow(self, node: Node, state: State, event: Event, move: Move) -> Node | None:
        self._budget.spend()
        if after := self._node(move(state), (node, event)):
            after.sources.append(node)
        else:
            node.can_end = True
        return after

    def _moved(self, state: State, name: str, place: str) -> State:
        at = self._world.script.portable[name]
        return state._replace(places=(*state.places[:at], place, *state.places[at + 1 :]))

    def _act(self, event: Event, state: State) -> State:
        return engine.perform(self._world, state, moves.action_for(event)).state

    def _raise(self, events: list[Event], state: State) -> State:
        (change := Change(self._world, state)).happen(*events)
        return change.state()

    def _expire(self, name: str, state: State) -> State:
        (change := Change(self._world, state)).expire(name)
        return change.state()
