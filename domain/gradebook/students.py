"""One student's grades, for them or for an author."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select

from domain.attempts import access
from domain.attempts.log import Record
from domain.core.errors import NotFound
from domain.core.work import UnitOfWork
from domain.gradebook.entities import GradeOverride
from domain.learning import enrolments
from domain.learning.entities import Enrolment


async def find(work: UnitOfWork, course_id: UUID, enrolment_id: UUID | None) -> Enrolment:
    """With no id, the caller."""
    found = await (enrolments.by_id(work, [enrolment_id]) if enrolment_id else enrolments.mine(work, [course_id]))
    if enrolment := next((each for each in found.values() if each.course_id == course_id), None):
        return enrolment
    raise NotFound("This student isn't in the course, or you don't have access to it.")


async def history(work: UnitOfWork, student: Enrolment, block_id: UUID) -> tuple[list[Record], Sequence[GradeOverride]]:
    own = select(GradeOverride).filter_by(enrolment_id=student.id, round=student.round, block_id=block_id)
    return await access.at(work, student, block_id), await work.all(own.order_by(col(GradeOverride.created_at).desc()))
