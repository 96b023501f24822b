"""People's say in a grade: a student's request to look again, the queue, overrides, and corrected keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.attempts import access, log, marking
from domain.attempts.entities import Attempt, Event, LogEntry, Review, Tally
from domain.attempts.log import Record, Trail
from domain.bank import shelves
from domain.bank.entities import QuestionRevision
from domain.core.errors import Conflict, Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.prepared import CALLER, among_given
from domain.core.text import optional_text, required_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course
from domain.curriculum import draft, publishing
from domain.items.kinds import QUESTION
from domain.items.presenting import asks_the_same, grades_the_same_answers
from domain.learning.entities import Enrolment
from domain.notifications import sending
from domain.notifications.entities import NotificationKind
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

MAX_COMMENT = 4000
MAX_DISPUTES = 3  # of one answer
REGRADE = requests.RunKind("regrade", marking.QUEUE)


@dataclass(frozen=True)
class Correction:
    run: Run
    attempt_count: int
    skipped_count: int  # they were asked something else, which the new key cannot mark
    needs_publishing: bool  # so is anyone who takes the newest publication


async def dispute(work: UnitOfWork, attempt_id: UUID, question_id: UUID, reason: str) -> Record:
    record = await access.mine_to_change(work, attempt_id)
    words = {"comment": required_text(reason, field="reason", limit=MAX_COMMENT)}
    trail = await _marked(work, record, question_id)
    if trail.review_reason:
        raise Conflict("This answer is already waiting for your teacher.")
    count = 1 + (earlier.facts["count"] if (earlier := trail.entries.get(Event.DISPUTED)) else 0)
    if count > MAX_DISPUTES:
        raise Conflict("An answer can be sent back at most {limit} times.", limit=MAX_DISPUTES)
    await log.append(work, record, Event.DISPUTED, question_id, words=words, count=count)
    await marking.recount(work, record)
    return record


async def override(
    work: UnitOfWork, attempt_id: UUID, question_id: UUID, points: float | None, comment: str | None
) -> Record:
    """With no points, the automatic grade stands again."""
    record = await access.to_grade(work, attempt_id)
    words = {"comment": optional_text(comment, field="comment", limit=MAX_COMMENT)}
    trail = await _marked(work, record, question_id)
    worth = trail.mark["points"]
    if points is not None and not 0 <= points <= worth:
        raise Invalid("Give a number from 0 to {limit}.", field="points", limit=f"{worth:g}")
    share = None if points is None else points / worth if worth else 0
    if trail.is_disputed and share == trail.mark["share"]:
        share = None  # the key's grade was upheld, so a correction of the key still reaches it
    await log.append(work, record, Event.OVERRIDDEN, question_id, words=words, share=share, points=points)
    await marking.recount(work, record)
    course, told = await work.session.get_one(Course, record.attempt.course_id), [record.enrolment.user_id]
    await sending.notify(
        work, told, NotificationKind.GRADE_REVIEWED, course, attempt_id, f"/courses/{course.id}/grades"
    )
    return record


async def queue(work: UnitOfWork, course_id: UUID, question_id: UUID | None, wanted: Slice) -> Page[Review]:
    await corpora.corpus_to_edit(work, course_id)
    own = _waiting().where(Review.course_id == course_id)
    return await paginate(work, own.where(Review.question_id == question_id) if question_id else own, wanted)


async def history(work: UnitOfWork, attempt_id: UUID) -> list[tuple[LogEntry, dict[str, Any]]]:
    await corpora.corpus_to_edit(work, (await access.get(work, attempt_id)).attempt.course_id)
    return await log.history(work, attempt_id)


async def waiting_counts(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, int]:
    return dict(await work.run_rows(_WAITING_COUNTS, ids=list(course_ids)))


async def correct(work: UnitOfWork, question_id: UUID) -> Correction:
    """The question as it is now takes the place of what it corrects, in publications and attempts alike."""
    course = await draft.lock(work, (await shelves.find(work, question_id)).course_id)
    own = select(QuestionRevision).filter_by(question_id=question_id).order_by(col(QuestionRevision.number))
    *earlier, latest = await work.all(own)
    fitting = _corrected_by(latest, earlier)
    for each in fitting:
        each.correction_id = latest.id
    counts = [len(await _finished_with(work, course.id, [each.id for each in rows])) for rows in (fitting, earlier)]
    ids = [str(each.id) for each in fitting]
    run = await requests.start(work, REGRADE, course.organization_id, corpus_id=course.id, revision_ids=ids)
    newest = await publishing.newest(work, course.id)
    published = [each for each in (*earlier, latest) if newest and each.draft_revision <= newest.draft_revision]
    is_reached = not published or published[-1].id in {each.id for each in (*fitting, latest)}
    return Correction(run, counts[0], counts[1] - counts[0], not is_reached)


async def regrade(lease: Lease) -> None:
    assert lease.run.corpus_id
    async with lease.work() as work:
        await corpora.corpus_to_edit(work, lease.run.corpus_id)
        ids = await _finished_with(work, lease.run.corpus_id, list(map(UUID, lease.run.arguments["revision_ids"])))
    for done, attempt_id in enumerate(ids):
        if done % 25 == 0:
            await lease.report(done / len(ids), "GRADING")
        async with lease.work() as work:
            record = await access.lock(work, attempt_id)
            paper, trails = await marking.paper_of(work, record.attempt), await log.trails(work, attempt_id)
            await marking.mark(work, record, paper, trails)


def _corrected_by(latest: QuestionRevision, earlier: Sequence[QuestionRevision]) -> list[QuestionRevision]:
    """Those that read as it does, or as the one before it did. An older one may have asked something else."""
    content = {each.id: QUESTION.validate_python(each.content) for each in (*earlier, latest)}
    ends = [content[each.id] for each in (*earlier[-1:], latest)]
    shown = [(each, content[each.correction_id or each.id]) for each in earlier]
    return [
        each
        for each, question in shown
        if grades_the_same_answers(question, ends[-1]) and any(asks_the_same(question, end) for end in ends)
    ]


async def _finished_with(work: UnitOfWork, course_id: UUID, revision_ids: list[UUID]) -> Sequence[UUID]:
    finished = select(Attempt.id).join(Tally).where(Attempt.course_id == course_id, col(Tally.finished_at).is_not(None))
    return await work.all(finished.where(Attempt.revision_ids.overlap(revision_ids)))  # type: ignore[attr-defined]


def _waiting() -> SelectOfScalar[Review]:
    own = select(Review).join(Attempt, col(Attempt.id) == Review.attempt_id)
    return own.join(Enrolment, col(Enrolment.id) == Attempt.enrolment_id).where(col(Enrolment.removed_at).is_(None))


async def _marked(work: UnitOfWork, record: Record, question_id: UUID) -> Trail:
    if record.tally.finished_at is None:
        raise Conflict("This attempt hasn't been submitted yet.")
    trail = (await log.trails(work, record.attempt.id))[question_id]
    if not trail.mark:
        raise Invalid("This question isn't in this attempt.", field="questionId")
    return trail


_WAITING_COUNTS = (
    _waiting()
    .where(among_given(Review.course_id), col(Review.course_id).in_(corpora.editable_ids(CALLER)))
    .with_only_columns(col(Review.course_id), sa.func.count())
    .group_by(col(Review.course_id))
)
