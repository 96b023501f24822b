"""A state as its student sees it: where things are, how they look, and what can be tried."""

from collections.abc import Iterator

from scene_dsl import engine, narrating
from scene_dsl.schema import DOOR_STATES, Json
from scene_dsl.script import Event
from scene_dsl.state import HELD, HOME, OPEN, RUNNING, State
from scene_dsl.things import Thing
from scene_dsl.world import World


def view(world: World, state: State, *, shows_steps: bool) -> Json:
    """Unless it `shows_steps`, only those that are done are named."""
    script, zones = world.script, world.floor.regions[world.region_of[state.cell]].zones
    holding = engine.held(world, state)
    return {
        "position": world.floor.point(state.cell),
        "roomId": next(name for name in world.building.rooms if name in zones),
        "clock": state.clock,
        "holding": holding and holding.id,
        "things": {each.id: look for each in world.things.values() if (look := _look(world, state, each))},
        "timers": [
            {"name": each["name"], "secondsLeft": round(state.deadlines[at] - state.clock, 2)}
            for at, each in enumerate(script.timers.values())
            if state.values[at] == RUNNING and each.get("isShown", True)
        ],
        "steps": [
            {
                "id": each.id,
                "title": each.title,
                "isDone": bool(state.done & each.bit),
                "isReady": not each.after & ~state.done,
                "isOptional": not each.bit & script.required,
            }
            for each in script.steps
            if shows_steps or state.done & each.bit
        ],
        "stepsLeft": (script.required & ~state.done).bit_count(),
    }


def offers(world: World, state: State, language: str) -> list[Json]:
    """Right and wrong alike. One that is out of reach has an `approach`, the walk to take first."""
    holding, found = engine.held(world, state), []
    for thing in (each for each in world.things.values() if each.is_interactive):
        if engine.is_hidden(world, state, thing):
            continue
        place = engine.whereabouts(world, state, thing)
        for event in _possible(world, state, thing, holding):
            action = {"type": event.type} | ({} if event.type == "drop" else {"target": thing.id})
            distance = engine.range_of(event.type, holding)
            is_near = not place or world.reach.cells(place, distance)[state.cell]
            found.append(
                {
                    "thingId": thing.id,
                    "label": narrating.verb_of(world, event).in_language(language),
                    "action": action | ({"verb": event.verb} if event.verb else {}),
                    "approach": None if is_near else {"type": "walk", "target": thing.id, "within": distance},
                }
            )
    return found


def news(world: World, effects: list[Json], *, is_coached: bool) -> list[Json]:
    """Effects with their words. A student who is not coached hears of mistakes in the debrief."""
    script, told = world.script, list[Json]()
    for effect in effects:
        if effect["type"] == "step":
            told.append({"type": "step", "text": next(each.title for each in script.steps if each.id == effect["id"])})
        elif effect["type"] == "early":
            told.append({"type": "early"})
        elif effect["type"] != "mistake":
            told.append(effect)
        elif is_coached:
            made = next(each for each in script.mistakes if each.id == effect["id"])
            told.append({"type": "mistake", "text": made.title, "explanation": made.source.get("explanation")})
    return told


def _look(world: World, state: State, thing: Thing) -> Json:
    look: Json = {}
    if thing.states:
        value = state.values[world.script.slots[thing.id]]
        own = {"door": DOOR_STATES[value]} if thing.is_door else thing.source["state"]["values"][value]
        look = {name: each for name, each in own.items() if name != "id"}
    if thing.is_portable and (place := state.places[world.script.portable[thing.id]]) not in (HOME, HELD):
        look["socketId"] = place
    return look


def _possible(world: World, state: State, thing: Thing, holding: Thing | None) -> Iterator[Event]:
    name = thing.id
    if holding and holding is not thing:
        if holding.id in thing.accepts:
            yield Event("place", name, holding.id)
        yield from (Event("use", name, holding.id, verb) for verb in holding.verbs("use"))
    if thing.is_portable and not holding:
        yield Event("pick", name)
    yield from (Event("press", name, verb=verb) for verb in thing.verbs("press"))
    yield from (Event(kind, name) for kind in ("select", "look") if kind in thing.interaction)
    if thing.is_door:
        yield Event("close" if state.values[world.script.slots[name]] == OPEN else "open", name)
    if thing is holding:
        yield Event("drop", name)
