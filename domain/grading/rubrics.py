"""Drafts a rubric for the educator to approve."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from domain.ai import encoders, gateway
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.ai.routing import Route
from domain.core.errors import Invalid
from domain.core.text import storable
from domain.grading.screening import Asked, sentences_in
from domain.grading.words import share_in, terms
from domain.items.kinds import Criterion, Rubric
from domain.search.sentences import is_lead_in
from domain.verifying.orders import orders_a_model

MAX_CRITERIA = 12
MAX_CRITERION = 2000
MAX_MODEL_ANSWER = 20_000
MAX_SOURCES = 6000  # characters of the passages that a language model is shown
ONE_IDEA = 150  # characters, up to which a sentence is not split at "and"
MAX_RANKED = 40
MAX_QUOTED = 3
MIN_RELEVANCE = -3.0  # in the reranker's logits, as is the next
MAX_BEHIND_BEST = 2.0

DRAFT = gateway.Task(
    Path(__file__).parent / "prompts" / "rubric.v1.md",
    gateway.object_with(
        model_answer={"type": "string"},
        criteria={
            "type": "array",
            "minItems": 1,
            "maxItems": MAX_CRITERIA,
            "items": gateway.object_with(
                text={"type": "string"}, weight={"type": "integer", "minimum": 1, "maximum": 5}
            ),
        },
    ),
)

_LIST_MARK = re.compile(r"^(?:[•◦▪*–-]|\d{1,2}[.)]|[\d.]{0,10}(?:\(\w{1,4}\))+)(?:\s+|$)")
_LISTED_CLAUSE = re.compile(r";\s+")
_JOINED_CLAUSE = re.compile(r";\s+|,\s+(?:and|а также|а)\s+(?=(?:\S+\s+){4})")


def from_model_answer(prompt: str, model_answer: str) -> Rubric:
    """A criterion for each sentence or clause that adds something to the question and to those before it."""
    text = storable(model_answer).strip()[:MAX_MODEL_ANSWER]
    asked, points, said = Asked(prompt, text), list[str](), set[str]()
    for clause in _clauses(text):
        if news := asked.news(clause).keys() - said:
            if points and _spells_out(asked, clause, points[-1]):
                points[-1] += f" {clause}"
            else:
                points.append(clause)
            said |= news
    points = points or ([text] if text else [])
    step = -(-len(points) // MAX_CRITERIA) or 1
    grouped = (" ".join(points[at : at + step]) for at in range(0, len(points), step))
    return _rubric(text, [(point, 1) for point in grouped])


async def draft(meter: Meter, route: Route, prompt: str, model_answer: str, passages: Sequence[str]) -> Rubric:
    model_answer = storable(model_answer).strip()[:MAX_MODEL_ANSWER]
    sources = [each for passage in passages for each in sentences_in(passage) if not orders_a_model(each)]
    if route and (model_answer or sources):
        data = {"question": prompt, "model_answer": model_answer, "sources": " ".join(sources)[:MAX_SOURCES]}
        with suppress(ProviderError):
            written = (await gateway.complete(meter, route, DRAFT, gateway.Question(data))).document
            weights = {storable(each["text"]).strip(): each["weight"] for each in written["criteria"]}
            if points := [(text, weight) for text, weight in weights.items() if text]:
                return _rubric(model_answer or written["model_answer"], points)
    rubric = from_model_answer(prompt, model_answer or await _best_sentences(meter, prompt, sources))
    if not rubric.criteria:
        raise Invalid("There is nothing to draft a rubric from. Write a model answer first.", field="modelAnswer")
    return rubric


def _spells_out(asked: Asked, clause: str, point: str) -> bool:
    """A short answer and then its explanation are one point: a student needs to give only one of them."""
    short, long = asked.news(point), asked.news(clause)
    return len(long) >= 2 * len(short) and share_in(short, long) >= 0.5


def _clauses(text: str) -> Iterator[str]:
    for sentence in sentences_in(text):
        joint = _JOINED_CLAUSE if len(sentence) > ONE_IDEA else _LISTED_CLAUSE
        clauses = [] if sentence.endswith(":") else joint.split(_LIST_MARK.sub("", sentence))
        yield from filter(None, clauses)


def _rubric(model_answer: str, points: Sequence[tuple[str, float]]) -> Rubric:
    criteria = [
        Criterion(id=f"c{number}", text=text[:MAX_CRITERION], weight=weight)
        for number, (text, weight) in enumerate(points, 1)
    ]
    return Rubric(model_answer=model_answer[:MAX_MODEL_ANSWER], criteria=criteria)


async def _best_sentences(meter: Meter, prompt: str, sentences: Sequence[str]) -> str:
    own = terms(prompt)
    statements = [each for each in dict.fromkeys(sentences) if not is_lead_in(each) and terms(each).keys() - own.keys()]
    near = sorted(statements, key=lambda each: -share_in(own, terms(each)))[:MAX_RANKED]
    scores = dict(zip(near, await encoders.rerank(meter, prompt, near), strict=True))
    floor = max(MIN_RELEVANCE, max(scores.values(), default=0) - MAX_BEHIND_BEST)
    best = sorted(near, key=lambda each: -scores[each])[:MAX_QUOTED]
    return "\n".join(each for each in statements if each in best and scores[each] >= floor)
