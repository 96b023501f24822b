"""Answers that have the right words and may still be wrong. Rules raise the suspicion, and entailment settles it."""

import re
from collections.abc import Sequence

from domain.grading.screening import Asked
from domain.grading.words import GRAMMAR, share_in, terms, words
from domain.verifying.details import is_negated, turns_around
from domain.verifying.quantities import quantities

MIN_LISTED = 4

_CLAUSE_BREAK = re.compile(r"[,;:()]|\s(?:but|while|whereas|unlike|so|because|and|но|а|и|поэтому)\s", re.IGNORECASE)
_DISOWNS = re.compile(r"\b(?:false|untrue|wrong|myth|not true|not the case|неверно|неправда|ложь|миф)\b", re.IGNORECASE)


def suspect(asked: Asked, criterion: str, sentences: Sequence[str]) -> str | None:
    """A sentence that seems to deny the criterion, reverse it, change its number or pick the other choice."""
    keys = asked.keys_of(criterion)
    for sentence in sentences:
        if share_in(terms(criterion), terms(sentence)) >= 0.5 and turns_around(sentence, criterion):
            return sentence
        if _denies(sentence, keys) and not (is_negated(criterion) or _DISOWNS.search(criterion)):
            return sentence
    passage = " ".join(sentences)
    wanted, given = (_numbers(text) - _numbers(asked.prompt) for text in (criterion, passage))
    picks = {asked.pick(criterion), asked.pick(passage)}
    return passage if (wanted and given and not wanted & given) or (len(picks) == 2 and None not in picks) else None


def lists_keywords(criterion: str, sentence: str) -> bool:
    """The terms of a statement, out of order and with nothing to join them."""
    own, wanted = list(terms(sentence)), list(terms(criterion))
    shared = [term for term in own if term in wanted]
    is_bare = not GRAMMAR.intersection(words(sentence)) and len(shared) >= MIN_LISTED
    is_statement = bool((GRAMMAR - {"and", "or", "и", "или"}).intersection(words(criterion))) and "," not in criterion
    return is_bare and is_statement and (shared != sorted(shared, key=wanted.index) or sentence.count(",") >= 3)


def _denies(sentence: str, keys: dict[str, str]) -> bool:
    clauses = [sentence] if _DISOWNS.search(sentence) else filter(is_negated, _CLAUSE_BREAK.split(sentence))
    return any(share_in(keys, terms(clause)) >= 0.5 for clause in clauses)


def _numbers(text: str) -> set[str]:
    return {each.number for each in quantities(text)}
