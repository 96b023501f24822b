"""The two sides of a card, from a question or from a section's own sentences."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.generation import cues
from domain.generation.questions import (
    candidates,
    from_definitions,
    from_sentences,
    from_structures,
    grammar,
    standalone,
)
from domain.generation.questions.candidates import GAP, Candidate
from domain.generation.questions.studies import Study
from domain.items import kinds, scoring
from domain.study.notes.drafts import wording

LONGEST = 2000
MOST_LISTED = 7
LAST_RESORT = -2.0  # a merit, below any that a rule gives


class Face(NamedTuple):
    front: str
    back: str
    quotes: Sequence[Quote]
    merit: float


def gives_away(front: str, back: str) -> bool:
    asked, answer = (" ".join(re.findall(r"\w+", each.lower())) for each in (front, back))
    return not answer or f" {answer} " in f" {asked} "


def of_question(question: kinds.Question, language: str) -> tuple[str, str] | None:
    """None for one that can't be asked without its picture."""
    front, key = kinds.BLANK.sub(GAP, question.prompt), scoring.key_of(question)
    named = {each.id: each.text for each in kinds.choices_of(question)}
    if question.pictures or isinstance(question, kinds.Hotspot | kinds.DragLabel):
        return None
    match question:
        case kinds.TrueFalse():
            return front, translate("True", language) if question.is_true else translate("False", language)
        case kinds.Ordering():
            return _with_list(front, sorted(named.values())), _numbered([named[each] for each in key.option_ids])
        case kinds.Matching():
            pairs = (f"{named[slot]} → {named[target]}" for slot, target in key.pairs.items())
            return _with_list(front, [each.text for each in question.slots]), "\n".join(pairs)
        case kinds.SingleChoice() | kinds.MultipleChoice():
            choices = [] if GAP in front else sorted(named.values())
            return _with_list(front, choices), "\n".join(named[each] for each in key.option_ids)
        case kinds.Numeric():
            return front, f"{key.text} {question.unit}".strip()
    return front, key.text or ", ".join(named.get(each, each) for each in key.pairs.values())


def faces_in(study: Study) -> Iterator[Face]:
    for each in study.definitions:
        asked = translate("What is meant by “{term}”?", study.wording, term=each.term)
        if len(grammar.roots(each.meaning)) >= 2:
            yield Face(candidates.prompt(study, asked), grammar.capitalised(each.meaning), [each.quote], 0.9)
    for rules in (from_structures, from_definitions, from_sentences):
        with suppress(ValidationError):  # a text too long for its field
            yield from filter(None, (_of_candidate(study, each) for each in rules.questions_in(study)))
    yield from _plain_gaps(study)


def _of_candidate(study: Study, candidate: Candidate) -> Face | None:
    question, front = candidate.question, kinds.BLANK.sub(GAP, candidate.question.prompt)
    if isinstance(question, kinds.Ordering) and len(question.steps) <= MOST_LISTED:
        asked = translate("What are the {count} steps, in order?", study.wording, count=len(question.steps))
        back = _numbered([each.text for each in question.steps])
        return Face(candidates.prompt(study, asked), back, candidate.quotes, candidate.merit)
    if isinstance(question, kinds.Essay) and question.rubric and not candidate.answer:
        return Face(front, question.rubric.model_answer, candidate.quotes, candidate.merit)
    if GAP in front and candidate.answer:
        lines = front.splitlines()
        return Face("\n".join([*lines[:-2], lines[-1]]), candidate.answer, candidate.quotes, candidate.merit)
    return None


def _plain_gaps(study: Study) -> Iterator[Face]:
    """For prose in which the rules find little, as in a language that they don't know: a number, or a long word."""
    for quote in study.sentences:
        text = wording(quote)
        words = re.findall(r"(?<![\w.,-])(?:\d+(?:[.,]\d+)?|[^\W\d_]{6,})(?![\w-])", text)
        once = [each for each in words if not gives_away(text.replace(each, GAP, 1), each)]
        if (
            once
            and not text[0].islower()
            and 7 <= cues.count_words(text) <= 40
            and standalone.is_plain(text)
            and not standalone.opens_loosely(text)
        ):
            word = max(once, key=lambda e: (e[0].isdigit(), min(study.section.text.count(e), 3), len(e)))
            gapped = re.sub(rf"(?<![\w.,-]){re.escape(word)}(?![\w-])", GAP, text, count=1)
            yield Face(candidates.prompt(study, gapped, hiding=word), word, [quote], LAST_RESORT)


def _with_list(front: str, items: Sequence[str]) -> str:
    return "\n".join([front, *(f"• {each}" for each in items)])


def _numbered(items: Sequence[str]) -> str:
    return "\n".join(f"{at}. {each}" for at, each in enumerate(items, 1))
