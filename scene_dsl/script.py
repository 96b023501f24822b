"""A scene's rules, steps and mistakes, made quick to look up by event."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from scene_dsl import references
from scene_dsl.schema import TIMER_STATES, Json
from scene_dsl.state import HELD, IDLE, RUNNING
from scene_dsl.things import Thing

PASS_MARK, PENALTY = 0.7, 0.1


class Event(NamedTuple):
    type: str
    target: str = ""
    thing: str = ""
    verb: str = ""


class Condition(NamedTuple):
    """`kind` is done, made, inside, place or value. A value must lie between `least` and `most`."""

    kind: str
    is_wanted: bool
    subject: str
    key: int = 0  # a slot, a portable thing, or a bit
    least: float = 0
    most: float = 0
    place: str = ""


class Action(NamedTuple):
    type: str
    target: str
    amount: int
    source: Json


@dataclass(frozen=True, eq=False)
class Handler:
    """A rule, a step or a mistake. With no events, it happens as soon as its conditions hold."""

    kind: str
    path: str
    source: Json
    bit: int
    events: list[Event]
    conditions: list[Condition]
    actions: list[Action] = field(default_factory=list)
    after: int = 0

    @property
    def id(self) -> str:
        return str(self.source["id"])

    @property
    def title(self) -> str:
        return str(self.source["title"])

    @property
    def is_critical(self) -> bool:
        return bool(self.source.get("isCritical"))


def time_limit(document: Json) -> float | None:
    """When the scene is sure to have ended: a timer that nothing touches, with a critical mistake."""
    touched = {action.get("target") for _, each in references.handlers_in(document) for action in each.get("then", ())}
    sure = (each for each in document.get("mistakes", ()) if each.get("isCritical") and not each.get("if"))
    fatal = {event["target"] for each in sure for event in each.get("on", ()) if event["type"] == "timer"} - touched
    return min(
        (t["seconds"] for t in document.get("timers", ()) if t["id"] in fatal and t.get("isRunning")), default=None
    )


class Script:
    def __init__(self, document: Json, things: dict[str, Thing]) -> None:
        self._things = things
        self.timers = {each["id"]: each for each in document.get("timers", ())}
        variables = {each["id"]: each for each in document.get("variables", ())}
        self.limits = {name: (int(each.get("min", 0)), int(each.get("max", 100))) for name, each in variables.items()}
        self.initial = {name: RUNNING if each.get("isRunning") else IDLE for name, each in self.timers.items()}
        self.initial |= {name: int(each.get("initial", 0)) for name, each in variables.items()}
        for thing in (each for each in things.values() if each.states):
            self.initial[thing.id] = thing.states.index(thing.source.get("state", "closed")) if thing.is_door else 0
        self.slots = {name: at for at, name in enumerate(self.initial)}  # timers come first
        self.portable = {name: at for at, name in enumerate(each.id for each in things.values() if each.is_portable)}
        self._bits = {
            kind: {each["id"]: 1 << at for at, each in enumerate(document.get(group, ()))}
            for kind, group in (("done", "steps"), ("made", "mistakes"))
        }
        self._before = references.prerequisites(document)
        self.handlers = [self._handler(path, each) for path, each in references.handlers_in(document)]
        self.steps, self.mistakes = ([h for h in self.handlers if h.kind == kind] for kind in ("steps", "mistakes"))
        self.required = sum(each.bit for each in self.steps if not each.source.get("isOptional"))
        self.watchers = [each for each in self.handlers if not each.events]
        listeners = defaultdict(list)
        for handler in self.handlers:
            for event in handler.events:
                listeners[event].append(handler)
        self.listeners = dict(listeners)
        success = document.get("success", {})
        self.pass_mark, self.hurry_penalty = (
            success.get("passMark", PASS_MARK),
            success.get("outOfOrderPenalty", PENALTY),
        )
        per_step: list[Json] = [
            {"id": each.id, "title": each.title, "if": [{"type": "done", "target": each.id}]} for each in self.steps
        ]
        criteria: list[Json] = success.get("criteria") or per_step
        self.criteria = [(each, [*map(self._condition, each["if"])]) for each in criteria]

    def event(self, clause: Json) -> Event:
        kind, target, thing = clause["type"], clause.get("target", ""), clause.get("thing", "")
        verb = clause.get("verb") or self._things[thing or target].verbs(kind)[0] if kind in ("press", "use") else ""
        return Event(kind, target, thing, verb)

    def _handler(self, path: str, source: Json) -> Handler:
        kind, name = path.split("/")[1], source["id"]
        return Handler(
            kind=kind,
            path=path,
            source=source,
            bit=0 if kind == "rules" else self._bits["done" if kind == "steps" else "made"][name],
            events=list(dict.fromkeys(map(self.event, source.get("on", ())))),
            conditions=list(map(self._condition, source.get("if", ()))),
            actions=list(map(self._action, source.get("then", ()))),
            after=sum({self._bits["done"][each] for each in self._before[name]}) if kind == "steps" else 0,
        )

    def _condition(self, clause: Json) -> Condition:
        kind, target, is_wanted = clause["type"], clause["target"], not clause.get("not")
        match kind:
            case "done" | "made":
                return Condition(kind, is_wanted, target, self._bits[kind][target])
            case "holding" | "placed":
                thing, place = (target, HELD) if kind == "holding" else (clause["thing"], target)
                return Condition("place", is_wanted, thing, self.portable[thing], place=place)
            case "state":
                value = self._value(target, clause["is"])
                return Condition("value", is_wanted, target, self.slots[target], value, value)
            case "count":
                least, most = clause.get("atLeast", -float("inf")), clause.get("atMost", float("inf"))
                return Condition("value", is_wanted, target, self.slots[target], least, most)
        return Condition(kind, is_wanted, target)

    def _action(self, clause: Json) -> Action:
        target = clause.get("target", "")
        amount = self._value(target, clause["to"]) if "to" in clause else int(clause.get("amount", 0))
        return Action(clause["type"], target, amount, clause)

    def _value(self, target: str, given: str | int) -> int:
        if not isinstance(given, str):
            return int(given)
        return (TIMER_STATES if target in self.timers else self._things[target].states).index(given)
