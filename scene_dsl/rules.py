"""What an event sets off. Its handlers all see the state as it was before any of them acted."""

from collections import deque
from collections.abc import Sequence

from scene_dsl.schema import Json
from scene_dsl.script import Action, Condition, Event, Handler, Script
from scene_dsl.state import COMPLETED, EXPIRED, FAILED, HELD, HOME, IDLE, RUNNING, State
from scene_dsl.world import World

ORDERED = frozenset(("pick", "place", "press", "select", "use"))  # what can be done too early


def step_too_early(script: Script, done: int, event: Event) -> Handler | None:
    """The step that this would be, if every step that it could be has to wait."""
    waiting = None
    for each in script.listeners.get(event, ()) if event.type in ORDERED else ():
        if each.kind == "steps":
            if not each.after & ~done:
                return None
            waiting = waiting or each
    return waiting


class Change:
    """A state being worked on, and what its student is to be told."""

    __slots__ = (
        "cell",
        "clock",
        "deadlines",
        "done",
        "effects",
        "ending",
        "hurried",
        "made",
        "places",
        "script",
        "values",
        "world",
    )

    def __init__(self, world: World, state: State) -> None:
        self.world, self.script = world, world.script
        self.cell, values, places, deadlines, self.done, self.made, self.hurried, self.clock, self.ending = state
        self.values, self.places, self.deadlines = list(values), list(places), list(deadlines)
        self.effects: list[Json] = []

    def state(self) -> State:
        lists = tuple(self.values), tuple(self.places), tuple(self.deadlines)
        return State(self.cell, *lists, self.done, self.made, self.hurried, self.clock, self.ending)

    def holds(self, conditions: Sequence[Condition]) -> bool:
        for kind, is_wanted, subject, index, least, most, place in conditions:
            if kind == "value":
                is_so = least <= self.values[index] <= most
            elif kind == "place":
                is_so = self.places[index] == place
            elif kind == "inside":
                is_so = subject in self.world.floor.regions[self.world.region_of[self.cell]].zones
            else:
                is_so = bool((self.done if kind == "done" else self.made) & index)
            if is_so != is_wanted:
                return False
        return True

    def happen(self, *events: Event) -> None:
        self._settle(deque(events))

    def hurry(self, event: Event, step: Handler) -> None:
        """The action doesn't take place. It is a mistake of its own, unless the scene names one for it."""
        named = [
            each for each in self.script.listeners[event] if each.kind == "mistakes" and self.holds(each.conditions)
        ]
        if not named:
            self.hurried |= step.bit
        self.effects.append({"type": "early", "id": step.id})
        waiting: deque[Event] = deque()
        self._run([each for each in named if not self.made & each.bit], waiting)
        self._settle(waiting)

    def expire(self, timer_id: str) -> None:
        self.values[self.script.slots[timer_id]] = EXPIRED
        self.happen(Event("timer", timer_id))

    def _settle(self, waiting: deque[Event]) -> None:
        script = self.script
        while not self.ending:
            handlers = script.listeners.get(waiting.popleft(), ()) if waiting else None
            due = [each for each in (script.watchers if handlers is None else handlers) if self._is_due(each)]
            if handlers is not None:  # one event does one step, so pressing twice can be two
                first = next((each for each in due if each.kind == "steps"), None)
                due = [each for each in due if each.kind != "steps" or each is first]
            elif not due:
                break
            self._run(due, waiting)
        if not self.ending and not script.required & ~self.done:
            self.ending = COMPLETED

    def _is_due(self, handler: Handler) -> bool:
        is_spent = handler.bit & (self.done if handler.kind == "steps" else self.made)
        return not (is_spent or handler.after & ~self.done) and self.holds(handler.conditions)

    def _run(self, handlers: Sequence[Handler], waiting: deque[Event]) -> None:
        for handler in handlers:
            if handler.kind == "steps":
                self.done |= handler.bit
                self.effects.append({"type": "step", "id": handler.id})
                waiting.append(Event("step", handler.id))
            elif handler.kind == "mistakes":
                self.made |= handler.bit
                self.effects.append({"type": "mistake", "id": handler.id})
                self.ending = FAILED if handler.is_critical else self.ending
            for action in handler.actions:
                self._do(action, waiting)

    def _do(self, action: Action, waiting: deque[Event]) -> None:
        kind, target, amount, source = action
        if kind in ("say", "show"):
            self.effects.append(source)
            return
        script, slot = self.script, self.script.slots[target]
        if kind in ("start", "stop"):
            self.values[slot] = RUNNING if kind == "start" else IDLE
            self.deadlines[slot] = self.clock + script.timers[target]["seconds"]
            return
        if target in script.limits:
            least, most = script.limits[target]
            amount = min(max(amount + (self.values[slot] if kind == "add" else 0), least), most)
        if amount != self.values[slot]:
            self.values[slot] = amount
            waiting.append(Event("change", target))
            held = script.portable.get(target)
            if held is not None and self.places[held] == HELD and amount in self.world.things[target].hidden_states:
                self.places[held] = HOME
