from sqlmodel import col, select

from domain.attempts import access, marking
from domain.attempts.entities import Attempt, Tally
from domain.attempts.log import Record
from domain.attempts.terms import GRACE
from domain.core.errors import Conflict
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.learning.entities import Enrolment


async def exams_under_way(work: UnitOfWork) -> list[Record]:
    """The caller's timed or graded attempts, in any course, that they can still get back to."""
    own = access.records().where(Enrolment.user_id == work.principal.user_id, col(Enrolment.removed_at).is_(None))
    has_time = col(Tally.deadline).is_(None) | (col(Tally.deadline) > now() - GRACE)
    running = own.where(col(Attempt.lockdown).is_not(None), col(Tally.finished_at).is_(None), has_time)
    still_there = select(Block.id).filter_by(
        course_id=Attempt.course_id, version=Enrolment.version, id=Attempt.block_id
    )
    reachable = running.where(Attempt.round == Enrolment.round, still_there.exists())
    return await access.fetch(work, reachable.order_by(col(Attempt.created_at)))


async def check_apart(work: UnitOfWork, attempt: Attempt) -> None:
    """Its score would tell whether an answer to an exam's question is right."""
    for exam in (each.attempt for each in await exams_under_way(work) if each.attempt.id != attempt.id):
        own, other = [{q.question_id for q in await marking.paper_of(work, each)} for each in (attempt, exam)]
        if own & other:
            raise Conflict(
                "Submit “{title}” first, since it asks some of the same questions.", title=exam.rules["title"]
            )
