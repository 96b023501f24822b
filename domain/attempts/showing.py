"""An attempt's questions and answers, with as much of their keys as the caller may have yet. The one place to ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from domain.attempts import access, accommodations, lockdown, log, marking, sitting
from domain.attempts.entities import Event
from domain.attempts.log import Record, Trail
from domain.attempts.terms import terms_of
from domain.bank import revisions
from domain.blocks import references
from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.citations.entities import Citation
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course
from domain.curriculum import attachments, quizzes
from domain.curriculum.entities import Block
from domain.files.entities import File
from domain.items import kinds, scoring
from domain.items.presenting import Sheet
from domain.items.quiz import QUIZ, Reveal
from domain.learning import enrolments
from domain.learning.entities import Enrolment


@dataclass(frozen=True)
class Solution:
    key: scoring.Response
    feedback: Sequence[str]
    parts: dict[str, float]
    explanation: str
    rubric: kinds.Rubric | None
    spots: Sequence[kinds.Spot]
    citations: Sequence[Citation]


@dataclass(frozen=True)
class Item:
    question_id: UUID
    view: dict[str, Any]
    points: float
    response: scoring.Response
    trail: Trail
    solution: Solution | None
    is_for_author: bool


async def get(work: UnitOfWork, attempt_id: UUID) -> Record:
    record = await access.get(work, attempt_id)
    if sitting.is_overdue(work, record):
        await sitting.end_if_overdue(work, record := await access.lock(work, attempt_id))
    return record


async def items_by_attempt(work: UnitOfWork, attempt_ids: Sequence[UUID]) -> dict[UUID, list[Item]]:
    records = list((await access.by_id(work, attempt_ids)).values())
    asked = await revisions.in_force(work, {each for record in records for each in record.attempt.revision_ids})
    trails = await log.trails_of_all(work, [each.attempt.id for each in records])
    authored = await corpora.editable_among(work, list({each.attempt.course_id for each in records}))
    found, sources = {}, dict[UUID, dict[UUID, succession.Source]]()
    for record in records:
        attempt, is_author = record.attempt, record.attempt.course_id in authored
        is_revealed = is_author or await may_see_answers(work, record)
        if is_revealed and attempt.course_id not in sources:
            cited = {c.citation_id for each in asked.values() for c in each.question.citations}
            sources[attempt.course_id] = await succession.sources(work, attempt.course_id, cited)
        found[attempt.id] = [
            item_of(
                sitting.sheet_of(work, attempt, each),
                each.question_id,
                trails[attempt.id][each.question_id],
                sources[attempt.course_id] if is_revealed else None,
                is_for_author=is_author,
            )
            for each in map(asked.__getitem__, attempt.revision_ids)
        ]
    return found


async def may_see_answers(work: UnitOfWork, record: Record) -> bool:
    """For the attempt's own student. No answer is shown during another attempt at that quiz, or at any exam."""
    attempt, tally, enrolment = record
    if attempt.kind is not BlockKind.QUIZ or tally.finished_at is None or await lockdown.exams_under_way(work):
        return False
    siblings = await access.at(work, enrolment, attempt.block_id)
    if any(each.tally.finished_at is None for each in siblings):
        return False
    block = await access.block_in(work, enrolment, attempt.block_id)
    quiz = QUIZ.validate_python(block.document if block else attempt.rules)
    zone = (await work.session.get_one(Course, attempt.course_id)).time_zone
    granted = await accommodations.of_course(work, attempt.course_id)
    if quiz.closes_at and quiz.reveal is not Reveal.AFTER_SUBMITTING:
        quiz.closes_at = max([quiz.closes_at, *await _closings(work, attempt.course_id, attempt.block_id)])
    return terms_of(quiz, attempt.block_id, zone, granted, enrolment.id).shows_answers(len(siblings), now())


async def _closings(work: UnitOfWork, course_id: UUID, block_id: UUID) -> list[datetime]:
    """Of the quiz, in each version that a student is on."""
    in_use = enrolments.in_course(course_id).with_only_columns(col(Enrolment.version))
    own = select(Block).filter_by(course_id=course_id, id=block_id).where(col(Block.version).in_(in_use))
    return [quiz.closes_at for quiz in quizzes.quizzes_among(await work.all(own)) if quiz.closes_at]


def item_of(
    sheet: Sheet, question_id: UUID, trail: Trail, sources: dict[UUID, succession.Source] | None, *, is_for_author: bool
) -> Item:
    """`sources` are given exactly when the answer may be shown."""
    question, response, solution = sheet.question, trail.response, None
    if sources is not None:
        mark, own = scoring.mark(question, response), [sources.get(each.citation_id) for each in question.citations]
        rubric, is_hotspot = kinds.rubric_of(question), isinstance(question, kinds.Hotspot)
        is_usable = is_for_author or rubric is None or rubric.is_approved
        has_key = is_usable or bool(getattr(question, "options", ()))
        solution = Solution(
            key=sheet.outward(scoring.key_of(question)) if has_key else scoring.Response(),
            feedback=mark.feedback,
            parts={sheet.aliases.get(key, key): share for key, share in mark.parts.items()},
            explanation=question.explanation,
            rubric=rubric if is_usable else None,
            spots=[each for each in getattr(question, "spots", ()) if is_hotspot and each.credit == 1],
            citations=[each.latest for each in own if each and (is_for_author or not each.material.is_authors_only)],
        )
    points = trail.mark.get("points", question.points)
    return Item(question_id, sheet.view(), points, sheet.outward(response), trail, solution, is_for_author)


async def file_to_read(work: UnitOfWork, attempt_id: UUID, file_id: UUID) -> tuple[File, str]:
    """And its media type: a picture that one of the attempt's questions shows, or a file that was handed in."""
    attempt = (await access.get(work, attempt_id)).attempt
    contents = [each.question.as_json() for each in await marking.paper_of(work, attempt)]
    if file_id in references.ids_in(contents, references.ATTACHMENT):
        attachment, file = await attachments.find(work, file_id)
        return file, attachment.media_type
    for trail in (await log.trails(work, attempt_id)).values():
        if trail.response.file_id == file_id:  # an answer names the upload, and holds its own copy of that
            return await work.session.get_one(
                File, UUID(trail.words[Event.ANSWERED]["file"]["id"])
            ), attachments.DOWNLOAD
    raise attachments.missing()
