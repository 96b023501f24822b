"""Drops the sentences that are off the subject or only reword the question, so that padding changes no grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.grading.meanings import Meanings, ramp
from domain.grading.screening import Asked
from domain.grading.words import share_in, terms

MAX_SENTENCES = 200
BY_TERMS = 0.4
MAX_VOCABULARY = 60
MAX_ECHOES_TRIED = 6
# In shared content, which for gibberish and small talk is near 0.
FAINT, OFF_SUBJECT, ON_SUBJECT, PLAINLY_ON_SUBJECT = 0.08, 0.16, 0.21, 0.33
LIKE_THE_QUESTION = 0.55
FOLLOWS_FROM_THE_QUESTION = 0.7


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

    def nearness(sentence: str) -> float:
        shared = max(meanings.shared(sentence, each) for each in (asked.gist, *criteria))
        return 1 if asked.is_expected(sentence) else shared + keyed[sentence] / 2

    near = {each: nearness(each) for each in keyed if each in chosen}
    # Everyday wording can hide a short answer's subject, so the doubtful are also compared by their terms alone.
    bare = {each: " ".join(terms(each).values()) or each for each in near if FAINT <= near[each] < PLAINLY_ON_SUBJECT}
    vocabulary = " ".join(list(asked.vocabulary.values())[:MAX_VOCABULARY])
    await meanings.learn([vocabulary, *bare.values()] if bare else [])
    for sentence, text in bare.items():
        near[sentence] += BY_TERMS * (meanings.shared(text, vocabulary) + keyed[sentence] / 2 - near[sentence])
    alike = [each for each in near if not keyed[each] and _is_like_the_question(meanings, asked, criteria, each)]
    tried = alike[:MAX_ECHOES_TRIED] if can_entail and not asked.holds_its_answer else []
    chances = await encoders.entail(meter, [(asked.gist, each) for each in tried])
    echoes = {each for each, chance in zip(tried, chances, strict=True) if chance >= FOLLOWS_FROM_THE_QUESTION}
    best = max((near[each] for each in near if each not in echoes), default=0)
    # A borderline sentence has the benefit of the doubt only if the answer has nothing better.
    floor = max(min(best, PLAINLY_ON_SUBJECT), OFF_SUBJECT)
    kept = [each for each in near if near[each] >= floor and each not in echoes]
    return Relevant(kept, ramp(best, OFF_SUBJECT, ON_SUBJECT), had_an_echo=bool(echoes))


def _is_like_the_question(meanings: Meanings, asked: Asked, criteria: Sequence[str], sentence: str) -> bool:
    floor = max(LIKE_THE_QUESTION, *(meanings.shared(sentence, each) for each in criteria))
    return meanings.shared(sentence, asked.gist) >= floor
