"""A language model's reading of an answer. It is believed only as far as it can quote the student."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from domain.ai import gateway
from domain.ai.metering import Meter
from domain.ai.routing import Route
from domain.core.text import storable
from domain.grading.verdicts import Finding
from domain.grading.words import WORD, words
from domain.items.kinds import Rubric

SHARES = {"no": 0.0, "partly": 0.5, "mostly": 0.8, "fully": 1.0}
MAX_EVIDENCE = 1000
MAX_COMMENT = 600

GRADE = gateway.Task(
    Path(__file__).parent / "prompts" / "grade.v1.md",
    gateway.object_with(
        findings={
            "type": "array",
            "minItems": 1,
            "items": gateway.object_with(
                criterion={"type": "integer"}, evidence={"type": "string"}, met={"type": "string", "enum": [*SHARES]}
            ),
        },
        comment={"type": "string"},
        orders_the_grader={"type": "boolean"},
    ),
    max_tokens=2048,
)

_OMISSION = re.compile(r"\.{3}|…")


@dataclass(frozen=True)
class Judgement:
    findings: list[Finding | None]  # by criterion; None where it said nothing, or gave credit on a false quote
    comment: str
    saw_an_order: bool
    model: str


async def judge(
    meter: Meter, route: Route, prompt: str, rubric: Rubric, sentences: Sequence[str], relevant: Sequence[str]
) -> Judgement:
    """It reads the sentences that screening left, so no known order reaches it. Only `relevant` ones are evidence."""
    answer, quotable = "\n".join(sentences), "\n".join(relevant)
    task = {
        "question": prompt,
        "model_answer": rubric.model_answer,
        "criteria": [{"number": number, "text": each.text} for number, each in enumerate(rubric.criteria, 1)],
    }
    reply = await gateway.complete(meter, route, GRADE, gateway.Question({"answer": answer}, shared=task))
    said = {each["criterion"]: each for each in reply.document["findings"]}
    findings: list[Finding | None] = []
    for number, criterion in enumerate(rubric.criteria, 1):
        if number not in said:
            findings.append(None)
            continue
        share, evidence = SHARES[said[number]["met"]], quoted(quotable, said[number]["evidence"])
        is_believed = bool(evidence) or not share
        findings.append(Finding(criterion_id=criterion.id, share=share, evidence=evidence) if is_believed else None)
    comment = storable(reply.document["comment"]).strip()[:MAX_COMMENT]
    return Judgement(findings, comment, reply.document["orders_the_grader"], reply.model)


def quoted(answer: str, quote: str) -> str:
    """The quote as the student spelled it, or nothing if it isn't there. Models tidy case and punctuation."""
    pieces = [_stretch(answer, piece) for piece in _OMISSION.split(quote) if words(piece)]
    if not pieces:
        return quote.strip() if quote.strip() in answer else ""
    return " … ".join(pieces)[:MAX_EVIDENCE] if all(pieces) else ""


def _stretch(answer: str, quote: str) -> str:
    found = list(WORD.finditer(answer))
    own, wanted = [words(each[0]) for each in found], [words(each) for each in WORD.findall(quote)]
    starts = (at for at, word in enumerate(own) if [word] == wanted[:1] and own[at : at + len(wanted)] == wanted)
    return next((answer[found[at].start() : found[at + len(wanted) - 1].end()] for at in starts), "")
