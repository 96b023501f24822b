"""Looks for a way through a scene, against its timers, at a walking pace."""

import heapq
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count

from scene_dsl import engine, scoring
from scene_dsl.script import Event
from scene_dsl.solver import moves
from scene_dsl.solver.budget import Budget
from scene_dsl.solver.focus import Area, Focus, Lens
from scene_dsl.solver.travelling import Trail, Traveller
from scene_dsl.state import COMPLETED, FAILED, RUNNING, State
from scene_dsl.world import World

Rank = Callable[[Trail], tuple[float, ...]]


class Searcher:
    def __init__(self, world: World, budget: Budget, start: State, most_penalty: float) -> None:
        self._world, self._most_penalty, self._start = world, most_penalty, Trail(start)
        self._lens, self._traveller = Lens(world, budget, counts_score=True), Traveller(world, budget)
        self._time_left: dict[tuple[object, ...], list[tuple[float, ...]]] = {}
        self.furthest = self._start
        self.most_at_any_cost = 0  # steps done by those who had lost too many points
        self.met_a_timer = False

    def eagerly(self) -> Iterator[Trail]:
        """Completions, found by always taking the nearest step. It is quick, and tries everything in the end."""
        return self._completions(self._by_steps)

    def by_time(self) -> Iterator[Trail]:
        """The quickest first. It visits nothing twice, which suits a scene that is short of time."""
        return self._completions(lambda trail: (trail.state.clock,))

    def _by_steps(self, trail: Trail) -> tuple[float, ...]:
        """From the last step by the fewest actions, so that it waits rather than fidgets."""
        state, since = trail.state, 0
        while trail.before and trail.before.state.done == state.done:
            trail, since = trail.before, since + 1
        return scoring.penalty(self._world, state), -state.done.bit_count(), trail.state.clock, since, state.clock

    def _completions(self, rank: Rank) -> Iterator[Trail]:
        order = count()
        waiting = [(rank(self._start), next(order), self._start)]
        while waiting:
            trail = heapq.heappop(waiting)[2]
            if trail.state.done.bit_count() > self.furthest.state.done.bit_count():
                self.furthest = trail
            if trail.state.ending == COMPLETED:
                yield trail
            elif self._is_news(trail.state):
                for each in filter(self._is_hopeful, self._successors(trail)):
                    heapq.heappush(waiting, (rank(each), next(order), each))

    def _is_hopeful(self, trail: Trail) -> bool:
        if trail.state.ending == FAILED:
            return False
        if scoring.penalty(self._world, trail.state) > self._most_penalty + 1e-9:
            self.most_at_any_cost = max(self.most_at_any_cost, trail.state.done.bit_count())
            return False
        return True

    def _is_news(self, state: State) -> bool:
        """Not if the same state has been reached with as much time in hand."""
        focus = self._lens.focus(state)
        left = {name: state.deadlines[at] - state.clock for at, name in focus.timers if state.values[at] == RUNNING}
        waits = (round(seconds) for name, seconds in left.items() if name not in focus.limits)
        limits = tuple(seconds for name, seconds in left.items() if name in focus.limits)
        self.met_a_timer |= bool(left)
        known = self._time_left.setdefault((state.cell, state.hurried, *focus.key(state), *waits), [])
        if any(all(old >= new for old, new in zip(each, limits, strict=True)) for each in known):
            return False
        known.append(limits)
        return True

    def _successors(self, trail: Trail) -> Iterator[Trail]:
        world, state, traveller = self._world, trail.state, self._traveller
        focus = self._lens.focus(state)
        area, middles = focus.area(state), world.reach.middles()
        for event in focus.events:
            yield from self._doing(trail, focus, area, event)
        routes = [(*area.routes[here], there) for here, there in area.exits]
        if focus.zones_read or self._lens.shuts_doors:  # only then does it matter where one stands
            routes += list(area.routes.values())[1:]
        for route in routes:
            with suppress(engine.Impossible):
                yield traveller.go(trail, route, middles[route[-1]])
        if deadlines := [state.deadlines[at] for at, _ in focus.timers if state.values[at] == RUNNING]:
            yield traveller.do(trail, {"type": "wait", "at": min(deadlines)})

    def _doing(self, trail: Trail, focus: Focus, area: Area, event: Event) -> Iterator[Trail]:
        world, traveller, holding = self._world, self._traveller, engine.held(self._world, trail.state)
        if moves.must_hold(event) not in ("", holding and holding.id):
            return
        if event.type == "pick" and holding:
            if holding.id in focus.things:
                return
            trail = traveller.do(trail, {"type": "drop"})
        cell, reach = trail.state.cell, moves.reach_for(world, trail.state, event)
        spots = world.reach.spots(*reach) if reach else {}
        if reach is None or world.reach.cells(*reach)[cell]:
            spots = spots | {world.region_of[cell]: cell}
        for region in (each for each in area.routes if each in spots):
            with suppress(engine.Impossible):
                yield traveller.do(
                    traveller.go(trail, area.routes[region], spots[region], event.target), moves.action_for(event)
                )
