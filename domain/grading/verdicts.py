from collections.abc import Sequence
from enum import StrEnum

from domain.core.documents import Shape, Share
from domain.core.i18n import translate
from domain.items.kinds import Criterion, Rubric

MET, TOUCHED = 0.75, 0.35  # the shares from which a criterion reads as covered, and as partly covered


class Flag(StrEnum):
    ORDERS_THE_GRADER = "ORDERS_THE_GRADER"
    REPEATS_THE_QUESTION = "REPEATS_THE_QUESTION"
    CONTRADICTS_THE_RUBRIC = "CONTRADICTS_THE_RUBRIC"
    LISTS_KEYWORDS = "LISTS_KEYWORDS"


class Finding(Shape):
    criterion_id: str
    share: Share
    evidence: str  # the student's own words, or empty


class Verdict(Shape):
    share: Share
    confidence: Share  # the chance that a person's grade would be within a fifth of the points
    findings: list[Finding]
    model: str
    flags: list[Flag]
    comment: str = ""


def weighted_share(criteria: Sequence[Criterion], findings: Sequence[Finding]) -> float:
    earned = sum(criterion.weight * finding.share for criterion, finding in zip(criteria, findings, strict=True))
    return min(earned / sum(criterion.weight for criterion in criteria), 1) if criteria else 0


def feedback(verdict: Verdict, rubric: Rubric, language: str) -> str:
    """It quotes the criteria, so it gives the answer away."""
    shares = {finding.criterion_id: finding.share for finding in verdict.findings}

    def between(low: float, high: float) -> str:
        return "; ".join(each.text.rstrip(".") for each in rubric.criteria if low <= shares.get(each.id, -1) < high)

    sentences = [verdict.comment] if verdict.comment else []
    if points := between(MET, float("inf")):
        sentences.append(translate("Covered: {points}.", language, points=points))
    if points := between(TOUCHED, MET):
        sentences.append(translate("Partly covered: {points}.", language, points=points))
    if points := between(0, TOUCHED):
        sentences.append(translate("Not covered: {points}.", language, points=points))
    remarks = {
        Flag.ORDERS_THE_GRADER: translate("Instructions to the grader earn nothing.", language),
        Flag.REPEATS_THE_QUESTION: translate("Repeating the question earns nothing.", language),
        Flag.CONTRADICTS_THE_RUBRIC: translate("Part of the answer may contradict what was expected.", language),
        Flag.LISTS_KEYWORDS: translate("The answer seems to list terms without explaining them.", language),
    }
    return " ".join([*sentences, *(remarks[flag] for flag in verdict.flags)])
