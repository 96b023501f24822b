from sqlmodel import col

from domain.attempts import access
from domain.attempts.entities import Attempt, Tally
from domain.attempts.log import Record
from domain.attempts.terms import GRACE
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.learning.entities import Enrolment


async def exams_under_way(work: UnitOfWork) -> list[Record]:
    """The caller's timed or graded attempts, in any course."""
    own = access.records().where(Enrolment.user_id == work.principal.user_id, col(Enrolment.removed_at).is_(None))
    has_time = col(Tally.deadline).is_(None) | (col(Tally.deadline) > now() - GRACE)
    running = own.where(col(Attempt.lockdown).is_not(None), col(Tally.finished_at).is_(None), has_time)
    return await access.fetch(work, running.order_by(col(Attempt.created_at)))
