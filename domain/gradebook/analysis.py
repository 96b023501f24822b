"""How a quiz and its questions have worked. It reads first attempts, since later ones may have seen the answers."""

import asyncio
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from sqlmodel import col

from domain.attempts import access, log
from domain.attempts.entities import Attempt, Tally
from domain.bank import revisions
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.items import kinds, scoring
from domain.learning.entities import Enrolment

MIN_ATTEMPTS = 5  # fewer say nothing about a correlation
MAX_ANSWERS = 8  # that are listed for a question
BANDS = 10


class AnswerCount(NamedTuple):
    text: str
    count: int  # type: ignore[assignment]
    is_right: bool


class Observation(NamedTuple):
    share: float
    rest: float | None  # the student's share of the other questions' points
    response: scoring.Response


@dataclass(frozen=True)
class QuestionFigures:
    question_id: UUID
    question: kinds.Question
    answer_count: int
    facility: float
    discrimination: float | None
    answers: list[AnswerCount]


@dataclass(frozen=True)
class Analysis:
    attempt_count: int
    mean: float | None
    median: float | None
    reliability: float | None
    bands: list[int]
    questions: list[QuestionFigures]


async def of_quiz(work: UnitOfWork, course_id: UUID, block_id: UUID) -> Analysis:
    await corpus_to_edit(work, course_id)
    first = access.records().where(Attempt.course_id == course_id, Attempt.block_id == block_id, Attempt.number == 1)
    first = first.where(col(Tally.points).is_not(None), col(Enrolment.removed_at).is_(None))
    records = await access.fetch(work, first.order_by(col(Attempt.created_at)))
    trails = await log.trails_of_all(work, [each.attempt.id for each in records])
    asked = await revisions.in_force(work, ids := [each for record in records for each in record.attempt.revision_ids])
    questions = dict(asked[each] for each in ids)  # the latest wording wins
    return await asyncio.to_thread(_analyse, [(each.tally, trails[each.attempt.id]) for each in records], questions)


def _analyse(attempts: Sequence[tuple[Tally, log.Trails]], questions: dict[UUID, kinds.Question]) -> Analysis:
    seen, earned = defaultdict(list), defaultdict(list)
    for tally, trails in attempts:
        for question_id, trail in trails.items():
            if trail.share is not None:
                points, others = trail.share * trail.mark["points"], (tally.max_points or 0) - trail.mark["points"]
                rest = ((tally.points or 0) - points) / others if others > 0 else None
                seen[question_id].append(Observation(trail.share, rest, trail.response))
                earned[question_id].append(points)
    percents = [tally.percent or 0 for tally, _ in attempts]
    bands = Counter(min(int(each * BANDS / 100), BANDS - 1) for each in percents)
    return Analysis(
        attempt_count=len(attempts),
        mean=statistics.fmean(percents) if percents else None,
        median=statistics.median(percents) if percents else None,
        reliability=_cronbachs_alpha([each for each in earned.values() if len(each) == len(attempts)]),
        bands=[bands[each] for each in range(BANDS)],
        questions=[_figures(key, question, seen[key]) for key, question in questions.items() if seen[key]],
    )


def _cronbachs_alpha(by_question: Sequence[Sequence[float]]) -> float | None:
    """Over the questions that everyone had."""
    totals = [sum(each) for each in zip(*by_question, strict=True)]
    if len(by_question) < 2 or len(totals) < MIN_ATTEMPTS or not (spread := statistics.pvariance(totals)):
        return None
    return len(by_question) / (len(by_question) - 1) * (1 - sum(map(statistics.pvariance, by_question)) / spread)


def _figures(question_id: UUID, question: kinds.Question, seen: Sequence[Observation]) -> QuestionFigures:
    shares, rests = (
        [e.share for e in seen if e.rest is not None],
        [round(e.rest, 6) for e in seen if e.rest is not None],
    )
    varies = len(shares) >= MIN_ATTEMPTS and len(set(shares)) > 1 and len(set(rests)) > 1
    return QuestionFigures(
        question_id=question_id,
        question=question,
        answer_count=len(seen),
        facility=statistics.fmean(each.share for each in seen),
        discrimination=statistics.correlation(shares, rests) if varies else None,
        answers=_answers(question, seen),
    )


def _answers(question: kinds.Question, seen: Sequence[Observation]) -> list[AnswerCount]:
    if isinstance(question, kinds.SingleChoice | kinds.MultipleChoice):
        chosen = Counter(option for each in seen for option in each.response.option_ids)
        return [AnswerCount(each.text, chosen[each.id], each.credit > 0) for each in question.options]
    if isinstance(question, kinds.Numeric | kinds.ShortAnswer):
        typed = Counter((" ".join(each.response.text.split())[:80], each.share == 1) for each in seen)
        return [
            AnswerCount(text, count, is_right) for (text, is_right), count in typed.most_common(MAX_ANSWERS) if text
        ]
    return []
