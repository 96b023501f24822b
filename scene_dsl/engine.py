"""The rule engine: a pure function from a state and an action to the next state. Play, solver and replay all use it."""

from typing import Any, NamedTuple

from scene_dsl import validating, walking
from scene_dsl.rules import Change, step_too_early
from scene_dsl.schema import MAX_SECONDS, Json
from scene_dsl.script import Event
from scene_dsl.state import CLOSED, FAILED, HELD, HOME, LOCKED, OPEN, RUNNING, State
from scene_dsl.things import REACH, SIGHT, Thing
from scene_dsl.wording import Sentence
from scene_dsl.world import World

MAX_EXPIRIES = 200  # in one action. A timer that keeps restarting holds the clock back rather than the server.


class Turn(NamedTuple):
    state: State
    effects: list[Json]


class Impossible(ValueError):
    """The action can't be done in this state. A mistake is possible, and is recorded."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence


def begin(world: World) -> Turn:
    script = world.script
    deadlines = tuple(float(each["seconds"]) for each in script.timers.values())
    change = Change(
        world, State(world.start, tuple(script.initial.values()), (HOME,) * len(script.portable), deadlines)
    )
    change.happen(Event("start"))
    return Turn(change.state(), change.effects)


def act(world: World, state: State, action: Any, clock: float = 0) -> Turn:
    """It happens at `clock`, or at its own `at`, whichever is later. Timers that run out by then come first."""
    if problem := validating.action_problem(action):
        raise Impossible(
            Sentence("That isn't an action. {path}: {reason}", path=problem.path or "/", reason=problem.sentence)
        )
    return perform(world, state, action, clock)


def perform(world: World, state: State, action: Json, clock: float = 0) -> Turn:
    """As `act`, for an action that is known to be well formed."""
    if state.ending:
        raise Impossible(Sentence("This attempt is over."))
    change, kind = Change(world, state), action["type"]
    _pass_time(change, max(state.clock, clock, action.get("at", 0)) + action.get("seconds", 0))
    if change.ending or kind == "wait":
        pass
    elif kind in ("walk", "teleport"):
        _go(change, action)
    elif kind == "drop":
        thing = _in_hand(change)
        change.places[world.script.portable[thing.id]] = HOME
        change.happen(Event("drop", thing.id))
    else:
        _handle(change, kind, _target(change, action["target"]), action.get("verb"))
    return Turn(change.state(), change.effects)


def next_deadline(world: World, state: State | Change) -> tuple[float, str] | None:
    running = (
        (state.deadlines[at], name) for at, name in enumerate(world.script.timers) if state.values[at] == RUNNING
    )
    return min(running, default=None)


def held(world: World, state: State | Change) -> Thing | None:
    return world.things[list(world.script.portable)[state.places.index(HELD)]] if HELD in state.places else None


def is_hidden(world: World, state: State | Change, thing: Thing) -> bool:
    return bool(thing.hidden_states) and state.values[world.script.slots[thing.id]] in thing.hidden_states


def whereabouts(world: World, state: State | Change, thing: Thing) -> Thing | None:
    """What one has to reach to handle it: itself, its socket, or nothing if it is in the hand."""
    at = world.script.portable.get(thing.id)
    place = HOME if at is None else state.places[at]
    return None if place == HELD else world.things[place] if place else thing


def range_of(kind: str, tool: Thing | None) -> float:
    return SIGHT if kind in ("look", "select") else tool.range if kind == "use" and tool else REACH


def _pass_time(change: Change, until: float) -> None:
    for _ in range(MAX_EXPIRIES):
        due = next_deadline(change.world, change)
        if due is None or due[0] > min(until, MAX_SECONDS):
            change.clock, change.ending = min(until, MAX_SECONDS), FAILED if until >= MAX_SECONDS else ""
            return
        change.clock = max(change.clock, due[0])
        change.expire(due[1])
        if change.ending:
            return


def _go(change: Change, action: Json) -> None:
    world, start = change.world, change.cell
    if "to" in action:
        if (cell := world.floor.cell_at(action["to"])) is None:
            raise Impossible(Sentence("There is no room to stand there."))
        goals = {world.region_of[cell]: cell}
    elif action["target"] in world.building.rooms:
        goals = walking.spots_in(world, action["target"])
    else:
        place = whereabouts(world, change, _target(change, action["target"]))
        within = round(action.get("within", REACH), 1)  # each distance is worked out once, and kept
        goals = walking.spots_at(world, place, start, within) if place else {world.region_of[start]: start}
    if (route := walking.route_to(world, change.values, start, goals)) is None:
        if door := walking.door_in_the_way(world, change.values, start, goals):
            raise Impossible(Sentence("You can't get there from here. “{name}” is shut.", name=door.name))
        raise Impossible(Sentence("You can't get there from here. A door may be shut."))
    for count, region in enumerate(route[1:], 1):
        if change.ending or not walking.is_passable(world, change.values, region):  # a rule may have shut a door
            route = route[:count]
            break
        change.cell = goals[region] if region == route[-1] else world.reach.middles()[region]
        change.happen(*walking.crossing(world, route[count - 1], region))
    else:
        change.cell = goals[route[-1]]
    if action["type"] == "walk":
        change.effects.insert(0, {"type": "walk", "path": world.floor.path(start, change.cell, route)})


def _handle(change: Change, kind: str, target: Thing, verb: str | None) -> None:
    world = change.world
    tool = _in_hand(change) if kind in ("place", "use") else None
    place = whereabouts(world, change, target)
    if place and not world.reach.cells(place, range_of(kind, tool))[change.cell]:
        raise Impossible(Sentence("“{name}” is out of reach from here.", name=target.name))
    verbs = (tool or target).verbs(kind) if kind in ("press", "use") else [""]
    if not (verbs and (verb or verbs[0]) in verbs and _affords(change, kind, target, tool)):
        raise Impossible(Sentence("You can't do that with “{name}”.", name=target.name))
    event = Event(kind, target.id, tool.id if tool else "", verb or verbs[0])
    if step := step_too_early(world.script, change.done, event):
        change.hurry(event, step)
        return
    events = [event]
    if kind in ("pick", "place"):
        change.places[world.script.portable[(tool or target).id]] = target.id if tool else HELD
    elif kind in ("open", "close"):
        change.values[world.script.slots[target.id]] = OPEN if kind == "open" else CLOSED
        events.append(Event("change", target.id))
    elif kind == "look":
        change.effects.append({"type": "say", "text": target.interaction["look"]})
    change.happen(*events)


def _affords(change: Change, kind: str, target: Thing, tool: Thing | None) -> bool:
    """Raises where there is more to say than no."""
    match kind:
        case "pick" if target.is_portable and (other := held(change.world, change)):
            raise Impossible(Sentence("Put “{name}” down first.", name=other.name))
        case "pick":
            return target.is_portable
        case "place" if tool and tool.id in target.accepts:
            if change.places.count(target.id) >= target.capacity:
                raise Impossible(Sentence("“{name}” is full.", name=target.name))
            return True
        case "open" | "close" if target.is_door:
            now = change.values[change.script.slots[target.id]]
            if now == LOCKED:
                raise Impossible(Sentence("“{name}” is locked.", name=target.name))
            return now == (CLOSED if kind == "open" else OPEN)
        case "use":
            return target.is_interactive and target is not tool
    return kind in target.interaction


def _target(change: Change, name: str) -> Thing:
    thing = change.world.things.get(name)
    if thing is None or not thing.is_seen or is_hidden(change.world, change, thing):
        raise Impossible(Sentence("There is no “{id}” here.", id=name))
    return thing


def _in_hand(change: Change) -> Thing:
    if (thing := held(change.world, change)) is None:
        raise Impossible(Sentence("You aren't holding anything."))
    return thing
