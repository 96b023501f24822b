"""Which of a plan's things a phrase means, and which prop stands for a new one."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from types import ModuleType

from domain.generation.practicals.clauses import Phrase, Role
from scene_dsl import catalogue
from scene_dsl.composing import Item, Plan

LONGEST_NAME = 80


@cache
def _names(language: str, lemmas: Callable[[str], tuple[str, ...]]) -> list[tuple[str, int, frozenset[str]]]:
    props = catalogue.props().values()
    return [(each.id, at, frozenset(lemmas(name))) for each in props for at, name in enumerate(each.names[language])]


class Cast:
    def __init__(self, plan: Plan, grammar: ModuleType, text: str) -> None:
        self._plan, self._grammar = plan, grammar
        self._names = _names(plan.language, grammar.lemmas)
        self._phrases: dict[str, Phrase] = {}
        words = set(grammar.lemmas(text))
        self._fields = Counter(catalogue.props()[prop].field for prop, _, name in self._names if name <= words)

    def item_for(self, phrase: Phrase, *, is_only_read: bool) -> Item | None:
        """None for what has no body, such as a temperature."""
        words = set(phrase.lemmas)
        if phrase.head in self._grammar.DOOR.split() and not self._known_part(phrase):
            return self.door(phrase.name)
        for name, earlier in reversed(self._phrases.items()):
            own = set(earlier.lemmas)
            if (earlier.head == phrase.head and (words <= own or own <= words)) or words <= own:
                return self._plan.items[name]
        prop = self._prop_for(phrase)
        if prop is None and (whole := self._known_part(phrase)):
            return whole
        if (prop is None or is_only_read) and phrase.head in self._grammar.UNSEEN.split():
            return None
        if prop and len(words) == 1 and (same := next((e for e in self._plan.items.values() if e.prop == prop), None)):
            same.name = catalogue.props()[prop].name_in(self._plan.language)  # the stand is part of the burette's prop
            return same
        effect = next((self._grammar.HAZARDS[w] for w in phrase.lemmas if w in self._grammar.HAZARDS), None)
        return self._add(phrase, prop, None if prop and self._is_in_its_name(prop, self._grammar.HAZARDS) else effect)

    def implied_by(self, verb: str) -> Item | None:
        if (prop := self._grammar.IMPLIED.get(verb.partition(" ")[0])) is None:
            return None
        name = catalogue.props()[prop].name_in(self._plan.language)
        known = next((each for each in self._plan.items.values() if each.prop == prop), None)
        return known or self._add(Phrase(Role.OBJECT, name, self._grammar.lemmas(name)), prop, None)

    def door(self, name: str = "") -> Item:
        """A room has one."""
        name = name or self._grammar.DOOR.split()[0]
        return self._plan.items.setdefault("door", Item("door", name[:LONGEST_NAME].capitalize(), is_door=True))

    def _known_part(self, phrase: Phrase) -> Item | None:
        """The burette, for its tap."""
        others = set(phrase.lemmas) - {phrase.head} - set(self._grammar.DOOR.split())
        return next((self._plan.items[name] for name, each in self._phrases.items() if each.head in others), None)

    def _is_in_its_name(self, prop: str, words: dict[str, str]) -> bool:
        return any(own == prop and not name.isdisjoint(words) for own, _, name in self._names)

    def _prop_for(self, phrase: Phrase) -> str | None:
        """A name that is wholly in the phrase is best. One that only shares its head will do, if the head is a thing."""
        words, ranked = set(phrase.lemmas), []
        for prop, at, name in self._names:
            is_whole, has_head = name <= words, phrase.head in name
            if (is_whole and (has_head or not self._known_part(phrase))) or (
                has_head and (len(name & words) > 1 or phrase.head not in self._grammar.UNSEEN.split())
            ):
                fit = self._fields[catalogue.props()[prop].field]
                ranked.append(((has_head, len(name & words), is_whole, fit, -at), prop))
        return max(ranked, key=lambda each: each[0])[1] if ranked else None

    def _add(self, phrase: Phrase, prop: str | None, effect: str | None) -> Item:
        name = phrase.name[:LONGEST_NAME]
        item = Item(f"{prop or 'thing'}_{len(self._phrases) + 1}", name[0].upper() + name[1:], prop, effect=effect)
        self._plan.items[item.id], self._phrases[item.id] = item, phrase
        return item
