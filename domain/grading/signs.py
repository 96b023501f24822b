"""What the encoders and the words show of each criterion in an answer. Nothing here is fitted to grades."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.grading import contradictions
from domain.grading.contradictions import Stance
from domain.grading.meanings import Meanings, ramp
from domain.grading.relevance import Relevant, relevant_sentences
from domain.grading.screening import Asked, Screened
from domain.grading.verdicts import Flag
from domain.grading.words import share_in, terms
from domain.items.kinds import Criterion

MAX_READ = 3  # sentences for each criterion, which with the next three bounds the work on an essay
MAX_PASSAGE = 700
MAX_CRITERION = 500
MAX_WORDS = 40
UNRELATED_WORDS, SYNONYMS = 0.2, 0.8  # cosines
UNRELATED_TEXTS = 0.1


@dataclass(frozen=True)
class Signs:
    evidence: str = ""  # the closest sentence
    words: float = 0  # the share of the criterion's own words that the answer has, or has a synonym of
    meaning: float = 0  # likeness, leaving out what both owe to the question
    focus: float = 0  # the share of that sentence's own words that the criterion has
    support: float = 0  # the chance that the criterion follows from the answer
    stance: Stance = Stance.PLAIN


@dataclass(frozen=True)
class Reading:
    signs: list[Signs]  # by criterion
    relevant: Relevant
    flags: list[Flag]
    could_entail: bool


async def read(meter: Meter, asked: Asked, criteria: Sequence[Criterion], screened: Screened) -> Reading:
    if not screened.sentences:
        return Reading([Signs() for _ in criteria], Relevant([], 0), screened.flags, could_entail=True)
    texts = [each.text[:MAX_CRITERION] for each in criteria]
    can_entail = encoders.can_entail(meter.work.runtime, asked.language)
    meanings = await Meanings.of(meter, [asked.gist, *texts])
    relevant = await relevant_sentences(meter, meanings, asked, texts, screened.sentences, can_entail=can_entail)
    signs = [await _signs_of(meter, meanings, asked, text, relevant.sentences, can_entail) for text in texts]
    raised = {
        Flag.REPEATS_THE_QUESTION: relevant.had_an_echo,
        Flag.CONTRADICTS_THE_RUBRIC: any(each.stance is Stance.CONTRADICTS for each in signs),
        Flag.LISTS_KEYWORDS: any(each.stance is Stance.LISTS for each in signs),
    }
    return Reading(signs, relevant, sorted({*screened.flags, *filter(raised.get, raised)}), can_entail)


async def _signs_of(
    meter: Meter, meanings: Meanings, asked: Asked, criterion: str, sentences: Sequence[str], can_entail: bool
) -> Signs:
    if not sentences:
        return Signs()
    keys = dict(list(asked.keys_of(criterion).items())[:MAX_WORDS])
    closest = _closest(meanings, criterion, keys, sentences)
    passage = " ".join(each for each in sentences if each in closest)
    if asked.is_expected(passage):
        return Signs(closest[0], words=1, meaning=1, focus=1, support=1)

    own, offered = terms(passage), list(asked.news(passage).values())[:MAX_WORDS]
    missing = [word for key, word in keys.items() if key not in own]
    await meanings.learn([passage, *missing, *(offered if missing else [])])
    near = sum(ramp(meanings.nearest(word, offered), UNRELATED_WORDS, SYNONYMS) for word in missing if word.isalpha())
    words = (len(keys) - len(missing) + near) / len(keys) if keys else 0
    likeness = max(meanings.alike(each, criterion, beyond=asked.gist) for each in (*closest, passage))
    meaning = ramp(likeness, UNRELATED_TEXTS, 1)

    focus = share_in(asked.keys_of(closest[0]), keys)
    support = (await encoders.entail(meter, [(f"{asked.gist} {passage}", criterion)]))[0] if can_entail else None
    stance = await contradictions.stance_of(meter, asked, criterion, closest, support)
    return Signs(closest[0], words, meaning, focus, words * meaning if support is None else support, stance)


def _closest(meanings: Meanings, criterion: str, keys: dict[str, str], sentences: Sequence[str]) -> list[str]:
    ranked = sorted(sentences, key=lambda each: -meanings.shared(each, criterion) - share_in(keys, terms(each)) / 2)
    closest = ranked[:MAX_READ]
    while len(closest) > 1 and sum(map(len, closest)) > MAX_PASSAGE:
        closest.pop()
    return closest
