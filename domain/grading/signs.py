"""What the encoders and the words show of each criterion in an answer. Nothing here is fitted to grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.languages import language_of
from domain.grading import contradictions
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
ENTAILED = 0.5
LOOKS_RIGHT = 0.6  # the words and meaning, averaged, from which a want of entailment is worth a second look


@dataclass(frozen=True)
class Signs:
    evidence: str = ""  # the closest sentence
    words: float = 0  # the share of the criterion's own words that the answer has, or has a synonym of
    meaning: float = 0  # likeness, leaving out what both owe to the question
    support: float = 0  # the chance that the criterion follows from the answer
    is_suspect: bool = False
    is_contradicted: bool = False
    is_listed: bool = False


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
    can_entail = encoders.can_entail(meter.work.runtime, language_of(f"{asked.gist} {' '.join(texts)}"))
    meanings = await Meanings.of(meter, [asked.gist, *texts])
    relevant = await relevant_sentences(meter, meanings, asked, texts, screened.sentences, can_entail=can_entail)
    signs = [await _signs_of(meter, meanings, asked, text, relevant.sentences, can_entail) for text in texts]
    raised = {
        Flag.REPEATS_THE_QUESTION: relevant.had_an_echo,
        Flag.CONTRADICTS_THE_RUBRIC: any(each.is_contradicted for each in signs),
        Flag.LISTS_KEYWORDS: any(each.is_listed for each in signs),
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
        return Signs(closest[0], words=1, meaning=1, support=1)

    own, offered = terms(passage), list(asked.news(passage).values())[:MAX_WORDS]
    missing = [word for key, word in keys.items() if key not in own]
    await meanings.learn([passage, *missing, *(offered if missing else [])])
    near = sum(ramp(meanings.nearest(word, offered), UNRELATED_WORDS, SYNONYMS) for word in missing if word.isalpha())
    words = (len(keys) - len(missing) + near) / len(keys) if keys else 0
    likeness = max(meanings.alike(each, criterion, beyond=asked.gist) for each in (*closest, passage))
    meaning = ramp(likeness, UNRELATED_TEXTS, 1)

    suspect = contradictions.suspect(asked, criterion, closest)
    is_listed = contradictions.lists_keywords(criterion, closest[0])
    if not can_entail:
        return Signs(closest[0], words, meaning, words * meaning, bool(suspect), bool(suspect), is_listed)
    [support] = await encoders.entail(meter, [(f"{asked.gist} {passage}", criterion)])
    is_contradicted = bool(suspect) and support < ENTAILED / 5
    if not is_contradicted and (suspect or (support < ENTAILED and fmean((words, meaning)) >= LOOKS_RIGHT)):
        # The encoder gives only the chance of entailment, so it is asked about the opposite.
        [denial] = await encoders.entail(meter, [(suspect or closest[0], f"It is not true that {criterion}")])
        is_contradicted = denial >= ENTAILED
    return Signs(closest[0], words, meaning, support, bool(suspect), is_contradicted, is_listed)


def _closest(meanings: Meanings, criterion: str, keys: dict[str, str], sentences: Sequence[str]) -> list[str]:
    ranked = sorted(sentences, key=lambda each: -meanings.shared(each, criterion) - share_in(keys, terms(each)) / 2)
    closest = ranked[:MAX_READ]
    while len(closest) > 1 and sum(map(len, closest)) > MAX_PASSAGE:
        closest.pop()
    return closest
