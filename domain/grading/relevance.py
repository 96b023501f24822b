"""Drops the sentences that are off the subject or only reword the question, so that padding changes no grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.grading.meanings import Meanings, ramp
from domain.grading.screening import Asked
from domain.grading.words import share_in, terms

MAX_SENTENCES = 200
OFF_SUBJECT, ON_SUBJECT = 0.16, 0.28  # shared content, which for gibberish and small talk is near 0
MAX_ECHOES_TRIED = 6
LIKE_THE_QUESTION = 0.55
FOLLOWS_FROM_THE_QUESTION = 0.75


@dataclass(frozen=True)
class Relevant:
    sentences: list[str]
    degree: float  # of the one most on the subject, from 0 to 1
    had_an_echo: bool = False


async def relevant_sentences(
    meter: Meter,
    meanings: Meanings,
    asked: Asked,
    criteria: Sequence[str],
    sentences: Sequence[str],
    *,
    can_entail: bool,
) -> Relevant:
    keyed = {each: share_in(asked.keys, terms(each)) for each in sentences}
    chosen = set(sorted(keyed, key=lambda each: -keyed[each])[:MAX_SENTENCES])
    await meanings.learn(each for each in keyed if each in chosen)

    def degree(sentence: str) -> float:
        shared = max(meanings.shared(sentence, each) for each in (asked.gist, *criteria))
        return 1 if asked.is_expected(sentence) else ramp(shared + keyed[sentence] / 2, OFF_SUBJECT, ON_SUBJECT)

    degrees = {each: found for each in keyed if each in chosen and (found := degree(each))}
    echoes = set[str]()
    if can_entail and not asked.holds_its_answer:
        alike = [each for each in degrees if not keyed[each] and _is_like_the_question(meanings, asked, criteria, each)]
        tried = alike[:MAX_ECHOES_TRIED]
        chances = await encoders.entail(meter, [(asked.gist, each) for each in tried])
        echoes = {each for each, chance in zip(tried, chances, strict=True) if chance >= FOLLOWS_FROM_THE_QUESTION}
    kept = [each for each in degrees if each not in echoes]
    return Relevant(kept, max((degrees[each] for each in kept), default=0), had_an_echo=bool(echoes))


def _is_like_the_question(meanings: Meanings, asked: Asked, criteria: Sequence[str], sentence: str) -> bool:
    floor = max(LIKE_THE_QUESTION, *(meanings.shared(sentence, each) for each in criteria))
    return meanings.shared(sentence, asked.gist) >= floor
