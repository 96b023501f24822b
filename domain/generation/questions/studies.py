"""All that rules can find in a section, worked out when it is first wanted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from domain.citations.citing import Quote
from domain.core.i18n import DEFAULT_LANGUAGE, LANGUAGES
from domain.generation import cues
from domain.generation.pieces import Role
from domain.generation.questions import facts, grammar, standalone, structures, terms
from domain.generation.questions.facts import Definition, Fact
from domain.generation.questions.terms import Term
from domain.generation.sections import Section, Source

NEIGHBOUR_WORDS = 1500  # so that the work for a lesson doesn't grow with its book
MAX_NEIGHBOURS = 10

_TEACHES_NOTHING = re.compile(
    r"(?:^|common |popular )(?:myths?|mistakes)\b|misconception|\bquiz\b|homework|true or false|further reading"
    r"|^(?:exercises?(?: \d+)?|(?:additional )?resources|preface|foreword|упражнения|задания|предисловие)$"
    r"|^мифы о|заблуждения|(?:типичные|частые) ошибки|контрольные вопросы|^вопросы (?:для|к)\b",
    re.IGNORECASE,
)


class Study:
    def __init__(self, source: Source, section: Section) -> None:
        self.source, self.section = source, section
        self.language = source.edition.language or DEFAULT_LANGUAGE
        self.wording = self.language if self.language in LANGUAGES else DEFAULT_LANGUAGE
        self.topic = section.topic or source.title
        self.neighbours: list[Study] = []  # the nearest first; wrong answers come from them
        is_aside = section.is_apparatus or cues.lists_aims(section.title) or _TEACHES_NOTHING.search(self.topic)
        self.pieces = [] if is_aside else section.pieces

    @property
    def surroundings(self) -> list["Study"]:
        return [self, *self.neighbours]

    @cached_property
    def sentences(self) -> list[Quote]:
        told = (each for each in self.pieces if each.role is not Role.ROW)
        return [quote for each in told for quote in facts.sentences_of(self.source.edition.id, each, self.language)]

    @cached_property
    def facts(self) -> list[Fact]:
        """None in a language in which we couldn't tell whether they stand alone."""
        if self.language not in grammar.KNOWN_LANGUAGES:
            return []
        listed = [fact for each in self.listings for fact in each.as_facts()]
        return [*facts.facts_in(self.source.edition.id, self.pieces, self.language), *listed]

    @cached_property
    def definitions(self) -> list[Definition]:
        return facts.definitions_in(self.source.edition.id, self.pieces, self.facts, self.language)

    @cached_property
    def listings(self) -> list[structures.Listing]:
        return list(structures.listings_in(self.source.edition.id, self.topic, self.pieces, self.language))

    @cached_property
    def tables(self) -> list[structures.Table]:
        return list(structures.tables_in(self.source.edition.id, self.pieces))

    @cached_property
    def terms(self) -> list[Term]:
        texts = (standalone.tidied(each.text) for each in self.pieces if each.role is not Role.CODE)
        return [term for text in texts for term in terms.terms_in(text, self.language)]

    @cached_property
    def lines(self) -> list[set[str]]:
        """The roots of the words of each sentence."""
        return [grammar.roots(line) for line in re.split(r"[.!?]\s|\n", self.section.text)]

    @cached_property
    def mentions(self) -> Counter[tuple[str, ...]]:
        """How often each term comes up here and nearby. One in a heading counts once more."""
        titled = grammar.roots(" ".join(each.topic for each in self.surroundings))
        counts = Counter(term.key for each in self.surroundings for term in each.terms)
        return counts + Counter(key for key in counts if titled.issuperset(key))


def studies_of(sections: Sequence[tuple[Source, Section]]) -> list[Study]:
    made = {id(section): Study(source, section) for source, section in sections}
    wanted = list(made.values())
    for study in wanted:
        near = _near(study.source, study.section)
        study.neighbours = [made.setdefault(id(each), Study(study.source, each)) for each in near]
    return wanted


def _near(source: Source, section: Section) -> Iterator[Section]:
    here, room = next((at for at, each in enumerate(source.sections) if each is section), 0), NEIGHBOUR_WORDS
    for distance in range(1, MAX_NEIGHBOURS // 2 + 1):
        for at in (here - distance, here + distance):
            if 0 <= at < len(source.sections) and (room := room - source.sections[at].words) >= 0:
                yield source.sections[at]
