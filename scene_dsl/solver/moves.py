"""An event as something to do, and where it can be done from."""

from scene_dsl import engine
from scene_dsl.schema import Json
from scene_dsl.script import Event
from scene_dsl.state import State
from scene_dsl.things import Thing
from scene_dsl.world import World


def action_for(event: Event) -> Json:
    if event.type == "drop":
        return {"type": "drop"}
    return {"type": event.type, "target": event.target} | ({"verb": event.verb} if event.verb else {})


def must_hold(event: Event) -> str:
    return event.target if event.type == "drop" else event.thing


def reach_for(world: World, state: State, event: Event) -> tuple[Thing, float] | None:
    """None if it can be done anywhere."""
    place = engine.whereabouts(world, state, world.things[event.target])
    return (place, engine.range_of(event.type, world.things.get(event.thing))) if place else None
