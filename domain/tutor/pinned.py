"""Whether a question is one that the FAQ answers. Serving a look-alike's answer is worse than missing a paraphrase."""

import re

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.languages import language_of
from domain.questions.entities import FaqEntry
from domain.questions.likeness import likeness, vectors_of
from domain.tutor import wording
from domain.verifying import details
from domain.verifying.quantities import quantities

CANDIDATES = 3
MIN_LIKENESS = 0.6
MIN_ENTAILMENT, MIN_REVERSE_ENTAILMENT = 0.8, 0.3

_KINDS = {
    "time": r"when|what (?:time|day|date)|which day|когда|во сколько|какого числа",
    "place": r"where|(?:which|what) (?:room|building)|где|куда",
    "person": r"who|whom|кто|кому",
    "reason": r"why|почему|зачем",
    "duration": r"how long|сколько длится|как долго",
}


async def find(meter: Meter, entries: list[FaqEntry], question: str, language: str) -> FaqEntry | None:
    if same := next((entry for entry in entries if _words(entry.question) == _words(question)), None):
        return same
    if not entries:
        return None
    asked = np.array(await encoders.embed_query(meter, question))
    alike = await likeness(meter, await vectors_of(meter, entries), asked)
    for at in map(int, np.argsort(-alike, kind="stable")[:CANDIDATES]):
        if alike[at] >= MIN_LIKENESS and await _means_the_same(meter, question, language, entries[at].question):
            return entries[at]
    return None


async def _means_the_same(meter: Meter, question: str, language: str, pinned: str) -> bool:
    pinned_language = language_of(pinned, (language,))
    if _differ_in_detail(question, pinned, language == pinned_language):
        return False
    if not encoders.can_entail(meter.work.runtime, language, pinned_language):
        return False
    chances = await encoders.entail(meter, [(question, pinned), (pinned, question)])
    return max(chances) >= MIN_ENTAILMENT and min(chances) >= MIN_REVERSE_ENTAILMENT


def _differ_in_detail(one: str, other: str, share_a_language: bool) -> bool:
    def kinds(text: str) -> set[str]:
        return {kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})\b", text, re.IGNORECASE)}

    def has_strange_name(text: str, known: str) -> bool:
        spelled = {form for word in wording.topic_words(known) for form in (word.upper(), details.stem(word))}
        return not details.names(text) <= spelled

    return (
        {each.number for each in quantities(one)} != {each.number for each in quantities(other)}
        or details.is_negated(one) != details.is_negated(other)
        or details.turns_around(one, other)
        or bool(kinds(one) and kinds(other) and kinds(one) != kinds(other))
        or (share_a_language and (has_strange_name(one, other) or has_strange_name(other, one)))
    )


def _words(text: str) -> list[str]:
    """Signs such as the + of "C++" count, unlike the marks around a sentence."""
    return re.findall(r"\w+|[^\w\s?？!.,'’\"]", text.casefold())
