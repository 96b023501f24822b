"""Events and actions in words."""

from scene_dsl import engine
from scene_dsl.schema import Json
from scene_dsl.script import Event
from scene_dsl.state import State
from scene_dsl.wording import Sentence
from scene_dsl.world import World

_VERBS = {
    "pick": Sentence("Pick up"),
    "drop": Sentence("Put back"),
    "look": Sentence("Look at"),
    "open": Sentence("Open"),
    "close": Sentence("Close"),
    "leave": Sentence("Leave"),
    "timer": Sentence("Time runs out"),
}


def verb_of(world: World, event: Event) -> Sentence:
    """What a button on its target would say."""
    kind = event.type
    if kind in ("press", "use", "select"):
        offered = world.things[event.thing or event.target].interaction[kind]
        own = offered if kind == "select" else next(each["label"] for each in offered if each["id"] == event.verb)
        return Sentence("{words}", words=own)
    if kind == "place":
        return Sentence("Put “{thing}” here", thing=world.names[event.thing])
    return _VERBS.get(kind) or Sentence("Go to")


def event_in_words(world: World, event: Event) -> Sentence:
    return Sentence("{verb}: {name}", verb=verb_of(world, event), name=world.names.get(event.target, event.target))


def action_in_words(world: World, before: State, action: Json, after: State) -> Sentence:
    """Of an action that the engine took."""
    kind, holding, target = action["type"], engine.held(world, before), action.get("target", "")
    if kind in ("walk", "teleport"):
        if target not in world.names:
            zones = world.floor.regions[world.region_of[after.cell]].zones
            seen = [name for name in sorted(zones) if name in world.things and world.things[name].is_seen]
            target = next(iter(seen), None) or next(name for name in world.building.rooms if name in zones)
        return event_in_words(world, Event("enter", target))
    if kind == "wait":
        return Sentence("Wait")
    try:
        clause = action | ({"thing": holding.id} if holding and kind in ("use", "place") else {})
        return event_in_words(
            world, Event(kind, holding.id) if kind == "drop" and holding else world.script.event(clause)
        )
    except (LookupError, StopIteration):  # time ran out before the engine looked at it
        return Sentence("Wait")


def story(world: World, actions: list[Json]) -> list[tuple[float, Sentence]]:
    """With the time of each."""
    state, told = engine.begin(world).state, []
    for action in actions:
        before, state = state, engine.perform(world, state, action).state
        told.append((state.clock, action_in_words(world, before, action, state)))
    return told
