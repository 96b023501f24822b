"""Taking a quiz. The server holds the clock and every answer, so a browser has nothing to lose."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from domain.attempts import access, accommodations, lockdown, log, marking
from domain.attempts.entities import Attempt, Event, LogEntry
from domain.attempts.log import Record, Trail
from domain.attempts.terms import GRACE, Terms, terms_of
from domain.bank import revisions
from domain.bank.revisions import Asked
from domain.blocks.kinds import BlockKind
from domain.core.documents import parsed
from domain.core.errors import Conflict, DomainError, Forbidden, Invalid, TooLarge
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import publishing
from domain.curriculum.contents import Version
from domain.curriculum.entities import Block
from domain.files import uploads
from domain.items.presenting import Sheet
from domain.items.quiz import QUIZ
from domain.items.scoring import RESPONSE
from domain.learning import enrolments
from domain.learning.standing import Standing

MAX_FILE_MB = 20
MAX_ATTEMPTS = 1000  # where the quiz sets no limit


@dataclass(frozen=True)
class Sitting:
    """A quiz as it stands for one student."""

    standing: Standing
    block: Block
    terms: Terms
    records: Sequence[Record]

    @property
    def running(self) -> Record | None:
        return next((each for each in self.records if each.tally.finished_at is None), None)

    @property
    def obstacle(self) -> DomainError | None:
        """Why no new attempt can start."""
        terms, moment = self.terms, now()
        if terms.opens_at and moment < terms.opens_at:
            return Forbidden("This quiz hasn't opened yet.")
        if terms.closes_at and moment >= terms.closes_at:
            return Forbidden("This quiz has closed.")
        if len(self.records) >= (terms.max_attempts or MAX_ATTEMPTS):
            return Forbidden("You have used all your attempts at this quiz.")
        return None


@dataclass(frozen=True)
class Answer:
    question_id: UUID
    response: Any
    replaces: int | None = None  # the number of the answer that its sender last saw
    sender: str | None = None


async def sitting_of(work: UnitOfWork, course_id: UUID, block_id: UUID) -> Sitting:
    enrolment = await enrolments.mine_to_change(work, course_id)
    records = await access.at(work, enrolment, block_id)
    for record in records:
        await end_if_overdue(work, record)
    is_begun = any(each.tally.finished_at is None for each in records)
    own, block = await access.open_block(work, enrolment, block_id, BlockKind.QUIZ, is_begun=is_begun)
    granted = await accommodations.of_course(work, course_id)
    terms = terms_of(QUIZ.validate_python(block.document), block.id, own.course.time_zone, granted, enrolment.id)
    return Sitting(own, block, terms, records)


async def start(work: UnitOfWork, course_id: UUID, block_id: UUID) -> Record:
    """Or the attempt that is under way."""
    sitting = await sitting_of(work, course_id, block_id)
    if sitting.running:
        return sitting.running
    if obstacle := sitting.obstacle:
        raise obstacle
    quiz, block = sitting.terms.quiz, sitting.block
    publication = await publishing.numbered(work, Version(course_id, block.version))
    labels = await revisions.labels_at(work, course_id, publication.draft_revision, [quiz])
    record = await access.begin(
        work,
        sitting.standing.enrolment,
        block,
        len(sitting.records) + 1,
        rules=quiz.rules(),
        revision_ids=[each.revision_id for each in revisions.deal(quiz, labels, random.SystemRandom())],
        lockdown=quiz.lockdown if quiz.is_exam else None,
    )
    await lockdown.check_apart(work, record.attempt)
    if deadline := sitting.terms.deadline(record.attempt.created_at):
        record.tally.deadline = deadline
        await log.append(work, record, Event.TIMED, deadline=deadline.isoformat())
    return record


async def save(work: UnitOfWork, attempt_id: UUID, answer: Answer) -> int:
    """Returns the answer's number. Sending the same answer again adds nothing."""
    record = await access.mine_to_change(work, attempt_id)
    if await end_if_overdue(work, record):
        await work.commit()
    if record.tally.finished_at:
        raise Conflict("This attempt is over, so this answer came too late.")
    paper = await marking.paper_of(work, record.attempt)
    trail = (await log.trails(work, attempt_id, answer.question_id))[answer.question_id]
    return (await _store(work, record, paper, trail, answer)).number


async def submit(work: UnitOfWork, attempt_id: UUID, answers: Sequence[Answer] = ()) -> Record:
    """With any answers that are still unsent. An attempt that is over stays as it is."""
    record = await access.mine_to_change(work, attempt_id)
    if record.tally.finished_at or await end_if_overdue(work, record):
        return record
    await lockdown.check_apart(work, record.attempt)
    paper, trails = await marking.paper_of(work, record.attempt), await log.trails(work, attempt_id)
    for answer in {each.question_id: each for each in answers}.values():
        await _store(work, record, paper, trails[answer.question_id], answer)
    await _end(work, record, paper, trails)
    return record


async def end_if_overdue(work: UnitOfWork, record: Record) -> bool:
    if record.attempt.kind is not BlockKind.QUIZ:
        return False
    await _follow_closing(work, record)
    if is_due := is_overdue(work, record):
        await _end(
            work, record, await marking.paper_of(work, record.attempt), await log.trails(work, record.attempt.id)
        )
    return is_due


def is_overdue(work: UnitOfWork, record: Record) -> bool:
    """By when the request arrived, so that an answer is not late for having queued behind a whole class's."""
    tally = record.tally
    return tally.finished_at is None and tally.deadline is not None and work.asked_at > tally.deadline + GRACE


def sheet_of(work: UnitOfWork, attempt: Attempt, asked: Asked) -> Sheet:
    seed = f"{work.runtime.keys.password('sheets')} {attempt.id} {asked.question_id}"
    return Sheet(asked.question, seed, shuffles=attempt.rules["shufflesOptions"])


async def _follow_closing(work: UnitOfWork, record: Record) -> None:
    """An attempt keeps the rules that it began with, but closes as the student's present version does."""
    attempt, tally, enrolment = record
    if tally.finished_at or attempt.version == enrolment.version:
        return
    if (block := await access.block_in(work, enrolment, attempt.block_id)) is None:
        return
    quiz, closes_at = QUIZ.validate_python(attempt.rules), QUIZ.validate_python(block.document).closes_at
    if quiz.closes_at == closes_at:
        return
    quiz.closes_at = closes_at
    zone = (await work.session.get_one(Course, attempt.course_id)).time_zone
    granted = await accommodations.of_course(work, attempt.course_id)
    deadline = terms_of(quiz, block.id, zone, granted, enrolment.id).deadline(attempt.created_at)
    if deadline != tally.deadline:
        tally.deadline = deadline
        await log.append(work, record, Event.TIMED, deadline=deadline and deadline.isoformat())


async def _end(work: UnitOfWork, record: Record, paper: Sequence[Asked], trails: log.Trails) -> None:
    moment, deadline = now(), record.tally.deadline
    record.tally.finished_at = max(record.attempt.created_at, min(moment, deadline or moment))
    await log.append(work, record, Event.SUBMITTED, ran_out=record.tally.finished_at < moment)
    await marking.mark(work, record, paper, trails)


async def _store(work: UnitOfWork, record: Record, paper: Sequence[Asked], trail: Trail, answer: Answer) -> LogEntry:
    if (asked := next((each for each in paper if each.question_id == answer.question_id), None)) is None:
        raise Invalid("This question isn't in this attempt.", field="questionId")
    response = sheet_of(work, record.attempt, asked).inward(parsed(RESPONSE, answer.response, field="response"))
    last, before = trail.entries.get(Event.ANSWERED), trail.words.get(Event.ANSWERED, {})
    if last and response == trail.response:
        return last
    is_unseen = last and answer.replaces is not None and answer.replaces < last.number
    if last and is_unseen and (answer.sender is None or last.facts.get("sender") != answer.sender):
        raise Conflict("You have answered this question differently in another tab.", field="replaces")
    file = before.get("file") if response.file_id == trail.response.file_id else None
    if response.file_id and file is None:
        held = await uploads.take(work, response.file_id, record.attempt.organization_id, field="response")
        if held.size > MAX_FILE_MB * 2**20:
            raise TooLarge("This file is larger than the limit of {limit} MB.", field="response", limit=MAX_FILE_MB)
        file = {"id": str(held.id), "name": held.name}
    words = {"response": response.model_dump(mode="json", by_alias=True, exclude_defaults=True), "file": file}
    file_id = UUID(file["id"]) if file else None
    entry = await log.append(
        work, record, Event.ANSWERED, asked.question_id, words=words, file_id=file_id, sender=answer.sender
    )
    trail.entries[Event.ANSWERED], trail.words[Event.ANSWERED] = entry, words
    return entry
