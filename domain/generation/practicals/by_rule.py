"""The plan of a written procedure, in English or Russian, with no language model."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from types import ModuleType

from domain.generation.practicals import english, russian
from domain.generation.practicals.casting import WITH_CONTROLS, Cast
from domain.generation.practicals.clauses import Clause, Phrase, Role, Sense
from scene_dsl import catalogue
from scene_dsl.composing import Act, Deed, Item, Plan, Prohibition, Step
from scene_dsl.schema import MAX_SECONDS

GRAMMARS = {"en": english, "ru": russian}

_PLAIN = {Sense.WEAR: Act.WEAR, Sense.GO: Act.GO, Sense.OPEN: Act.OPEN, Sense.CLOSE: Act.CLOSE}


def plan_of(title: str, sentences: Sequence[str], language: str, *, bodiless: Collection[str] = ()) -> Plan:
    """Each sentence ends up in a step, in a prohibition or among the unstaged."""
    reader = Reader(Plan(title, language), " ".join([title, *sentences]), bodiless)
    reader.plan.unstaged = [each for each in sentences if not reader.read(each)]
    return reader.finished()


def limit_in(sentence: str, grammar: ModuleType) -> int | None:
    if not (limit := grammar.LIMIT.search(sentence)):
        return None
    return min(max(int(limit["count"][:6]) * (60 if len(limit["unit"]) > 1 else 1), 1), MAX_SECONDS)


def titled(words: str) -> str:
    return words[:1].upper() + words[1:]


def is_light(item: Item) -> bool:
    prop = catalogue.props().get(item.prop or "")
    return not item.is_door and (prop is None or prop.is_portable or ("surface" in prop.mounts and max(prop.size) < 1))


class Reader:
    def __init__(self, plan: Plan, text: str, bodiless: Collection[str] = ()) -> None:
        self.plan, self.grammar = plan, GRAMMARS.get(plan.language, english)
        self.cast = Cast(plan, self.grammar, text, bodiless)
        self.topic: Item | None = None  # what "it" means

    def read(self, sentence: str) -> bool:
        words = self.grammar.LIMIT.sub("", sentence).rstrip(".!;: ")
        if ban := self.grammar.PROHIBITION.match(words):
            return self._forbid(words[ban.end() :], sentence, is_critical=bool(ban["grave"]))
        steps: list[Step] = []
        for clause in self.grammar.clauses(words):
            deeds = self._deeds(clause)
            if steps and (not deeds or steps[-1].deed == Deed(Act.TAKE, deeds[0].thing or "")):
                earlier = steps.pop()
                start = words.find(earlier.title)
                deeds = deeds or [earlier.deed]
                clause = replace(clause, text=words[start : words.find(clause.text, start) + len(clause.text)])
            names = [self.plan.items[each.thing or each.target].name for each in deeds]
            titles = [f"{clause.text} ({name.lower()})" for name in names] if len(deeds) > 1 else [clause.text]
            steps += [Step(title, deed, sentence) for title, deed in zip(titles, deeds, strict=False)]
        if steps:
            steps[-1].seconds = limit_in(sentence, self.grammar)
        self.plan.steps += [replace(each, title=titled(each.title)) for each in steps]
        return bool(steps)

    def finished(self) -> Plan:
        """A stand-in that nothing is done with would only be a stray label."""
        plan = self.plan
        used = {each.target for each in plan.prohibitions} | {each.deed.target for each in plan.steps} | plan.carried
        plan.items = {name: each for name, each in plan.items.items() if each.prop or each.is_door or name in used}
        return plan

    def _forbid(self, words: str, sentence: str, *, is_critical: bool) -> bool:
        things = [item for clause in self.grammar.clauses(words)[:1] for _, item in self._things(clause)]
        asides = (each for clause in self.grammar.clauses(words) for each in clause.phrases if self.cast.has_prop(each))
        things = things or [item for each in asides if (item := self.cast.item_for(each, is_only_read=True))]
        if things:
            self.plan.prohibitions.append(Prohibition(titled(words), things[0].id, sentence, is_critical))
        return bool(things)

    def _things(self, clause: Clause) -> list[tuple[Role, Item]]:
        phrases = (each for each in clause.phrases if each.role is not Role.ASIDE)
        item_for = partial(self.cast.item_for, is_only_read=clause.sense is Sense.LOOK)
        found = ((each.role, self.topic if self._refers_back(each) else item_for(each)) for each in phrases)
        return [(role, item) for role, item in found if item]

    def _refers_back(self, phrase: Phrase) -> bool:
        """As "it" does, and "the lid"."""
        is_a_part = len(phrase.lemmas) == 1 and phrase.head in self.grammar.PARTS.split()
        return not phrase.lemmas or bool(
            is_a_part and self.topic and not (self.cast.knows(phrase) or self.cast.apparatus())
        )

    def _deeds(self, clause: Clause) -> list[Deed]:
        known, things = set(self.plan.items), self._things(clause)
        objects = list({item.id: item for role, item in things if role is Role.OBJECT}.values())
        others: dict[Role, Item] = {
            role: item for role, item in reversed(things) if role is not Role.OBJECT and item not in objects
        }
        if clause.sense is Sense.LEAVE and all(each.is_door for each in objects):
            return [Deed(Act.LEAVE, self.cast.door().id)]
        if not objects:
            means = others.pop(Role.WITH, None)
            main = next(iter(others.values()), None) or self.cast.implied_by(clause.verb) or means
            has_an_object = any(each.role is Role.OBJECT for each in clause.phrases)
            main = main or (self.topic if clause.sense is Sense.LOOK or has_an_object else None)
            objects, others = [main] if main else [], {Role.WITH: means} if means and means is not main else {}
        if (tool := self.cast.tool_called(clause.verb)) and tool not in objects:
            others.setdefault(Role.WITH, tool)
        if clause.sense is Sense.FILL and Role.FROM in others:
            others.setdefault(Role.WITH, others.pop(Role.FROM))
        is_put = clause.sense in (Sense.PLACE, Sense.USE) or (clause.sense is Sense.OTHER and Role.TO in others)
        home = others.get(Role.FROM) or (None if is_put else others.get(Role.AT))
        is_of_it = home and (home.id in self.plan.carried or self._are_parts(objects, known, others.get(Role.AT)))
        if home and is_of_it and clause.sense in (Sense.OTHER, Sense.LOOK) and len(others) == 1:
            return [Deed(Act.PRESS, self.cast.fold_into(home, [each for each in objects if each.id not in known]))]
        for each in (each for each in objects if home and each.id not in known):
            each.on = home.id if home else None
        self.topic = objects[0] if objects else self.topic
        return [self._deed(clause.sense, each, others) for each in objects]

    @staticmethod
    def _are_parts(objects: list[Item], known: set[str], whole: Item | None) -> bool:
        """As the brakes on a wheelchair are, and the spanner on a bench is not."""
        prop = catalogue.props().get(whole.prop or "") if whole else None
        is_furniture = prop and prop.surfaces and prop.id not in (*WITH_CONTROLS.split(), "wheelchair", "fuse_box")
        return bool(prop) and not is_furniture and not any(each.prop or each.id in known for each in objects)

    @staticmethod
    def _deed(sense: Sense, main: Item, others: dict[Role, Item]) -> Deed:
        goal = others.get(Role.TO) or (
            others.get(Role.AT) if sense in (Sense.PLACE, Sense.USE, Sense.FILL, Sense.LEAVE) else None
        )
        if (tool := others.get(Role.WITH)) and is_light(tool) and (tool.prop or sense is not Sense.LOOK):
            return Deed(Act.USE, (goal if goal and goal is not tool else main).id, tool.id)
        if goal and is_light(main):
            return Deed(Act.USE if sense in (Sense.USE, Sense.FILL, Sense.OTHER) else Act.PLACE, goal.id, main.id)
        if sense is Sense.TAKE and is_light(main):
            return Deed(Act.TAKE, main.id)
        return Deed(_PLAIN.get(sense, Act.PRESS), main.id)
