"""What an author does with the grader before any student meets it: drafting a rubric, and trying it."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from domain.ai import routing
from domain.ai.metering import Meter
from domain.ai.routing import Route
from domain.core.documents import parsed
from domain.core.errors import Invalid
from domain.core.text import optional_text, required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.grading import grader, rubrics
from domain.grading.verdicts import Verdict
from domain.items.kinds import Rubric
from domain.items.scoring import MAX_ANSWER
from domain.search import hybrid
from domain.search.scope import scope_of

MAX_TEXT = 20_000
PASSAGES = 4

_RUBRIC = TypeAdapter(Rubric)


async def draft(work: UnitOfWork, course_id: UUID, prompt: str, model_answer: str | None) -> Rubric:
    """From the model answer, or else from what the materials say."""
    meter, route = await _grader_for(work, course_id)
    prompt = required_text(prompt, field="prompt", limit=MAX_TEXT)
    answer = optional_text(model_answer, field="modelAnswer", limit=MAX_TEXT)
    return await rubrics.draft(
        meter, route, prompt, answer or "", () if answer else await _on(meter, course_id, prompt)
    )


async def try_out(
    work: UnitOfWork, course_id: UUID, prompt: str, model_answer: str, criteria: Any, answer: str
) -> tuple[Rubric, Verdict]:
    meter, route = await _grader_for(work, course_id)
    prompt = required_text(prompt, field="prompt", limit=MAX_TEXT)
    if criteria:
        rubric = parsed(_RUBRIC, {"modelAnswer": model_answer, "criteria": criteria}, field="criteria")
    else:
        rubric = rubrics.from_model_answer(prompt, required_text(model_answer, field="modelAnswer", limit=MAX_TEXT))
    if not all(each.text for each in rubric.criteria):
        raise Invalid("A rubric needs criteria, each saying what a good answer does.", field="criteria")
    given = optional_text(answer, field="answer", limit=MAX_ANSWER) or ""
    return rubric, await grader.grade(meter, route, prompt, rubric, given)


async def _grader_for(work: UnitOfWork, course_id: UUID) -> tuple[Meter, Route]:
    organization_id = (await corpus_to_edit(work, course_id)).organization_id
    return Meter(work, organization_id, "grade"), await routing.route_for(work, organization_id)


async def _on(meter: Meter, course_id: UUID, prompt: str) -> Sequence[str]:
    hits = await hybrid.search(meter, await scope_of(meter.work, course_id), prompt[:500], PASSAGES)
    return [each.chunk.text for each in hits]
