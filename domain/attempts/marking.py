"""From a finished attempt's log to its score, its place in the review queue, and the student's result."""

import hashlib
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from domain.attempts import log, results
from domain.attempts.entities import Attempt, Event, Review
from domain.attempts.log import Record, Trail, Trails
from domain.bank import revisions
from domain.bank.revisions import Asked
from domain.core.work import UnitOfWork
from domain.items import kinds, scoring
from domain.runs import requests

QUEUE = "grading"
SUGGEST = requests.RunKind("suggest-grades", QUEUE)


async def paper_of(work: UnitOfWork, attempt: Attempt) -> list[Asked]:
    found = await revisions.in_force(work, attempt.revision_ids)
    return [found[each] for each in attempt.revision_ids]


async def mark(work: UnitOfWork, record: Record, paper: Sequence[Asked], trails: Trails) -> None:
    """By the keys that are in force. If that changes nothing, nothing is written."""
    marks = {each.question_id: _mark(each.question, trails[each.question_id]) for each in paper}
    if all(trails[key].mark == each for key, each in marks.items()):
        return
    for key, each in marks.items():
        trails[key].mark = each
    total = sum((trails[key].share or 0) * each["points"] for key, each in marks.items())
    await log.append(work, record, Event.MARKED, marks={str(key): each for key, each in marks.items()}, points=total)
    if any(map(awaits_suggestion, trails.values())):
        attempt = record.attempt
        await requests.start(work, SUGGEST, attempt.organization_id, attempt_id=str(attempt.id))
    await recount(work, record, trails)


def awaits_suggestion(trail: Trail) -> bool:
    return trail.share is None and trail.suggestion is None and bool(trail.mark.get("rubric"))


async def recount(work: UnitOfWork, record: Record, trails: Trails | None = None) -> None:
    attempt, tally, _ = record
    marked = {key: each for key, each in (trails or await log.trails(work, attempt.id)).items() if each.mark}
    was_marked = tally.points is not None
    tally.points = round(sum((each.share or 0) * each.mark["points"] for each in marked.values()), 6)
    tally.max_points = round(sum(each.mark["points"] for each in marked.values()), 6)
    tally.waiting_count = sum(each.share is None for each in marked.values())
    reasons = {key: reason for key, each in marked.items() if (reason := each.review_reason)}
    if was_marked:
        settled = sa.delete(Review).filter_by(attempt_id=attempt.id).where(col(Review.question_id).not_in(reasons))
        await work.execute(settled)
    place = attempt.model_dump(include={"organization_id", "course_id"})
    for key, reason in reasons.items():
        row = insert(Review).values(Review(**place, attempt_id=attempt.id, question_id=key, reason=reason).model_dump())
        await work.execute(
            row.on_conflict_do_update(index_elements=["attempt_id", "question_id"], set_={"reason": reason})
        )
    await results.update(work, record)


def _mark(question: kinds.Question, trail: Trail) -> dict[str, Any]:
    share, rubric = scoring.mark(question, trail.response).share, kinds.rubric_of(question)
    found: dict[str, Any] = {"share": share, "points": question.points}
    if share is None and rubric and rubric.is_approved:
        found["rubric"] = hashlib.sha256(f"{question.prompt} {rubric.model_dump_json()}".encode()).hexdigest()[:16]
    return found
