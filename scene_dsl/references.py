"""Checks that every name in a document stands for something of the right sort, and that nothing depends on itself."""

from collections.abc import Collection, Iterator

from scene_dsl import catalogue
from scene_dsl.problems import Problem
from scene_dsl.schema import DOOR_STATES, SIDES, TIMER_STATES, Json
from scene_dsl.wording import Sentence

MAX_NESTING = 8

Found = Iterator[Problem]
Sort = tuple[Collection[str], Sentence]


def handlers_in(document: Json) -> Iterator[tuple[str, Json]]:
    for group in ("rules", "steps", "mistakes"):
        yield from ((f"/{group}/{at}", each) for at, each in enumerate(document.get(group, ())))


def prerequisites(document: Json) -> dict[str, list[str]]:
    """A step that names none follows the last one before it that isn't optional."""
    found, last = {}, list[str]()
    for step in document["steps"]:
        found[step["id"]] = step.get("after", last)
        last = last if step.get("isOptional") else [step["id"]]
    return found


def problems(document: Json) -> list[Problem]:
    return list(_repeats(document)) or list(_Names(document).problems())


def _repeats(document: Json) -> Found:
    """Whatever has a place or a state shares one set of ids."""
    shared = ("rooms", "walls", "doors", "entities", "variables", "timers")
    for groups in (shared, ("rules",), ("steps",), ("mistakes",)):
        seen = set()
        for group in groups:
            for at, name in enumerate(each["id"] for each in document.get(group, ())):
                if name in seen:
                    yield Problem(f"/{group}/{at}/id", Sentence("The id “{id}” is used twice.", id=name))
                seen.add(name)


class _Names:
    def __init__(self, document: Json) -> None:
        def ids(group: str) -> dict[str, Json]:
            return {each["id"]: each for each in document.get(group, ())}

        self.document, self.entities, rooms = document, ids("entities"), ids("rooms")
        doors = {name: each for name, each in ids("doors").items() if not each.get("isArchway")}
        self.things = things = self.entities | doors
        self.portable = {name for name, each in things.items() if each.get("body", {}).get("isPortable")}
        self.states = {
            name: [v["id"] for v in each["state"]["values"]] for name, each in self.entities.items() if "state" in each
        }
        self.states |= {name: [*DOOR_STATES] for name in doors} | {name: [*TIMER_STATES] for name in ids("timers")}
        indoors = [name for name, each in rooms.items() if not each.get("isOutdoors")]
        self.supports = {
            *self.entities,
            *ids("walls"),
            *(f"{name}.{side}" for name in indoors for side in (*SIDES, "ceiling")),
        }

        def having(part: str) -> set[str]:
            return {name for name, each in things.items() if part in each or part in each.get("interaction", ())}

        self.variables, self.timers = ids("variables"), ids("timers")
        changing = {*self.states, *self.variables} - self.timers.keys()
        handled = having("interaction") | having("socket") | self.portable | doors.keys()
        sorts: dict[str, Sort] = {
            "pick drop holding": (self.portable, Sentence("thing that can be picked up")),
            "place placed": (having("socket"), Sentence("thing with a socket")),
            "press": (having("press"), Sentence("thing that can be pressed")),
            "look": (having("look"), Sentence("thing that can be looked at")),
            "select": (having("select"), Sentence("thing that can be selected")),
            "use": (handled, Sentence("thing with an interaction")),
            "tool": (having("use") & self.portable, Sentence("thing that can be picked up and used")),
            "enter leave inside": (having("trigger") | rooms.keys(), Sentence("room or trigger")),
            "open close": (doors, Sentence("door")),
            "timer start stop": (self.timers, Sentence("timer")),
            "step done": (ids("steps"), Sentence("step")),
            "made": (ids("mistakes"), Sentence("mistake")),
            "count add": (self.variables, Sentence("variable")),
            "state": (self.states, Sentence("door, timer or thing with states")),
            "change set": (changing, Sentence("door, variable or thing with states")),
            "show": (things, Sentence("thing")),
        }
        self.sorts = {kind: sort for kinds, sort in sorts.items() for kind in kinds.split()}

    def problems(self) -> Found:
        for at, entity in enumerate(self.document["entities"]):
            yield from self._entity(f"/entities/{at}", entity)
        for at, each in enumerate(self.variables.values()):
            if not each.get("min", 0) <= each.get("initial", 0) <= each.get("max", 100):
                yield Problem(
                    f"/variables/{at}", Sentence("A variable must start between its least and greatest values.")
                )
        criteria = self.document.get("success", {}).get("criteria", ())
        for path, handler in (
            *handlers_in(self.document),
            *((f"/success/criteria/{at}", c) for at, c in enumerate(criteria)),
        ):
            if not (handler.get("on") or handler.get("if")):
                yield Problem(path, Sentence("Say when this happens, with “on” or “if”."))
            for part in ("on", "if", "then"):
                for at, clause in enumerate(handler.get(part, ())):
                    yield from self._clause(f"{path}/{part}/{at}", clause)
            for at, name in enumerate(handler.get("after", ())):
                yield from self._named(f"{path}/after/{at}", name, "step")
        yield from self._order()

    def _entity(self, path: str, entity: Json) -> Found:
        name = entity["name"]
        if sum(part in entity for part in ("prop", "model", "primitives")) > 1:
            yield Problem(path, Sentence("Give one of: {choices}.", choices="prop, model, primitives"))
        if "prop" in entity and entity["prop"]["type"] not in catalogue.props():
            yield _missing(f"{path}/prop/type", entity["prop"]["type"], Sentence("built-in prop"))
        if entity["id"] in self.portable and ("socket" in entity or "trigger" in entity):
            yield Problem(
                f"{path}/body",
                Sentence("“{name}” can be picked up, so it can't have a socket or a trigger.", name=name),
            )
        for at, each in enumerate(entity.get("socket", {}).get("accepts", ())):
            yield from self._named(f"{path}/socket/accepts/{at}", each, "pick")
        parent, path = entity["transform"].get("parent"), f"{path}/transform/parent"
        if parent and parent not in self.supports:
            yield _missing(path, parent, Sentence("thing, wall or ceiling"))
        elif parent in self.portable:
            yield Problem(path, Sentence("“{name}” rests on a thing that can be carried away.", name=name))
        for _ in range(MAX_NESTING):
            parent = self.entities[parent]["transform"].get("parent") if parent in self.entities else None
        if parent:
            yield Problem(
                path,
                Sentence(
                    "“{name}” rests on itself, or on a pile of more than {limit} things.", name=name, limit=MAX_NESTING
                ),
            )

    def _clause(self, path: str, clause: Json) -> Found:
        if "target" not in clause:
            return
        kind, target, thing = clause["type"], clause["target"], clause.get("thing", "")
        found = list(self._named(f"{path}/target", target, kind))
        if thing:
            found += self._named(f"{path}/thing", thing, "tool" if kind == "use" else "pick")
        yield from found or self._details(path, clause, kind, target, thing)

    def _details(self, path: str, clause: Json, kind: str, target: str, thing: str) -> Found:
        if "verb" in clause and clause["verb"] not in (
            v["id"] for v in self.things[thing or target]["interaction"][kind]
        ):
            yield _missing(f"{path}/verb", clause["verb"], Sentence("verb"))
        if kind == "use" and thing == target:
            yield Problem(f"{path}/target", Sentence("A thing can't be used on itself."))
        if kind in ("place", "placed") and thing not in self.things[target]["socket"]["accepts"]:
            names = {"name": self.things[target]["name"], "thing": self.things[thing]["name"]}
            yield Problem(f"{path}/thing", Sentence("“{name}” doesn't take “{thing}”.", **names))
        for field in (each for each in ("is", "to") if each in clause):
            if target in self.variables and isinstance(clause[field], str):
                yield Problem(f"{path}/{field}", Sentence("This must be {kind}.", kind=Sentence("a whole number")))
            elif target in self.states and clause[field] not in self.states[target]:
                choices = ", ".join(self.states[target])
                yield Problem(f"{path}/{field}", Sentence("This must be one of: {choices}.", choices=choices))

    def _named(self, path: str, name: str, kind: str) -> Found:
        known, sort = self.sorts[kind]
        if name not in known:
            yield _missing(path, name, sort)

    def _order(self) -> Found:
        waiting = prerequisites(self.document)
        while ready := [name for name, before in waiting.items() if not waiting.keys() & before]:
            waiting = {name: before for name, before in waiting.items() if name not in ready}
        for at, step in [(at, each) for at, each in enumerate(self.document["steps"]) if each["id"] in waiting][:1]:
            yield Problem(
                f"/steps/{at}", Sentence("“{title}” waits for steps that wait for each other.", title=step["title"])
            )


def _missing(path: str, name: str, sort: Sentence) -> Problem:
    return Problem(path, Sentence("There is no {sort} with the id “{id}”.", sort=sort, id=name))
