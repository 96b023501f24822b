"""A model's plan. It names things and deeds, and which sentence each comes from. It never places anything."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from domain.ai import gateway
from domain.core.text import storable
from domain.generation.author import Author
from domain.generation.practicals import by_rule
from domain.generation.practicals.casting import Cast
from domain.generation.practicals.clauses import Phrase, Role
from domain.generation.practicals.procedures import Procedure
from domain.verifying.orders import orders_a_model
from scene_dsl.composing import Act, Deed, Item, Plan, Prohibition, Step
from scene_dsl.schema import MAX_STEPS

FORBID = "forbid"

_TEXT = {"type": "string"}
_DEED = gateway.object_with(
    sentence={"type": "integer"},
    title=_TEXT,
    act={"type": "string", "enum": [*Act, FORBID]},
    thing=_TEXT,
    target=_TEXT,
)
PLAN = gateway.Task(
    Path(__file__).parent / "prompts/plan.v1.md",
    gateway.object_with(deeds={"type": "array", "items": _DEED}),
    max_tokens=2500,
)


async def plan_of(author: Author, procedure: Procedure) -> Plan | None:
    numbered = {at: each for at, each in enumerate(procedure.sentences, 1) if not orders_a_model(each)}
    reply = await author.ask(PLAN, {"title": procedure.title, "sentences": numbered})
    if reply is None:
        return None
    plan = Plan(procedure.title, procedure.language)
    reader, staged = _Reader(plan, procedure), set()
    for each in sorted(reply["deeds"][:MAX_STEPS], key=lambda each: each["sentence"]):
        if each["sentence"] in numbered and reader.read(each, numbered[each["sentence"]]):
            staged.add(each["sentence"])
    plan.unstaged = [each for at, each in enumerate(procedure.sentences, 1) if at not in staged]
    return plan


class _Reader:
    def __init__(self, plan: Plan, procedure: Procedure) -> None:
        self._plan, self._grammar = plan, by_rule.GRAMMARS.get(plan.language, by_rule.GRAMMARS["en"])
        self._cast = Cast(plan, self._grammar, " ".join([procedure.title, *procedure.sentences]))

    def read(self, written: Mapping[str, Any], sentence: str) -> bool:
        """Where the wording forbids, it is a prohibition whatever the model says."""
        ban, title = self._grammar.PROHIBITION.match(sentence), " ".join(storable(written["title"]).split())
        is_leaving = written["act"] == Act.LEAVE and not ban
        target = self._cast.door() if is_leaving else self._item(written["target"]) or self._item(written["thing"])
        if target is None or not title:
            return False
        if ban or written["act"] == FORBID:
            words = by_rule.titled(sentence[ban.end() :].rstrip(".!")) if ban else title
            self._plan.prohibitions.append(Prohibition(words, target.id, sentence, bool(ban and ban["grave"])))
        else:
            seconds = by_rule.limit_in(sentence, self._grammar)
            self._plan.steps.append(Step(title, self._deed(written, target), sentence, seconds))
        return True

    def _deed(self, written: Mapping[str, Any], target: Item) -> Deed:
        act = Act(written["act"])
        if act in (Act.PLACE, Act.USE):
            tool = self._item(written["thing"])
            can_be = tool and tool is not target and by_rule.is_light(tool)
            return Deed(act, target.id, tool.id) if tool and can_be else Deed(Act.PRESS, target.id)
        return Deed(Act.PRESS if act in (Act.TAKE, Act.WEAR) and not by_rule.is_light(target) else act, target.id)

    def _item(self, name: str) -> Item | None:
        name = " ".join(storable(name).split())
        if not (lemmas := self._grammar.lemmas(name)):
            return None
        return self._cast.item_for(Phrase(Role.OBJECT, name, lemmas, self._grammar.head_of(name)), is_only_read=False)
