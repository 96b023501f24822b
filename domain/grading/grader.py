from domain.ai.metering import Meter
from domain.ai.routing import Route
from domain.grading.screening import Asked, screen
from domain.grading.verdicts import Finding, Verdict, weighted_share
from domain.grading.words import share_in, terms
from domain.items.kinds import Rubric

SURE = 0.85


async def grade(meter: Meter, route: Route, prompt: str, rubric: Rubric, answer: str) -> Verdict:
    screened = screen(Asked(prompt, rubric.model_answer), answer)
    said = terms(" ".join(screened.sentences))
    findings = [Finding(criterion_id=c.id, share=share_in(terms(c.text), said), evidence="") for c in rubric.criteria]
    share = weighted_share(rubric.criteria, findings)
    return Verdict(share=share, confidence=share, findings=findings, model="encoders", flags=screened.flags)
