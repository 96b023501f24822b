"""Which of a plan's things a phrase means, and which prop stands for a new one."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import count
from types import ModuleType
from typing import NamedTuple

from domain.generation.practicals.clauses import Phrase, Role
from scene_dsl import catalogue
from scene_dsl.composing import Item, Plan

LONGEST_NAME = 80
PEOPLE = ("manikin", "patient_in_bed", "person")
WITH_CONTROLS = """balance bench_grinder bunsen_burner burette_stand camera car cash_register centrifuge coffee_grinder
coffee_machine conveyor cooker cordless_drill defibrillator dishwasher electric_motor fire_extinguisher co2_extinguisher
forklift fume_hood hot_plate kettle laptop lathe microscope microwave multimeter pillar_drill pipette printer projector
router server_rack shredder soldering_iron syringe vacuum_cleaner vital_signs_monitor washing_machine"""


class Name(NamedTuple):
    prop: str
    rank: int  # 0 for its usual name
    lemmas: frozenset[str]
    head: str


@cache
def _names(language: str, grammar: ModuleType) -> list[Name]:
    named = ((e.id, at, name) for e in catalogue.props().values() for at, name in enumerate(e.names.get(language, ())))
    return [Name(prop, at, frozenset(grammar.lemmas(name)), grammar.head_of(name)) for prop, at, name in named]


class Cast:
    def __init__(self, plan: Plan, grammar: ModuleType, text: str, bodiless: Collection[str] = ()) -> None:
        self._plan, self._grammar = plan, grammar
        self._unseen = {*grammar.UNSEEN.split(), *grammar.BODY.split(), *bodiless}
        self._names = _names(plan.language, grammar)
        self._phrases: dict[str, Phrase] = {}
        self._numbers = count(1)
        words = set(grammar.lemmas(text))
        mentioned = [each for each in self._names if each.lemmas <= words]
        self._fields = Counter(catalogue.props()[each.prop].field for each in mentioned)
        self._mentioned = {each.prop for each in mentioned}
        self._in_title = [each.prop for each in self._names if each.lemmas <= set(grammar.lemmas(plan.title))]
        self._mentions = Counter(each.prop for each in mentioned if len(each.lemmas) > 1)  # a title's "server rack"

    def item_for(self, phrase: Phrase, *, is_only_read: bool) -> Item | None:
        """None for what has no body, such as a temperature."""
        words = set(phrase.lemmas)
        if phrase.head in self._grammar.DOOR.split() and not self._known_part(phrase):
            return self.door(phrase.name)
        for name, earlier in reversed(self._phrases.items()):
            own = set(earlier.lemmas)
            if (earlier.head == phrase.head and (words <= own or own <= words)) or (
                words <= own and earlier.head in self._grammar.HOLDERS.split()
            ):
                if own < words:  # once "the drive" is the failed drive, the spare drive is another
                    self._phrases[name] = phrase
                return self._plan.items[name]
        prop = self._prop_for(phrase)
        if prop is None and (whole := self._whole_of(phrase)):
            return whole
        if (prop is None or is_only_read) and phrase.head in self._unseen:
            return None
        if prop and len(words) == 1 and (same := next((e for e in self._plan.items.values() if e.prop == prop), None)):
            same.name = catalogue.props()[prop].name_in(self._plan.language)  # the stand is part of the burette's prop
            return same
        effect = next((self._grammar.HAZARDS[w] for w in phrase.lemmas if w in self._grammar.HAZARDS), None)
        return self._add(phrase, prop, None if prop and self._is_in_its_name(prop, self._grammar.HAZARDS) else effect)

    def knows(self, phrase: Phrase) -> bool:
        return any(each.head == phrase.head for each in self._phrases.values())

    def has_prop(self, phrase: Phrase) -> bool:
        return bool(phrase.lemmas) and phrase.head not in self._grammar.UNSEEN.split() and bool(self._prop_for(phrase))

    def implied_by(self, verb: str) -> Item | None:
        prop = self._grammar.IMPLIED.get(verb.partition(" ")[0])
        return self._the(prop) if prop else None

    def apparatus(self) -> Item | None:
        """What a button or a lid belongs to: the last such thing to be named, or else the one in the title."""
        named = [each for each in self._plan.items.values() if each.prop in WITH_CONTROLS.split()]
        titled = (each for each in self._in_title if each in WITH_CONTROLS.split())
        return named[-1] if named else next(map(self._the, titled), None)

    def _the(self, prop: str) -> Item:
        name = catalogue.props()[prop].name_in(self._plan.language)
        known = next((each for each in self._plan.items.values() if each.prop == prop), None)
        return known or self._add(Phrase(Role.OBJECT, name, self._grammar.lemmas(name)), prop, None)

    def tool_called(self, verb: str) -> Item | None:
        """The mop, for mopping."""
        return next(
            (self._plan.items[name] for name, each in self._phrases.items() if each.head == verb.split()[0]), None
        )

    def fold_into(self, whole: Item, parts: list[Item]) -> str:
        """Nothing can stand on what is carried, so a button on it is the thing itself."""
        for each in (each for each in parts if not each.is_door):
            del self._plan.items[each.id], self._phrases[each.id]
        return whole.id

    def door(self, name: str = "") -> Item:
        """A room has one."""
        name = name or self._grammar.DOOR.split()[0]
        return self._plan.items.setdefault("door", Item("door", name[:LONGEST_NAME].capitalize(), is_door=True))

    def _whole_of(self, phrase: Phrase) -> Item | None:
        """The patient, for a wrist. The microscope, for its stage or its focus knob."""
        if phrase.head in self._grammar.BODY.split():
            return next((each for each in self._plan.items.values() if each.prop in PEOPLE), None)
        if phrase.head not in f"{self._grammar.PARTS} {self._grammar.UNSEEN}".split():
            return None
        owners = (
            e.prop for e in self._names if len(phrase.lemmas) > 1 and e.lemmas == set(phrase.lemmas) - {phrase.head}
        )
        is_a_control = phrase.head in self._grammar.PARTS.split()
        named = self._known_part(phrase) or (next(map(self._the, owners), None) if is_a_control else None)
        return named or (self.apparatus() if is_a_control else None)

    def _known_part(self, phrase: Phrase) -> Item | None:
        """The burette, for its tap."""
        others = set(phrase.lemmas) - {phrase.head} - set(self._grammar.DOOR.split())
        return next((self._plan.items[name] for name, each in self._phrases.items() if each.head in others), None)

    def _is_in_its_name(self, prop: str, words: dict[str, str]) -> bool:
        return any(each.prop == prop and not each.lemmas.isdisjoint(words) for each in self._names)

    def _prop_for(self, phrase: Phrase) -> str | None:
        """Its head must be the name's, unless either is a short form of the other: a visitors' book is no visitor."""
        words, ranked = set(phrase.lemmas), []
        vague = f"{self._grammar.UNSEEN} {self._grammar.PARTS} {self._grammar.HOLDERS}".split()
        for prop, at, name, head in self._names:
            shared, is_whole = len(name & words), name <= words
            field = catalogue.props()[prop].field
            is_at_home = (field == "common" or self._fields[field] > 0) and phrase.head not in vague
            is_at_home &= (name - words).isdisjoint(self._grammar.HAZARDS) or self._mentions[prop] > 0
            is_at_home |= prop in self._mentioned
            is_kin = head == phrase.head and (is_whole or shared > 1 or (is_at_home and words < name))
            is_short = words < name and is_at_home and head in self._grammar.HOLDERS.split()
            if is_kin or is_short or (is_whole and shared > 1):
                fit = self._mentions[prop], is_whole, field == "common", self._fields[field]
                ranked.append(((shared, is_kin, *fit, -at), prop))
        return max(ranked, key=lambda each: each[0])[1] if ranked else None

    def _add(self, phrase: Phrase, prop: str | None, effect: str | None) -> Item:
        name = phrase.name[:LONGEST_NAME]
        item = Item(f"{prop or 'thing'}_{next(self._numbers)}", name[0].upper() + name[1:], prop, effect=effect)
        self._plan.items[item.id], self._phrases[item.id] = item, phrase
        return item
