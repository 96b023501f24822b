"""Events and actions in words."""

from scene_dsl import engine
from scene_dsl.schema import Json
from scene_dsl.script import Event
from scene_dsl.state import State
from scene_dsl.wording import Sentence
from scene_dsl.world import World


def event_in_words(world: World, event: Event) -> Sentence:
    kind, name, thing = event.type, world.names.get(event.target, event.target), world.names.get(event.thing)
    if kind in ("press", "use", "select"):
        offered = world.things[event.thing or event.target].interaction[kind]
        verb = offered if kind == "select" else next(each["label"] for each in offered if each["id"] == event.verb)
        if kind == "use":
            return Sentence("{verb}: {thing} on {name}", verb=verb, thing=thing, name=name)
        return Sentence("{verb}: {name}", verb=verb, name=name)
    return {
        "pick": Sentence("Pick up: {name}", name=name),
        "drop": Sentence("Put down: {name}", name=name),
        "place": Sentence("Place {thing} at: {name}", thing=thing, name=name),
        "look": Sentence("Look at: {name}", name=name),
        "open": Sentence("Open: {name}", name=name),
        "close": Sentence("Close: {name}", name=name),
        "leave": Sentence("Leave: {name}", name=name),
        "timer": Sentence("Time runs out: {name}", name=name),
    }.get(kind) or Sentence("Go to: {name}", name=name)


def action_in_words(world: World, before: State, action: Json, after: State) -> Sentence:
    """Of an action that the engine took."""
    kind, holding, target = action["type"], engine.held(world, before), action.get("target")
    if kind in ("walk", "teleport"):
        if target not in world.names:
            zones = world.floor.regions[world.region_of[after.cell]].zones
            seen = [name for name in sorted(zones) if name in world.things and world.things[name].is_seen]
            target = next(iter(seen), None) or next(name for name in world.building.rooms if name in zones)
        return Sentence("Go to: {name}", name=world.names[target])
    if kind == "wait":
        return Sentence("Wait")
    try:
        clause = action | ({"thing": holding.id} if holding and kind in ("use", "place") else {})
        return event_in_words(world, Event(kind, holding.id) if kind == "drop" and holding else world.script.event(clause))
    except (LookupError, StopIteration):  # time ran out before the engine looked at it
        return Sentence("Wait")


def story(world: World, actions: list[Json]) -> list[tuple[float, Sentence]]:
    """With the time of each."""
    state, told = engine.begin(world).state, []
    for action in actions:
        before, state = state, engine.perform(world, state, action).state
        told.append((state.clock, action_in_words(world, before, action, state)))
    return told
