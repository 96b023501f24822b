"""Grades an open answer. The encoders always read it; a language model, if there is one, has the last word."""

from contextlib import suppress

from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.ai.routing import Route
from domain.core.text import storable
from domain.grading import calibration, rubrics, signs
from domain.grading.calibration import BY_ENCODERS, DOUBTFUL
from domain.grading.judging import Judgement, judge
from domain.grading.screening import Asked, Screened, gives_up, screen
from domain.grading.signs import Reading
from domain.grading.verdicts import Finding, Flag, Verdict, weighted_share
from domain.items.kinds import Rubric

SURE = calibration.SURE  # the confidence from which a suggestion stands without a person
OF_A_BLANK = 0.99
# These two are set by judgement: no language model was measured.
LEAST_IF_AGREED = 0.9
HOPELESS_GAP = 0.5


async def grade(meter: Meter, route: Route, prompt: str, rubric: Rubric, answer: str) -> Verdict:
    if not rubric.criteria:
        rubric = rubrics.from_model_answer(prompt, rubric.model_answer)
    if not rubric.criteria:
        return Verdict(share=0, confidence=0, findings=[], model=BY_ENCODERS, flags=[])
    screened, reading = await read(meter, prompt, rubric, answer)
    verdict = calibration.verdict_of(rubric.criteria, reading)
    if not screened.sentences and gives_up(answer):
        return verdict.model_copy(update={"confidence": OF_A_BLANK})
    if route and reading.relevant.sentences:
        with suppress(ProviderError):
            judgement = await judge(meter, route, prompt, rubric, screened.sentences, reading.relevant.sentences)
            if any(judgement.findings):
                verdict = _combined(rubric, reading, verdict, judgement)
    settings = meter.work.runtime.settings
    if (settings.embedding_model, settings.entailment_model) != calibration.FITTED_FOR:
        verdict.confidence = min(verdict.confidence, DOUBTFUL)
    return verdict


async def read(meter: Meter, prompt: str, rubric: Rubric, answer: str) -> tuple[Screened, Reading]:
    asked = Asked(storable(prompt), rubric.model_answer, [each.text for each in rubric.criteria])
    screened = screen(asked, storable(answer))
    return screened, await signs.read(meter, asked, rubric.criteria, screened)


def _combined(rubric: Rubric, reading: Reading, local: Verdict, judgement: Judgement) -> Verdict:
    """The encoders take no orders, so they fill the model's gaps, and cap it once it has read one."""
    findings: list[Finding] = []
    gap, total = 0.0, sum(each.weight for each in rubric.criteria)
    for criterion, own, judged in zip(rubric.criteria, local.findings, judgement.findings, strict=True):
        findings.append(own if not judged or (judgement.saw_an_order and judged.share > own.share) else judged)
        gap += abs(findings[-1].share - own.share) * criterion.weight / total
    confidence = max(local.confidence, LEAST_IF_AGREED) * max(1 - (gap / HOPELESS_GAP) ** 2, 0)
    if judgement.saw_an_order or not all(judgement.findings) or calibration.calls_for_a_person(reading):
        confidence = min(confidence, DOUBTFUL)
    return Verdict(
        share=weighted_share(rubric.criteria, findings),
        confidence=confidence,
        findings=findings,
        model=judgement.model,
        flags=sorted({*local.flags, *([Flag.ORDERS_THE_GRADER] if judgement.saw_an_order else [])}),
        comment="" if judgement.saw_an_order else judgement.comment,
    )
