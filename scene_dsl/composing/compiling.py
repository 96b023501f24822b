"""Lays a plan out, checks and solves it, and tries again with more room or a later clock if that fails."""

import copy
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from scene_dsl.building import ROOM_HEIGHT
from scene_dsl.checking import Check, check
from scene_dsl.composing.layout import Full, Layout
from scene_dsl.composing.plans import Act, Plan
from scene_dsl.composing.room import Room
from scene_dsl.composing.scripting import OUTSIDE, Scripting
from scene_dsl.composing.settings import Setting, setting_for
from scene_dsl.problems import Problem, Unplayable
from scene_dsl.schema import MAX_STEPS, Json
from scene_dsl.shapes import Box
from scene_dsl.wording import Sentence

ROOM = "room"
SIZES = ((6, 5), (7, 6), (8.6, 7), (11, 9), (14, 12))
MOST_PROOFS = 4
CORRIDOR = 2.4
FROM_THE_START = 60  # seconds. A shorter limit is taken to be for its own step.


class Composed(NamedTuple):
    document: Json
    check: Check


def compose(plan: Plan) -> Composed:
    """The first scene that is proven, or else the last that was tried, with its problems."""
    setting = setting_for(each.prop for each in plan.items.values() if each.prop)
    limits = [each.seconds for each in plan.steps if each.seconds]
    clocks = (True, False) if limits and min(limits) >= FROM_THE_START else (False,)
    tried: list[Composed] = []
    for size, times_from_start in product(SIZES, clocks):
        with suppress(Full):
            document = _document(plan, setting, *size, times_from_start=times_from_start)
            tried.append(Composed(document, check(document)))
        if tried and (not tried[-1].check.problems or len(tried) == MOST_PROOFS):
            break
    if not tried:
        raise Unplayable([Problem("/entities", Sentence("There are too many things for one room."))])
    return tried[-1]


def _document(plan: Plan, setting: Setting, width: float, depth: float, *, times_from_start: bool) -> Json:
    """The door is in the south wall, and a student starts just inside it."""

    def said(sentence: Sentence) -> str:
        return sentence.in_language(plan.language)

    across = round(width - 1.4, 1)
    doorway = Box((across - 0.7, 0, depth - 1.5), (across + 0.7, 2.15, depth))
    room = Room(ROOM, Box((0, 0, 0), (width, ROOM_HEIGHT, depth)), [], [doorway])
    entities = copy.deepcopy(Layout(plan, setting, room, (across, depth)).entities)
    named = [each for each in plan.items.values() if each.is_door]
    door = {"id": "way-out", "name": said(Sentence("Door")), "position": [across, depth]}
    door |= {"id": named[0].id, "name": named[0].name} if named else {}
    script = Scripting(plan, entities | {str(door["id"]): door}, times_from_start=times_from_start)
    looks = {"floor": setting.floor, "colour": setting.colour}
    rooms: list[Json] = [{"id": ROOM, "name": said(Sentence("Room")), "min": [0, 0], "max": [width, depth], **looks}]
    if named or any(each.deed.act is Act.LEAVE for each in plan.steps):
        corners = {"min": [0, depth], "max": [width, depth + CORRIDOR]}
        rooms.append({"id": OUTSIDE, "name": said(Sentence("Outside")), "isOutdoors": True, **corners})
    aim = (
        plan.objective.rstrip(".") + "." if plan.objective else said(Sentence("Carry out the procedure, step by step."))
    )
    warnings = [Sentence("It has a time limit.")] * bool(script.timers)
    warnings += [Sentence("Not everything that you can do here is right.")] * bool(plan.prohibitions)
    return {
        "version": 1,
        "title": plan.title[:200],
        "briefing": " ".join([aim, *map(said, warnings)]),
        "language": plan.language,
        "omissions": [each[:1000] for each in plan.unstaged[:MAX_STEPS]],
        "start": {"position": [across, depth - 0.9], "facing": 25},
        "rooms": rooms,
        "doors": [door] if named else [],
        "entities": list(entities.values()),
        "timers": script.timers,
        "steps": script.steps,
        "mistakes": script.mistakes,
    }
