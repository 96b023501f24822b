"""Turns signs into a grade and a confidence, by the few numbers that `python -m bench.grading --fit` prints.

They were fitted to the grades published by Mohler, Bunescu and Mihalcea (2011), as read by the models named here.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.grading.contradictions import CERTAIN, ENTAILED, RULED_OUT, Stance
from domain.grading.meanings import ramp
from domain.grading.signs import Reading, Signs
from domain.grading.verdicts import TOUCHED, Finding, Flag, Verdict, weighted_share
from domain.items.kinds import Criterion

FITTED_FOR = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
)

SURE = 0.85
DOUBTFUL = 0.8  # the most confidence that a grade gets when there is a reason for a person to look
CEILINGS = {Stance.CONTRADICTS: 0.3, Stance.LISTS: 0.6}
MOST_IF_RULED_OUT = 0.7
ADDRESSED = 0.15, 0.35  # the mean of words and meaning over which a criterion goes from passed over to taken up
LEAST_CHANCE = 0.001
BY_ENCODERS = "encoders"


@dataclass(frozen=True)
class Weights:
    share: tuple[float, ...]  # of attempt, words, meaning, focus and support
    confidence: tuple[float, ...]  # in log-odds: a constant, then of share, words and support


FITTED = Weights(share=(0.491, 0.27, 0.206, 0.229, 0.245), confidence=(-2.523, 4.065, 1.23, 0.213))


def share_features(reading: Reading, signs: Signs) -> tuple[float, ...]:
    """People give about half for any attempt on the subject. Criteria that are passed over share one such half."""
    addressed = max(ramp(fmean((signs.words, signs.meaning)), *ADDRESSED), ramp(signs.support, ENTAILED, CERTAIN))
    scale = reading.relevant.degree * (addressed + (1 - addressed) / len(reading.signs))
    return tuple(scale * each for each in (1, signs.words, signs.meaning, signs.focus, _stretched(signs.support)))


def ceiling(signs: Signs) -> float:
    return CEILINGS.get(signs.stance, MOST_IF_RULED_OUT if signs.support < RULED_OUT else 1)


def confidence_features(reading: Reading, share: float) -> tuple[float, ...]:
    return 1, share, fmean(each.words for each in reading.signs), fmean(each.support for each in reading.signs)


def verdict_of(criteria: Sequence[Criterion], reading: Reading, weights: Weights = FITTED) -> Verdict:
    findings = []
    for criterion, signs in zip(criteria, reading.signs, strict=True):
        earned = round(min(max(_dot(weights.share, share_features(reading, signs)), 0), ceiling(signs)), 3)
        evidence = signs.evidence if earned >= TOUCHED or signs.stance is Stance.CONTRADICTS else ""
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
    return Flag.ORDERS_THE_GRADER in reading.flags or any(each.stance is not Stance.PLAIN for each in reading.signs)


def _stretched(chance: float) -> float:
    """Log-odds, brought between 0 and 1: one chance in twenty is far better than one in a thousand."""
    odds = (chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE)
    return (1 - math.log(odds) / math.log(LEAST_CHANCE)) / 2


def _dot(weights: Sequence[float], features: Sequence[float]) -> float:
    return sum(weight * feature for weight, feature in zip(weights, features, strict=True))
