"""Turns signs into a grade and a confidence, by the few numbers that `python -m bench.grading --fit` prints.

They were fitted to the grades published by Mohler, Bunescu and Mihalcea (2011), as read by the models named here.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.grading.signs import ENTAILED, Reading, Signs
from domain.grading.verdicts import TOUCHED, Finding, Flag, Verdict, weighted_share
from domain.items.kinds import Criterion

FITTED_FOR = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
)

SURE = 0.85
DOUBTFUL = 0.8  # the most confidence that a grade gets when there is a reason for a person to look
MOST_IF_CONTRADICTED, MOST_IF_LISTED = 0.3, 0.6
BY_ENCODERS = "encoders"


@dataclass(frozen=True)
class Weights:
    share: tuple[float, ...]  # of attempt, words, meaning and support
    confidence: tuple[float, ...]  # in log-odds: a constant, then of share, words and support


FITTED = Weights(share=(0.213, 0.768, 0.289, 0.16), confidence=(-1.557, 2.505, 1.424, 0.43))


def share_features(reading: Reading, signs: Signs) -> tuple[float, ...]:
    """People give something for an attempt on the subject. It is given once, and not again for each criterion."""
    found = 1 / len(reading.signs), math.sqrt(signs.words), signs.meaning, signs.support
    return tuple(reading.relevant.degree * each for each in found)


def ceiling(signs: Signs) -> float:
    return MOST_IF_CONTRADICTED if signs.is_contradicted else MOST_IF_LISTED if signs.is_listed else 1


def confidence_features(reading: Reading, share: float) -> tuple[float, ...]:
    return 1, share, fmean(each.words for each in reading.signs), fmean(each.support for each in reading.signs)


def verdict_of(criteria: Sequence[Criterion], reading: Reading, weights: Weights = FITTED) -> Verdict:
    findings = []
    for criterion, signs in zip(criteria, reading.signs, strict=True):
        earned = round(min(max(_dot(weights.share, share_features(reading, signs)), 0), ceiling(signs)), 3)
        evidence = signs.evidence if earned >= TOUCHED or signs.is_contradicted else ""
        findings.append(Finding(criterion_id=criterion.id, share=earned, evidence=evidence))
    share = weighted_share(criteria, findings)
    confidence = 1 / (1 + math.exp(-_dot(weights.confidence, confidence_features(reading, share))))
    # Likeness cannot tell a statement from its opposite, so a grade stands only on entailment.
    is_entailed = reading.could_entail and all(each.support >= ENTAILED for each in reading.signs)
    if calls_for_a_person(reading) or not is_entailed:
        confidence = min(confidence, DOUBTFUL)
    return Verdict(share=share, confidence=confidence, findings=findings, model=BY_ENCODERS, flags=reading.flags)


def calls_for_a_person(reading: Reading) -> bool:
    """An order counts, since a sentence mistaken for one has cost the student its credit."""
    return bool(set(reading.flags) - {Flag.REPEATS_THE_QUESTION}) or any(each.is_suspect for each in reading.signs)


def _dot(weights: Sequence[float], features: Sequence[float]) -> float:
    return sum(weight * feature for weight, feature in zip(weights, features, strict=True))
