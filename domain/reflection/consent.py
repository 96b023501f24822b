"""Whether a student lets a course's authors study their reflections. Saying nothing is a no."""

from uuid import UUID

from sqlmodel import col, select

from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.learning import enrolments
from domain.learning.entities import Enrolment
from domain.reflection.entities import Consent, ConsentChoice


async def mine(work: UnitOfWork, course_id: UUID) -> Consent | None:
    await catalogue.course_to_read(work, course_id)
    own = select(ConsentChoice).filter_by(course_id=course_id, user_id=work.principal.user_id)
    latest = await work.first(own.order_by(col(ConsentChoice.created_at).desc()).limit(1))
    return latest.consent if latest else None


async def choose(work: UnitOfWork, course_id: UUID, consent: Consent) -> Consent:
    enrolment = await enrolments.mine_to_change(work, course_id)
    if consent is not await mine(work, course_id):
        await work.add(
            ConsentChoice(
                organization_id=enrolment.organization_id,
                course_id=course_id,
                user_id=enrolment.user_id,
                consent=consent,
            )
        )
    return consent


async def of_course(work: UnitOfWork, course_id: UUID) -> dict[UUID, ConsentChoice]:
    """By student. A removed student can't withdraw, so their yes lapses. The caller has checked access."""
    students = enrolments.in_course(course_id).with_only_columns(col(Enrolment.user_id))
    choices = select(ConsentChoice).filter_by(course_id=course_id).where(col(ConsentChoice.user_id).in_(students))
    return {each.user_id: each for each in await work.all(choices.order_by(col(ConsentChoice.created_at)))}
