"""Small random scenes, and a search of one that takes no short cuts."""

import random
from collections import defaultdict
from contextlib import suppress

import numpy as np

import scene_dsl
from scene_dsl import engine
from scene_dsl.things import REACH
from tests.support.scenes import PRESS, USE, block, on, step

SWITCH = {"state": {"values": [{"id": "off"}, {"id": "on"}]}}
VANISHING = {"state": {"values": [{"id": "here"}, {"id": "gone", "isHidden": True}]}}
BY_HAND = [
    *on("press", "lever"),
    *on("press", "button"),
    *on("pick", "key"),
    *on("pick", "tool"),
    *on("place", "tray", thing="key"),
    *on("place", "tray", thing="tool"),
    *on("use", "lever", thing="tool"),
    *on("use", "button", thing="tool"),
    *on("open", "door"),
    *on("close", "door"),
]
EVENTS = [
    *BY_HAND,
    *on("drop", "key"),
    *on("enter", "east"),
    *on("enter", "mat"),
    *on("leave", "mat"),
    *on("timer", "delay"),
]
CONDITIONS = [
    *on("state", "lever", **{"is": "on"}),
    *on("state", "door", **{"is": "open"}),
    *on("holding", "key"),
    *on("placed", "tray", thing="key"),
    *on("inside", "east"),
    *on("count", "tally", atLeast=1),
    *on("done", "s0"),
]
EFFECTS = [
    *(on("set", "door", to=each)[0] for each in ("open", "closed", "locked")),
    *(on("set", "lever", to=each)[0] for each in ("on", "off")),
    *(on("set", "key", to=each)[0] for each in ("here", "gone")),
    *on("add", "tally", amount=1),
    *on("start", "delay"),
    *on("stop", "delay"),
]


def random_scene(seed):
    chance = random.Random(seed)
    spots = chance.sample([(x, z) for x in (0.3, 1.5, 3.9, 5.1) for z in (0.3, 2.3)], 5)
    carried = {"body": {"isPortable": True}}
    kinds = {
        "lever": {"interaction": PRESS, **SWITCH},
        "button": {"interaction": PRESS},
        "key": carried | VANISHING,
        "tool": carried | {"interaction": USE},
        "tray": {"socket": {"accepts": ["key", "tool"], "capacity": chance.choice([1, 2])}},
    }
    mat = {
        "id": "mat",
        "name": "Mat",
        "label": {"text": "Mat"},
        "transform": {"position": [chance.choice([1.9, 4.5]), 0, 1.3]},
    }

    def parts(effects):
        conditions = [
            each | {"not": chance.random() < 0.4} for each in chance.sample(CONDITIONS, chance.choice([0, 0, 1]))
        ]
        return {"if": conditions, "then": chance.sample(EFFECTS, effects)}

    def order():
        return {"after": []} if chance.random() < 0.4 else {}

    return {
        "version": 1,
        "title": f"Random {seed}",
        "start": {"position": [0.7, 1.3]},
        "rooms": [
            {"id": "west", "name": "West", "min": [0, 0], "max": [2.8, 2.6]},
            {"id": "east", "name": "East", "min": [2.8, 0], "max": [5.4, 2.6]},
        ],
        "doors": [
            {
                "id": "door",
                "name": "Door",
                "position": [2.8, 1.3],
                "state": chance.choice(["open", "closed", "closed", "locked"]),
            }
        ],
        "entities": [
            *(block(name, *spot, **own) for (name, own), spot in zip(kinds.items(), spots, strict=True)),
            mat | {"trigger": {"size": [0.4, chance.choice([0.6, 2.6])]}},
        ],
        "variables": [{"id": "tally", "max": 1}],
        "timers": [{"id": "delay", "name": "Delay", "seconds": 600, "isRunning": chance.random() < 0.3}],
        "rules": [{"id": f"r{n}", "on": [chance.choice(EVENTS)], **parts(1)} for n in range(chance.randint(0, 3))],
        "steps": [
            step(f"s{n}", [chance.choice(EVENTS if n else BY_HAND)], **parts(chance.randint(0, 1)), **order())
            for n in range(chance.randint(1, 3))
        ],
        "mistakes": [
            step(
                "oops",
                [chance.choice(EVENTS)],
                **parts(0),
                isCritical=chance.random() < 0.4,
                penalty=chance.choice([0.1, 0.5]),
            )
            for _ in range(chance.randint(0, 1))
        ],
        "success": {"outOfOrderPenalty": 0},
    }


def search_everything(world):
    """Whether it can be passed, and whether one can get stuck: by every action from every distinct place."""
    handled = [each for each in world.things.values() if each.is_interactive]
    traits = np.array([world.region_of, *(world.reach.cells(each, REACH) for each in handled)]).T
    places = {tuple(traits[cell]): int(cell) for cell in np.flatnonzero(world.floor.is_open)}
    actions = [{"type": "teleport", "to": world.floor.point(cell)} for cell in places.values()]
    actions += [{"type": "drop"}, {"type": "wait", "seconds": 600}]
    actions += [
        {"type": kind, "target": each.id}
        for each in handled
        for kind in ("pick", "place", "press", "use", "open", "close")
    ]

    def timeless(state):
        return state._replace(cell=places[tuple(traits[state.cell])], clock=0, deadlines=(600,), hurried=0)

    sources, waiting = defaultdict(set), [timeless(scene_dsl.begin(world).state)]
    seen = set(waiting)
    while waiting:
        state = waiting.pop()
        for action in () if state.ending else actions:
            with suppress(scene_dsl.Impossible):
                sources[after := timeless(engine.perform(world, state, action).state)].add(state)
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
    waiting = [each for each in seen if each.ending]
    can_pass, can_end = any(scene_dsl.outcome(world, each).passed for each in waiting), set(waiting)
    while waiting:
        waiting += (fresh := sources[waiting.pop()] - can_end)
        can_end |= fresh
    return can_pass, can_end != seen
