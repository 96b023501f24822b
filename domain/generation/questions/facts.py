"""The sentences of a section that can be asked about alone, and the terms that it defines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.citations.citing import Quote
from domain.generation.pieces import Piece, Role
from domain.generation.questions import grammar, standalone
from domain.search.sentences import split_sentences
from domain.verifying.orders import orders_a_model

MAX_TERM_WORDS = 4
MEANING_WORDS = range(3, 41)

_TERM = r"(?P<term>[^\W\d_][\w’'/+ -]{1,50}?)(?: \([^()]{1,80}\))?"
_LABELLED = re.compile(rf"{_TERM}(?::| [—–-]) (?:это )?(?P<meaning>\S.+)")
_DEFINING = [
    re.compile(pattern)
    for pattern in (
        rf"(?:The term |An? |The )?[“\"]?{_TERM}[”\"]? (?:means(?! that)|refers to|(?:is"
        rf"|are) defined as) (?P<meaning>.+)",
        rf"(?:An? |The )?{_TERM} (?:is|are) (?P<meaning>(?:an?|the) (?:[\w-]+ ){{1,4}}(?:that|which|who|where|whose"
        r"|(?:by|in|at|through) which|used|made|designed|consisting|composed|responsible) .+)",
        rf"(?:An? |The )?{_TERM} is (?P<meaning>(?:an?|the) (?:\w+ )?(?:process|study|measure"
        rf"|amount|rate|attempt|ability|type"
        r"|kind|form|branch|unit|set|group|ratio|method|act|practice|state|number|sum|collection) (?:of|to|for) .+)",
        rf"(?P<meaning>[^,;]+?) (?:is|are) (?:called|known as|termed) (?:an? |the )?[“\"]?{_TERM}[”\"]?\.?",
        rf"{_TERM} are (?P<meaning>(?:[\w-]+ ){{0,2}}[a-z]+s (?:that|which|who) .+)",
        rf"{_TERM} [—–-] это (?P<meaning>.+)",
        rf"(?=[А-ЯЁ]){_TERM} [—–] (?P<meaning>[а-яё][^—–]+)",
    )
]
_NO_TERM = re.compile(
    r"(?:notes?|examples?|tips?|warning|caution|important|remember|source|answer|question|hint|step|figure|table|goal"
    r"|result|problem|solution|reason|summary|definition|exercise|author|date|contact|purpose|aim|idea|point"
    r"|примечание|пример|внимание|важно|совет|источник|ответ|вопрос|шаг|цель|задача|решение|итог|причина)\b",
    re.IGNORECASE,
)
_TURNS_THE_LIST = re.compile(
    r"\b(?:not|never|avoid|mistakes?|wrong|if|when|не|нельзя|запрещ\w+|ошибк\w+|если)\b|n['’]t", re.I
)


@dataclass(frozen=True)
class Fact:
    text: str
    quote: Quote
    opens_paragraph: bool
    lead_in: Quote | None = None  # of the list whose item it is

    @property
    def quotes(self) -> list[Quote]:
        return [self.lead_in, self.quote] if self.lead_in else [self.quote]


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    quote: Quote
    is_labelled: bool = False  # as in a glossary, where the text may describe rather than define


def sentences_of(edition_id: UUID, piece: Piece, language: str | None) -> list[Quote]:
    spans = split_sentences(piece.text.replace("\n", " "), language)
    return [Quote(edition_id, piece.start + start, piece.text[start:end]) for start, end in spans]


def facts_in(edition_id: UUID, pieces: Sequence[Piece], language: str | None) -> Iterator[Fact]:
    lead_in = ""
    for piece in pieces:
        is_led = piece.role is Role.ITEM and bool(lead_in)
        if piece.role is not Role.ITEM or piece.text.endswith(":"):
            lead_in = piece.text[-200:] if piece.text.endswith(":") else ""
        if piece.role not in (Role.PROSE, Role.ITEM) or orders_a_model(piece.text):
            continue
        for at, quote in enumerate(sentences_of(edition_id, piece, language)):
            text = standalone.without_aside(standalone.tidied(quote.text))
            if is_led and (_TURNS_THE_LIST.search(lead_in) or not grammar.is_command(text)):
                continue  # it is true only as part of its list
            is_whole = text.endswith((".", "!", '."', ".”")) or (piece.role is Role.ITEM and _is_clause(text))
            if is_whole and not (_LABELLED.match(text) and piece.role is Role.ITEM) and standalone.stands_alone(text):
                yield Fact(text if text[-1] in '.!"”' else f"{text}.", quote, at == 0)


def definitions_in(
    edition_id: UUID, pieces: Sequence[Piece], facts: Sequence[Fact], language: str | None
) -> list[Definition]:
    openings = (sentences_of(edition_id, p, language)[0] for p in pieces if p.role in (Role.ITEM, Role.PROSE))
    labelled = [each for quote in openings if (each := _read(_LABELLED, standalone.tidied(quote.text), quote))]
    stated = [each for fact in facts for pattern in _DEFINING if (each := _read(pattern, fact.text, fact.quote))]
    # One line with a colon is more often a remark than the entry of a glossary.
    found = [*stated, *(labelled if len(labelled) > 1 else ())]
    return list({each.quote: each for each in reversed(found)}.values())[::-1]


def _read(pattern: re.Pattern[str], text: str, quote: Quote) -> Definition | None:
    if not (found := pattern.fullmatch(text)):
        return None
    term, meaning = found["term"].strip(), found["meaning"].rstrip(".;, ")
    words = grammar.words_in(term)
    is_term = len(term.split()) <= MAX_TERM_WORDS and not grammar.SMALL_WORDS & set(words) - {"of", "and"}
    is_meaning = len(meaning.split()) in MEANING_WORDS and standalone.is_plain(meaning) and meaning[-1] not in ":?"
    if not is_term or not is_meaning or _NO_TERM.match(term) or re.search(r"['’]s\b", term):
        return None
    return Definition(grammar.capitalised(term), grammar.capitalised(meaning), quote, pattern is _LABELLED)


def _is_clause(text: str) -> bool:
    """A bullet without a full stop, which has a verb and its subject all the same."""
    has_verb = bool(grammar.AUXILIARIES & set(grammar.words_in(text)[1:5])) or grammar.is_command(text)
    return has_verb and text[-1].isalnum() and not text.endswith((" and", " or", " и"))
