"""A model's plan. It names things and deeds, and which sentence each comes from. It never places anything."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from domain.ai import gateway
from domain.core.text import storable
from domain.generation.author import Author
from domain.generation.practicals import by_rule
from domain.generation.practicals.clauses import Phrase, Role, Sense
from domain.generation.practicals.procedures import Procedure
from domain.verifying.orders import orders_a_model
from scene_dsl.composing import Act, Deed, Item, Plan, Prohibition, Step
from scene_dsl.schema import MAX_STEPS

FORBID = "forbid"
ARTICLES = {"the", "a", "an"}
NEED_THEIR_VERB = {Act.TAKE: Sense.TAKE, Act.WEAR: Sense.WEAR, Act.LEAVE: Sense.LEAVE}

_TEXT = {"type": "string"}
_DEED = gateway.object_with(
    sentence={"type": "integer"},
    title=_TEXT,
    object=_TEXT,
    act={"type": "string", "enum": [*Act, FORBID]},
    other=_TEXT,
)
PLAN = gateway.Task(
    Path(__file__).parent / "prompts/plan.v2.md",
    gateway.object_with(objective=_TEXT, deeds={"type": "array", "items": _DEED}),
    max_tokens=2500,
)


class Planned(NamedTuple):
    plan: Plan
    by_model: int  # how many sentences are staged as the model said
    faults: list[str]  # for it to read


async def plan_of(author: Author, procedure: Procedure, faults: Sequence[str] = ()) -> Planned | None:
    """Where its deeds for a sentence don't hold up, the rules read that sentence."""
    numbered = {at: each for at, each in enumerate(procedure.sentences, 1) if not orders_a_model(each)}
    reply = await author.ask(
        PLAN, {"title": procedure.title, "sentences": numbered} | ({"faults": faults} if faults else {})
    )
    if reply is None:
        return None
    reader, by_model, found = _Reader(procedure), 0, []
    reader.plan.objective = _line(reply["objective"])
    for at, sentence in enumerate(procedure.sentences, 1):
        deeds = [each for each in reply["deeds"][:MAX_STEPS] if each["sentence"] == at and at in numbered]
        fault = next(filter(None, (reader.fault_in(each, sentence) for each in deeds)), None)
        fault = fault or (reader.fault_by_grammar(deeds, sentence) if deeds else None)
        if not fault and [each for each in deeds if reader.take(each, sentence, is_alone=len(deeds) == 1)]:
            by_model += 1
        elif not (reader.has_grammar and reader.read(sentence)):
            reader.plan.unstaged.append(sentence)
            found += [f"Sentence {at}: {fault or 'it has no deed with a solid object'}."] if at in numbered else []
    return Planned(reader.finished(), by_model, found)


def _line(text: str) -> str:
    return " ".join(storable(text).replace("_", " ").split())[:200]


class _Reader(by_rule.Reader):
    def __init__(self, procedure: Procedure) -> None:
        text = " ".join([procedure.title, *procedure.sentences])
        super().__init__(Plan(procedure.title, procedure.language), text)
        self.has_grammar, self._words = procedure.language in by_rule.GRAMMARS, self._roots(text)

    def fault_in(self, written: Mapping[str, Any], sentence: str) -> str | None:
        names = [self._roots(written[each]) for each in ("object", "other")]
        is_banned = bool(self.grammar.PROHIBITION.match(sentence))
        if written["act"] == FORBID and self.has_grammar and not is_banned:
            return "it forbids nothing"
        if written["act"] == Act.LEAVE and not is_banned:
            return None
        if not names[0] & self._words:
            return f"the procedure names no “{_line(written['object'])}”"
        if not (names[0] | names[1]) & self._roots(sentence):
            return "its deed is about things that it doesn't name"
        return None

    def fault_by_grammar(self, deeds: Sequence[Mapping[str, Any]], sentence: str) -> str | None:
        """A small model leaves things out, holds the wrong one, and picks up what it should work on."""
        if not self.has_grammar or self.grammar.PROHIBITION.match(sentence):
            return None
        clauses = self.grammar.clauses(self.grammar.LIMIT.sub("", sentence))
        for act, sense in NEED_THEIR_VERB.items():
            if any(each["act"] == act for each in deeds) and not any(each.sense is sense for each in clauses):
                return f"“{act}” is the wrong act"
        named = {root for each in deeds for field in ("object", "other") for root in self._roots(each[field])}
        worked_on = {root for each in deeds if each["act"] == Act.USE for root in self._roots(each["other"])}
        for phrase in (each for clause in clauses for each in clause.phrases if self.cast.has_prop(each)):
            if phrase.role in (Role.OBJECT, Role.TO, Role.WITH) and named.isdisjoint(self._roots(phrase.name)):
                return f"it leaves out the {phrase.name}"
            if phrase.role is Role.WITH and phrase.head[:5] in worked_on:
                return f"the {phrase.name} is what is held"
        return None

    def take(self, written: Mapping[str, Any], sentence: str, *, is_alone: bool) -> bool:
        """Where the wording forbids, it is a prohibition whatever the model says."""
        ban, title = self.grammar.PROHIBITION.match(sentence), _line(written["title"]).rstrip(".")
        is_leaving = written["act"] == Act.LEAVE and not ban
        if (main := self.cast.door() if is_leaving else self._item(written["object"])) is None:
            return False
        plain = self.grammar.LIMIT.sub("", sentence).rstrip(".!;: ")
        if ban or written["act"] == FORBID:
            words = plain[ban.end() :] if ban else title or plain
            banned = Prohibition(by_rule.titled(words), main.id, sentence, bool(ban and ban["grave"]))
            self.plan.prohibitions += [] if any(each.quote == sentence for each in self.plan.prohibitions) else [banned]
            return True
        is_its_own = title and not is_alone and self._roots(title) <= self._roots(sentence)
        step = Step(by_rule.titled(title if is_its_own else plain), self._deed_of(written, main, sentence), sentence)
        if not (self.plan.steps and self.plan.steps[-1].quote == sentence and self.plan.steps[-1].deed == step.deed):
            self.plan.steps.append(step)
        for each in (each for each in self.plan.steps if each.quote == sentence):
            each.seconds = by_rule.limit_in(sentence, self.grammar) if each is self.plan.steps[-1] else None
        self.topic = main
        return True

    def _deed_of(self, written: Mapping[str, Any], main: Item, sentence: str) -> Deed:
        act, known = Act(written["act"]), set(self.plan.items)
        is_named = self._roots(written["other"]) & (
            self._words if act in (Act.PLACE, Act.USE) else self._roots(sentence)
        )
        other = self._item(written["other"]) if is_named else None
        if other and other is not main and act in (Act.PLACE, Act.USE):
            held, target = (main, other) if by_rule.is_light(main) else (other, main)
            return (
                Deed(act if held is main else Act.USE, target.id, held.id)
                if by_rule.is_light(held)
                else Deed(Act.PRESS, main.id)
            )
        if other and other is not main and act is Act.TAKE and main.on is None and other.id not in known:
            main.on = other.id
        is_by_hand = act in (Act.PLACE, Act.USE) or (act in (Act.TAKE, Act.WEAR) and not by_rule.is_light(main))
        return Deed(Act.PRESS if is_by_hand else act, main.id)

    def _item(self, name: str) -> Item | None:
        name = _line(name).removeprefix("the ")
        if not (lemmas := self.grammar.lemmas(name)):
            return None
        return self.cast.item_for(Phrase(Role.OBJECT, name, lemmas, self.grammar.head_of(name)), is_only_read=False)

    def _roots(self, text: str) -> set[str]:
        return {each[:5] for each in self.grammar.lemmas(text.replace("_", " "))} - ARTICLES
