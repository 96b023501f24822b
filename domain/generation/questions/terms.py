"""The names and noun phrases of a sentence: what is worth hiding in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from domain.digests.terms import WORD
from domain.generation.questions import grammar

MAX_WORDS = 3

_CAPITALISED = r"[A-ZÀ-ÞА-ЯЁ][^\W\d_]+(?:-[^\W\d_]+)*"
_NAME = re.compile(
    rf"(?<![\w’'-]){_CAPITALISED}(?: (?:(?:of|de|van|von|da|der|де|фон|ван|[A-ZА-Я]\.) )?{_CAPITALISED})*(?![\w’'-])"
)
_CALENDAR = re.compile(r"January|February|March|April|May|June|July|August|\w+ember|October|\w+day|[IVX]+|BCE?|AD|CE")
_VAGUE = grammar.roots(
    """thing way time part case kind type number example fact use lot end day year place point area order result term
    form range variety majority basis purpose side rest need role level amount series period people person total set
    difference choice idea notion context lieu addition
    время год часть случай образ вид число пример качество результат мера течение счёт связь ряд помощь целом конец
    начало основа рамки сторона очередь степень место день раз век период человек количество большинство отличие итог"""
)
_BLAND = re.compile(
    r"(?:main|major|wide|small|large|big|good|bad|great|overall|original|common\w*|appropriate|important|specific|key"
    r"|particular|suitable|normal|current|past|old\w*|short|long|simple|similar|multiple|right"
    r"|wrong|whole|entire"
    r"|recent|early|modern|popular|famous|significant|possible|necessary|likely|(?:основн|главн|важн|известн|различн"
    r"|некотор|определ[её]нн|соответствующ|современн|последн|(?:не)?значительн|подобн|собственн|обычн|отдельн)\w+) ",
    re.IGNORECASE,
)
_ADJECTIVE = r"[а-яё]{3,}(?:[нкв]|ск|ческ)"
_AGREEING = (
    ("ый|ий", "[бвгджзклмнпрстфхцчшщь]"), ("ая|яя", "[аяь]"), ("ое|ее", "[ое]"), ("ые|ие", "[ыиая]"),
    ("ого|его", "[ая]"), ("ой|ей", "(?:[ыие]|[ое]й|ью)"), ("ых|их", "(?:ов|ев|ей|ий|ах|ях)"), ("ом|ем", "[еи]"),
    ("ым|им", "[оеая]м"), ("ыми|ими", "[ая]ми"), ("ому|ему", "[ую]"), ("ую|юю", "[уюь]"),
)  # fmt: skip
_RUSSIAN_PHRASE = re.compile(
    "|".join(
        rf"(?<![\w-]){_ADJECTIVE}(?:{a}) [а-яё]{{3,}}{noun}(?<!ть)(?<![аяеюи]т)(?<!ся)(?![\w-])"
        for a, noun in _AGREEING
    ),
    re.IGNORECASE,
)
_RUSSIAN_NOUN = re.compile(
    r"(?:(?<=\b[вксу] )|(?<=\b(?:на|по|из|от|до|за) )|(?<=\b(?:для|при|под|над|без) ))[а-яё]{5,}(?![\w-])",
    re.IGNORECASE,
)
_RUSSIAN_ADJECTIVE_END = re.compile(r"(?:[ыи][йехм]|[ыи]ми|ая|ую|ое|[ое]го|ому|[нк]о[йм]|[щш]е[йм]|ся)$")
_GIVEN_NAME = r"([^\W\d_][\w-]+(?: [^\W\d_][\w-]+){0,2})"
_INTRODUCING = [
    re.compile(
        rf"(?:(?:s|,|\b(?:an?|the) \w+) called|known as|termed) (?:an? |the )?{_GIVEN_NAME}(?=\.$|, (?:which|where))"
    ),
    re.compile(rf"\b(?:называ[ею]тся|называют|называем\w+) {_GIVEN_NAME}(?=\.$)"),
    re.compile(rf"^(?:Под )?{_GIVEN_NAME} (?:называ[ею]тся|называют|понимается|понимают) (?=\w+ \w+ \w)"),
]
_RUSSIAN_SUBJECT = re.compile(r"^[А-ЯЁ][а-яё]{4,}[^\Wоеую](?= [а-яё]{3,}(?:ает|яет|ует|ится|ется) )")
_COUNTED = re.compile(r"\b(?:two|three|four|five|дв[аеу]х?|тр[иёе]х?|четыр\w+|пят[ьи])\b[^:]*: ([^:;()]+)\.$")


@dataclass(frozen=True)
class Term:
    text: str
    start: int
    is_name: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(grammar.root, grammar.words_in(self.text)))

    @property
    def is_vague(self) -> bool:
        return self.key[-1] in _VAGUE

    @property
    def form(self) -> str:
        """Terms of one form can stand in each other's place without spoiling the grammar."""
        if self.text.isascii():
            return "plural" if re.search(r"[^su]s$", self.text) else "singular"
        first, *rest = self.text.split()
        return f"{first[-2:]} {rest[-1][-1] if rest else ''}"


@lru_cache(maxsize=1000)  # each section is also read as the neighbour of several others
def terms_in(sentence: str, language: str) -> Sequence[Term]:
    phrases = {"en": _english, "ru": _russian}.get(language)
    if phrases is None:
        return []
    found = [each for each in phrases(sentence) if not _BLAND.match(each.text) and not _VAGUE.issuperset(each.key)]
    return [*_names(sentence), *(each for each in found if language == "en" or not each.is_vague)]


def counted_member(sentence: str) -> Term | None:
    """The last of a list that says how long it is, as in "three things: heat, fuel and oxygen"."""
    found = _COUNTED.search(sentence)
    members = re.split(r",? (?:and|и) |, ", found[1]) if found else []
    if len(members) < 2 or any(len(each.split()) > 2 for each in members):
        return None
    last = re.sub(r"^(?:an?|the) ", "", members[-1])
    return Term(last, len(sentence) - 1 - len(last))


def introduced(sentence: str) -> Term | None:
    """A name that the sentence gives to something, as in "small pores called stomata"."""
    found = next(filter(None, (each.search(sentence) for each in _INTRODUCING)), None)
    if found is None or grammar.SMALL_WORDS & set(grammar.words_in(found[1])):
        return None
    return Term(found[1], found.start(1))


def _names(sentence: str) -> Iterator[Term]:
    for found in _NAME.finditer(sentence):
        text, start = found[0], found.start()
        first, _, rest = text.partition(" ")
        if first.lower() in grammar.SMALL_WORDS:
            text, start = rest, start + len(first) + 1
        elif not re.search(r"[\w,] $", sentence[:start]):
            continue  # it may be capitalised only because it comes first
        following = grammar.words_in(re.split(r"[,.;:)]", sentence[found.end() :])[0])[:1]
        is_whole = not re.match(r" ?[(\d]| [A-Z]\b|\. \w", sentence[found.end() :]) and len(text.split()) <= MAX_WORDS
        # One English word before a noun is mostly an adjective, as in "the French army".
        is_noun = " " in text or not text.isascii() or not following or following[0] in grammar.SMALL_WORDS
        is_noun = is_noun and (" " in text or not re.search(r"\b(?:[Tt]he|an?|\w+al) $", sentence[:start]))
        if len(text) > 2 and text[0].isupper() and is_whole and is_noun and not _CALENDAR.fullmatch(text):
            yield Term(text, start, is_name=True)


def _english(sentence: str) -> Iterator[Term]:
    """A run of meaningful words after an article or a preposition, cut where a verb seems to begin."""
    for clause in re.finditer(r"[^\W\d_]+(?:[ ’'-][^\W\d_]+)*", sentence):
        opener = "" if clause.start() else "^"
        for is_small, group in groupby(WORD.finditer(clause[0]), lambda word: word[0].lower() in grammar.SMALL_WORDS):
            run = list(group)
            if is_small:
                opener = run[-1][0].lower()
                continue
            following = grammar.words_in(clause[0][run[-1].end() :])[:1]
            is_subject = bool(following) and following[0] in grammar.AUXILIARIES
            if opener == "^" and (verb := _first_verb([each[0] for each in run])):
                run, is_subject = run[:verb], True
            is_opened = opener in grammar.DETERMINERS | grammar.PREPOSITIONS - {"to"} or (opener == "^" and is_subject)
            words = [each[0] for each in run]
            if not is_subject and len(words) > 1 and _ends_in_verb(words, opener, following):
                words.pop()
            text = " ".join(words)
            if (
                is_opened
                and len(words) <= MAX_WORDS
                and _is_noun_phrase(text[0].lower() + text[1:] if opener == "^" else text)
            ):
                yield Term(text, clause.start() + run[0].start())


def _first_verb(words: list[str]) -> int:
    """Its place, or 0."""
    return next(
        (at for at, word in enumerate(words[:-1]) if at and word.endswith("s") and grammar.may_be_verb(word)), 0
    )


def _ends_in_verb(words: list[str], opener: str, following: list[str]) -> bool:
    last, next_word = words[-1], following[0] if following else ""
    if not last.endswith("s") or last.endswith("ss"):
        return last in grammar.IRREGULAR_PASTS or last.endswith(("ed", "ly")) or words[-2].endswith("s")
    if opener in ("a", "an", "each", "every") or next_word in grammar.DETERMINERS:
        return True
    is_closed = next_word in ("", "and", "or") or opener in grammar.PREPOSITIONS
    return next_word != "of" and (grammar.may_be_verb(last) or not is_closed)


def _is_noun_phrase(text: str) -> bool:
    is_other_part = re.search(r"(?:ed|ly|est|ous|ful|ible|\w{3}able|ive|ic|ing|al)$|['’]|^\w+ing |[^s]s |ly ", text)
    return (
        text.islower()
        and len(text) > 3
        and min(map(len, text.split())) > 2
        and not is_other_part
        and not grammar.IRREGULAR_PASTS & set(text.split())
    )


def _russian(sentence: str) -> Iterator[Term]:
    for pattern in (_RUSSIAN_PHRASE, _RUSSIAN_NOUN, _RUSSIAN_SUBJECT):
        for found in pattern.finditer(sentence):
            words = grammar.words_in(found[0])
            is_common = found[0][found.start() == 0 :].islower() and not grammar.SMALL_WORDS & set(words)
            if (
                is_common
                and not _RUSSIAN_ADJECTIVE_END.search(words[-1])
                and not re.search(r"[ео]ни[еяию]$", words[0] * (len(words) > 1))
            ):
                yield Term(found[0], found.start())
