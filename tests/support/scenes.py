"""Small scenes, and playing them through the API."""

import copy

from scene_dsl import catalogue
from tests.support.courses import publish

PLAY = "id mode score passed finishedAt sequence view offers news wakesIn"
PRESS = {"press": [{"id": "press", "label": "Press"}]}
USE = {"use": [{"id": "use", "label": "Use"}]}


def block(name, x, z, size=0.3, **parts):
    shape = {"shape": "box", "size": [size] * 3, "at": [0, size / 2, 0]}
    return {"id": name, "name": name.title(), "transform": {"position": [x, 0, z]}, "primitives": [shape], **parts}


def on(kind, target, **more):
    return [{"type": kind, "target": target, **more}]


def step(name, events, **more):
    return {"id": name, "title": name.title(), "on": events, **more}


def vault(**changes):
    """Fetch the key, unlock the door with it, and press the bell in the far room."""
    return copy.deepcopy(
        {
            "version": 1,
            "title": "The vault",
            "start": {"position": [1, 1]},
            "rooms": [
                {"id": "hall", "name": "Hall", "min": [0, 0], "max": [6, 4]},
                {"id": "vault", "name": "Vault", "min": [6, 0], "max": [10, 4]},
            ],
            "doors": [{"id": "door", "name": "Door", "position": [6, 2], "state": "locked"}],
            "entities": [
                block("key", 3, 3.5, body={"isPortable": True}, interaction=USE),
                block("bell", 9.5, 2, interaction=PRESS),
                block("trap", 1, 0.3, interaction=PRESS),
            ],
            "steps": [
                step("unlock", on("use", "door", thing="key"), then=on("set", "door", to="open"), hint="Find the key."),
                step("ring", on("press", "bell")),
            ],
            "mistakes": [step("sprung", on("press", "trap"), penalty=0.25, explanation="It was marked.")],
        }
        | changes
    )


def limited_to(seconds):
    timer = {"id": "limit", "name": "Time", "seconds": seconds, "isRunning": True}
    return {"timers": [timer], "mistakes": [step("overdue", on("timer", "limit"), isCritical=True)]}


def fire(**changes):
    return catalogue.example("office-fire") | changes


async def add_scene(author, document, *, publishes=True):
    scene = await author.mutate("createScene", "id lessonId", courseId=author.course, document=document)
    if publishes:
        await publish(author, "movesStudents: true")
    return scene["id"]


async def begin(person, scene, mode="PRACTICE"):
    return await person.mutate("startSceneAttempt", PLAY, sceneId=scene, mode=mode)


async def do(person, play, *actions):
    """Each is an action, or its type and target as in "pick key"."""
    for each in actions:
        action = dict(zip(("type", "target"), each.split(), strict=False)) if isinstance(each, str) else each
        play = await person.mutate("act", PLAY, attemptId=play["id"], action=action)
    return play


OPENING = ("walk key", "pick key", "walk door", "use door")
WHOLE_WAY = (*OPENING, "walk bell", "press bell")
