"""The changes to a scene that can be asked for, each as a JSON Patch. A command names things, never places."""

from enum import StrEnum
from typing import NamedTuple

from domain.core.errors import Invalid
from domain.generation.drafting import Operation
from domain.generation.practicals.by_rule import GRAMMARS, titled
from domain.generation.practicals.casting import Cast
from domain.generation.practicals.clauses import Phrase, Role
from scene_dsl import World, catalogue
from scene_dsl.composing import Item, Plan, moving, stand_ins
from scene_dsl.composing.scripting import LONGEST_LABEL, time_limit_parts
from scene_dsl.composing.settling import settled
from scene_dsl.schema import Json
from scene_dsl.things import Thing, rides_on

Patch = list[Operation]


class Do(StrEnum):
    MOVE_BESIDE = "move_beside"
    MOVE_ONTO = "move_onto"
    ADD_BESIDE = "add_beside"
    ADD_ONTO = "add_onto"
    REMOVE = "remove"
    RENAME = "rename"
    RESIZE = "resize"
    TURN = "turn"
    TIME_LIMIT = "time_limit"
    PASS_MARK = "pass_mark"
    ADD_STEP = "add_step"
    REMOVE_STEP = "remove_step"
    REWORD_STEP = "reword_step"
    HINT = "hint"
    FORBID = "forbid"


class Command(NamedTuple):
    do: Do
    thing: str = ""
    other: str = ""
    text: str = ""
    number: int = 0


def patch_for(world: World, command: Command, language: str) -> Patch:
    """`language` is that of the command's names."""
    editor = _Editor(world, command, language)
    return {
        Do.MOVE_BESIDE: editor.move,
        Do.MOVE_ONTO: editor.move,
        Do.ADD_BESIDE: editor.add,
        Do.ADD_ONTO: editor.add,
        Do.REMOVE: editor.remove,
        Do.RENAME: editor.rename,
        Do.RESIZE: editor.resize,
        Do.TURN: editor.turn,
        Do.TIME_LIMIT: editor.allow,
        Do.PASS_MARK: editor.set_pass_mark,
        Do.ADD_STEP: editor.add_step,
        Do.REMOVE_STEP: editor.remove_step,
        Do.REWORD_STEP: editor.reword,
        Do.HINT: editor.reword,
        Do.FORBID: editor.forbid,
    }[command.do]()


class _Editor:
    def __init__(self, world: World, command: Command, language: str) -> None:
        self._world, self._document, self._said = world, world.document, command
        self._language, self._grammar = language, GRAMMARS[language]

    def move(self) -> Patch:
        thing = self._entity(self._said.thing)
        scale = {"scale": thing.pose.scale} if thing.pose.scale != 1 else {}
        transform = self._place(moving.prop_like(thing.source), thing.id)
        return [Operation("replace", f"{thing.path}/transform", transform | scale)]

    def add(self) -> Patch:
        name = self._said.thing[:LONGEST_LABEL]
        if not (lemmas := self._grammar.lemmas(name)):
            raise self._absent(name)
        phrase = Phrase(Role.OBJECT, name, lemmas, self._grammar.head_of(name))
        item = Cast(Plan("", self._language), self._grammar, name).item_for(phrase, is_only_read=False)
        prop, shape = stand_ins.shape_of(item or Item("", titled(name)))
        own_name = prop.name_in(self._document.get("language", "en")) if prop.id else titled(name)
        own = {"id": moving.free_id(self._document, prop.id or "thing"), "name": own_name}
        return [Operation("add", "/entities/-", own | shape | {"transform": self._place(prop, "")})]

    def remove(self) -> Patch:
        """With whatever stands on it."""
        things, gone = self._world.things, self._entity(self._said.thing)
        return [Operation("remove", each.path) for each in reversed(things.values()) if rides_on(things, each, gone.id)]

    def rename(self) -> Patch:
        thing = self._thing(self._said.thing)
        paths = ["name", *(["label/text"] if thing.source.get("label") == {"text": thing.name} else [])]
        return [Operation("replace", f"{thing.path}/{each}", self._said.text) for each in paths]

    def resize(self) -> Patch:
        thing = self._entity(self._said.thing)
        return self._moves(settled(self._document, thing.id, scale=thing.pose.scale * self._said.number / 100))

    def turn(self) -> Patch:
        thing = self._entity(self._said.thing)
        return self._moves(settled(self._document, thing.id, rotation=thing.pose.rotation + self._said.number))

    def set_pass_mark(self) -> Patch:
        return [Operation("add", "/success", self._document.get("success", {}) | {"passMark": self._said.number / 100})]

    def allow(self) -> Patch:
        """The longest timer that ends an attempt, or a new one."""
        timers, seconds = self._document.get("timers", []), self._said.number
        fatal = {event.target for each in self._world.script.mistakes if each.is_critical for event in each.events}
        if limits := [at for at, each in enumerate(timers) if each["id"] in fatal]:
            longest = max(limits, key=lambda at: timers[at]["seconds"])
            return [Operation("replace", f"/timers/{longest}/seconds", seconds)]
        timer, mistake = time_limit_parts("time-limit", seconds, self._document.get("language", "en"))
        return [self._appending("timers", timer), self._appending("mistakes", mistake)]

    def add_step(self) -> Patch:
        """Before the step with that number, or else last."""
        button, step = self._pressing("step")
        is_among = 0 < self._said.number <= len(self._document["steps"])
        return [button, Operation("add", f"/steps/{self._said.number - 1 if is_among else '-'}", step)]

    def forbid(self) -> Patch:
        button, mistake = self._pressing("mistake")
        return [button, self._appending("mistakes", mistake)]

    def remove_step(self) -> Patch:
        return [Operation("remove", self._step())]

    def reword(self) -> Patch:
        return [Operation("add", f"{self._step()}/{'hint' if self._said.do is Do.HINT else 'title'}", self._said.text)]

    def _pressing(self, kind: str) -> tuple[Operation, Json]:
        """A new button on the thing, and a handler of it."""
        thing, words = self._thing(self._said.thing or self._said.text), titled(self._said.text)
        name = moving.free_id(self._document, kind)
        verbs = [*thing.interaction.get("press", ()), {"id": name, "label": words[:LONGEST_LABEL]}]
        handler = {"id": name, "title": words, "on": [{"type": "press", "target": thing.id, "verb": name}]}
        return Operation("add", f"{thing.path}/interaction", thing.interaction | {"press": verbs}), handler

    def _appending(self, group: str, value: Json) -> Operation:
        return (
            Operation("add", f"/{group}/-", value)
            if group in self._document
            else Operation("add", f"/{group}", [value])
        )

    def _moves(self, after: Json) -> Patch:
        pairs = enumerate(zip(self._document["entities"], after["entities"], strict=True))
        return [
            Operation("replace", f"/entities/{at}/transform", new["transform"])
            for at, (old, new) in pairs
            if old != new
        ]

    def _step(self) -> str:
        if not 0 < self._said.number <= len(self._document["steps"]):
            raise Invalid("This scene has no step {number}.", field="wish", number=self._said.number)
        return f"/steps/{self._said.number - 1}"

    def _place(self, prop: catalogue.Prop, moved: str) -> Json:
        anchor = self._thing(self._said.other) if self._said.other else None
        is_on = bool(anchor) and self._said.do in (Do.MOVE_ONTO, Do.ADD_ONTO)
        if transform := moving.place_for(self._world, prop, anchor, is_on=is_on, moved=moved):
            return transform
        raise Invalid("There is no free place for it there.", field="wish")

    def _entity(self, name: str) -> Thing:
        if (thing := self._thing(name)).is_door:
            raise Invalid("A door can only be moved or removed in the document.", field="wish")
        return thing

    def _thing(self, name: str) -> Thing:
        """Of those that the words fit equally, what students handle comes before scenery, and then the first."""
        wanted = set(self._grammar.lemmas(name)) - {"the", "a", "and", "of", "on", "in", "with", "и", "в", "на", "для"}

        def fit(thing: Thing) -> tuple[int, bool, bool]:
            own = set(self._grammar.lemmas(thing.name))
            prop = catalogue.props().get(thing.source.get("prop", {}).get("type"))
            kinds = [self._grammar.DOOR] if thing.is_door else prop.names[self._language] if prop else []
            shared = 2 * len(wanted & own) + len(wanted & set(self._grammar.lemmas(" ".join(kinds))))
            return shared, wanted == own or thing.is_door, thing.is_interactive

        best = max(self._world.things.values(), key=fit, default=None)
        if best is None or not fit(best)[0]:
            raise self._absent(name)
        return best

    @staticmethod
    def _absent(name: str) -> Invalid:
        return Invalid("There is no “{name}” in this scene.", field="wish", name=name[:LONGEST_LABEL])
