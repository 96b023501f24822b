"""An author's wish for a scene, in English or Russian, as a JSON Patch. Nothing is stored."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

import scene_dsl
from domain.blocks import scenes
from domain.core.errors import Invalid
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.generation.drafting import Operation, patched
from domain.generation.practicals.by_rule import GRAMMARS
from domain.generation.practicals.casting import Cast
from domain.generation.practicals.clauses import Phrase, Role
from scene_dsl import World, catalogue
from scene_dsl.composing import Plan, layout, moving
from scene_dsl.composing.scripting import time_limit_parts
from scene_dsl.schema import Json
from scene_dsl.shapes import Box
from scene_dsl.things import Thing

MAX_WISH = 300

_ARTICLE = r"(?:(?:the|an?|another) )?"
_BESIDE = "by|near|beside|next to|closer to|to|у|около|возле|рядом со?|ближе к|к"
_WHERE = rf"(?:(?P<on>on|onto|in|на|в)|{_BESIDE}) {_ARTICLE}(?P<anchor>.+)"


class Proposal(NamedTuple):
    patch: list[Operation]
    document: Json
    check: scene_dsl.Check


async def propose(work: UnitOfWork, course_id: UUID, document: Any, wish: str) -> Proposal:
    await corpus_to_edit(work, course_id)
    await work.commit()
    words = required_line(wish, field="wish", limit=MAX_WISH)
    if (world := (await scenes.check(document)).world) is None:
        raise Invalid("Mend the scene's document first: it can't be loaded as it is.", field="document")
    patch = await asyncio.to_thread(patch_for, world, words)
    return Proposal(patch, after := patched(document, patch), await scenes.check(after))


def patch_for(world: World, wish: str) -> list[Operation]:
    editor = _Editor(world, "ru" if re.match(r"\W*[а-яё]", wish, re.I) else "en")
    words = re.sub(r"^(?:please|пожалуйста),? ", "", wish.strip(" .!"), flags=re.I)
    for pattern, edit in _WISHES:
        if found := re.fullmatch(pattern, words, re.I):
            return edit(editor, found)
    raise Invalid(
        "That wasn't understood. You can move, add, remove or rename a thing, or set the time limit or the pass mark.",
        field="wish",
    )


class _Editor:
    def __init__(self, world: World, language: str) -> None:
        self._world, self._language, self._grammar = world, language, GRAMMARS[language]

    def move(self, said: re.Match[str]) -> list[Operation]:
        thing = self._entity(said["thing"])
        prop = catalogue.props().get(thing.source.get("prop", {}).get("type"))
        prop = prop or replace(layout.STAND_IN, mounts=["surface" if thing.parent_id else "floor"])
        local, scale = thing.local or Box.standing(prop.size), thing.pose.scale
        width, height, depth = (scale * each for each in local.overlaps(local))
        transform = self._place(replace(prop, size=(width, height, depth)), said, thing.id)
        return [Operation("replace", f"{thing.path}/transform", transform | ({"scale": scale} if scale != 1 else {}))]

    def add(self, said: re.Match[str]) -> list[Operation]:
        name, plan = said["thing"], Plan("", self._language)
        lemmas = self._grammar.lemmas(name)
        phrase = Phrase(Role.OBJECT, name, lemmas, self._grammar.head_of(name) if lemmas else "")
        item = Cast(plan, self._grammar, name).item_for(phrase, is_only_read=False)
        if not lemmas or item is None or item.prop is None:
            raise Invalid("There is no built-in prop like “{name}”.", field="wish", name=name)
        prop, taken = catalogue.props()[item.prop], self._world.names
        free_id = next(each for at in range(len(taken) + 1) if (each := f"{prop.id}-{at + 1}") not in taken)
        own = {
            "id": free_id,
            "name": prop.name_in(self._world.document.get("language", "en")),
            "prop": {"type": prop.id},
        }
        return [Operation("add", "/entities/-", own | {"transform": self._place(prop, said, "")})]

    def remove(self, said: re.Match[str]) -> list[Operation]:
        return [Operation("remove", self._entity(said["thing"]).path)]

    def rename(self, said: re.Match[str]) -> list[Operation]:
        return [Operation("replace", f"{self._thing(said['thing']).path}/name", said["name"].strip('"“”«»'))]

    def set_pass_mark(self, said: re.Match[str]) -> list[Operation]:
        success = self._world.document.get("success", {})
        return [Operation("add", "/success", success | {"passMark": int(said["count"]) / 100})]

    def allow(self, said: re.Match[str]) -> list[Operation]:
        """The longest timer that ends an attempt, or a new one."""
        document, seconds = self._world.document, int(said["count"]) * (60 if len(said["unit"]) > 1 else 1)
        fatal = {event.target for each in self._world.script.mistakes if each.is_critical for event in each.events}
        timers = document.get("timers", [])
        if limits := [at for at, each in enumerate(timers) if each["id"] in fatal]:
            return [
                Operation("replace", f"/timers/{max(limits, key=lambda at: timers[at]['seconds'])}/seconds", seconds)
            ]
        timer, mistake = time_limit_parts("time-limit", seconds, document.get("language", "en"))
        return [
            Operation("add", "/timers", [*timers, timer]),
            Operation("add", "/mistakes", [*document.get("mistakes", []), mistake]),
        ]

    def _place(self, prop: catalogue.Prop, said: re.Match[str], moved: str) -> Json:
        anchor = self._thing(said["anchor"]) if said["anchor"] else None
        if transform := moving.place_for(self._world, prop, anchor, is_on=bool(said["on"]), moved=moved):
            return transform
        raise Invalid("There is no free place for it there.", field="wish")

    def _entity(self, name: str) -> Thing:
        if (thing := self._thing(name)).is_door:
            raise Invalid("A door can only be moved or removed in the document.", field="wish")
        return thing

    def _thing(self, name: str) -> Thing:
        """Of those that the words fit equally, what students handle comes before scenery, and then the first."""
        wanted = set(self._grammar.lemmas(name))

        def fit(thing: Thing) -> tuple[int, bool, bool]:
            own = set(self._grammar.lemmas(thing.name))
            prop = catalogue.props().get(thing.source.get("prop", {}).get("type"))
            kinds = [self._grammar.DOOR] if thing.is_door else prop.names[self._language] if prop else []
            shared = 2 * len(wanted & own) + len(wanted & set(self._grammar.lemmas(" ".join(kinds))))
            return shared, wanted == own or thing.is_door, thing.is_interactive

        best = max(self._world.things.values(), key=fit, default=None)
        if best is None or not fit(best)[0]:
            raise Invalid("There is no “{name}” in this scene.", field="wish", name=name)
        return best


_WISHES: list[tuple[str, Callable[[_Editor, re.Match[str]], list[Operation]]]] = [
    (r".*(?:pass mark|проходно\w+ \w+)\D*(?P<count>\d{1,3}) ?%?", _Editor.set_pass_mark),
    (
        r"(?:allow|give|set|make|limit|time|да[йв]|разреш|ограни|вре|лим|уст)\D*"
        r"(?P<count>\d{1,5}) ?(?P<unit>s|min|с|мин)\w*",
        _Editor.allow,
    ),
    (rf"(?:rename|call|переименуй\w*) {_ARTICLE}(?P<thing>.+?) (?:to|as|в) (?P<name>.+)", _Editor.rename),
    (rf"(?:add|добав\w+) {_ARTICLE}(?P<thing>.+?)(?: {_WHERE})?", _Editor.add),
    (
        rf"(?:put|move|place|hang|(?:по|пере)(?:став|лож|вес|мест|нес|двин)\w*) {_ARTICLE}(?P<thing>.+?) {_WHERE}",
        _Editor.move,
    ),
    (rf"(?:remove|delete|убер\w+|убрать|удал\w+) {_ARTICLE}(?P<thing>.+)", _Editor.remove),
]
