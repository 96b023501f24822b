"""Answers that have the right words and may still be wrong. Rules raise the suspicion, and entailment settles it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.grading.screening import Asked
from domain.grading.words import GRAMMAR, share_in, terms, words
from domain.verifying.details import is_negated, turns_around
from domain.verifying.quantities import quantities

RULED_OUT, UNLIKELY, UNSUPPORTED, ENTAILED, CERTAIN = 0.005, 0.03, 0.1, 0.5, 0.9  # chances of entailment
MIN_LISTED = 4
MAX_EXTRA_WORDS = 3
SAME_WORDS = 0.65

_CLAUSE_BREAK = re.compile(r"[,;:()]|\s(?:but|while|whereas|unlike|so|because|and|но|а|и|поэтому)\s", re.IGNORECASE)
_DISOWNS = re.compile(r"\b(?:false|untrue|wrong|myth|not true|not the case|неверно|неправда|ложь|миф)\b", re.IGNORECASE)


class Stance(Enum):
    PLAIN = auto()
    SUSPECT = auto()
    CONTRADICTS = auto()
    LISTS = auto()


async def stance_of(
    meter: Meter, asked: Asked, criterion: str, closest: Sequence[str], support: float | None
) -> Stance:
    """`support` is the chance that the criterion follows from the `closest` sentences, if there is a model to say."""

    async def denial(sentence: str) -> float:
        """The encoder gives only the chance of entailment, so it is asked about the opposite."""
        pairs = [] if support is None else [(sentence, f"It is not true that {criterion}")]
        return sum(await encoders.entail(meter, pairs))

    if suspect := _suspect(asked, criterion, closest):
        # A longer answer may be setting the right thing against the wrong one.
        is_brief = len(asked.news(" ".join(closest))) <= len(asked.keys_of(criterion)) + MAX_EXTRA_WORDS
        is_denied = is_brief and (support or 0) < UNSUPPORTED
        is_denied = is_denied or await denial(suspect) >= (ENTAILED if is_brief else CERTAIN)
        return Stance.CONTRADICTS if is_denied else Stance.SUSPECT
    if support is not None and support < UNLIKELY and _swaps_a_word(asked, criterion, " ".join(closest)):
        return Stance.CONTRADICTS
    looks_right = share_in(terms(criterion), terms(closest[0])) >= SAME_WORDS
    if looks_right and (support or 0) < ENTAILED and await denial(closest[0]) >= CERTAIN:
        return Stance.CONTRADICTS
    return Stance.LISTS if _lists_keywords(criterion, closest[0]) else Stance.PLAIN


def _suspect(asked: Asked, criterion: str, sentences: Sequence[str]) -> str | None:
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


def _swaps_a_word(asked: Asked, criterion: str, passage: str) -> bool:
    """As "south" for "north", which embeddings take for a synonym."""
    wanted, given = asked.keys_of(criterion).keys(), asked.news(passage).keys()
    return len(wanted - given) == 1 == len(given - wanted)


def _lists_keywords(criterion: str, sentence: str) -> bool:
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
