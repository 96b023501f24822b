"""What a student does: spending time on a lesson, finishing it, and taking the course again."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select

from domain.certificates import register
from domain.certificates.entities import Certificate
from domain.certificates.register import CertificateStatus
from domain.core.errors import Conflict
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import publishing
from domain.learning import enrolments, notices, reading, standing
from domain.learning.entities import Enrolment, Progress
from domain.learning.standing import Standing

MAX_GAP_SECONDS = 60  # a longer silence means that the student was away


async def visit(work: UnitOfWork, course_id: UUID, lesson_id: UUID) -> Enrolment:
    """Time runs on the server's clock, between calls, so neither a client nor a second tab can inflate it."""
    enrolment = await enrolments.mine_to_change(work, course_id)
    await _record(work, await standing.of(work, enrolment), lesson_id)
    return enrolment


async def complete(work: UnitOfWork, course_id: UUID, lesson_id: UUID) -> Enrolment:
    enrolment = await enrolments.mine_to_change(work, course_id)
    row = await _record(work, own := await standing.of(work, enrolment), lesson_id)
    if hurdle := next((each for each in own.hurdles if each.lesson_id == lesson_id), None):
        raise Conflict("Pass “{title}” to finish this lesson.", title=hurdle.title)
    row.completed_at = row.completed_at or now()
    await settle(work, [enrolment])
    work.changed(course_id)
    return enrolment


async def has_read(work: UnitOfWork, enrolment: Enrolment, lesson_id: UUID) -> bool:
    row = await work.session.get(Progress, (enrolment.id, enrolment.round, lesson_id))
    return row is not None and row.completed_at is not None


async def settle(work: UnitOfWork, chosen: Sequence[Enrolment]) -> None:
    """Mark as complete those who have no lesson left, and give them their certificates."""
    for own in (await standing.of_all(work, chosen)).values():
        enrolment = own.enrolment
        if enrolment.completed_at is None and own.steps and len(own.done) == len(own.steps):
            enrolment.completed_at = now()
        has_one = own.certificate and own.certificate.round == enrolment.round
        if enrolment.completed_at and enrolment.version and own.course.awards_certificate and not has_one:
            certificate = await register.issue(
                work, own.course, enrolment.user_id, round=enrolment.round, version=enrolment.version
            )
            await notices.certificate_earned(work, own.course, certificate)


async def award_outstanding(work: UnitOfWork, course_id: UUID) -> None:
    """For those who finished while the course gave no certificates."""
    await corpus_to_edit(work, course_id)
    has_one = select(Certificate.id).filter_by(course_id=course_id, user_id=Enrolment.user_id, round=Enrolment.round)
    finished = enrolments.in_course(course_id).where(col(Enrolment.completed_at).is_not(None), ~has_one.exists())
    await settle(work, await work.all(finished.with_for_update(key_share=True)))


def may_recertify(own: Standing) -> bool:
    is_lapsing = own.certificate is not None and register.status_of(own.certificate) is not CertificateStatus.VALID
    return is_lapsing and own.enrolment.completed_at is not None


async def recertify(work: UnitOfWork, course_id: UUID) -> Enrolment:
    """Starts the newest version afresh. The earlier round stays on record."""
    enrolment = await enrolments.mine_to_change(work, course_id)
    if not may_recertify(await standing.of(work, enrolment)):
        raise Conflict("You can take the course again once your certificate is about to expire.")
    current = await publishing.newest(work, course_id, counts_pilots=False)
    enrolment.version = max(enrolment.version or 0, current.number if current else 0)
    enrolment.round, enrolment.completed_at, enrolment.last_lesson_id = enrolment.round + 1, None, None
    work.changed(course_id)
    return enrolment


async def _record(work: UnitOfWork, own: Standing, lesson_id: UUID) -> Progress:
    reading.open_step(own, lesson_id)
    enrolment, moment = own.enrolment, now()
    gap = (moment - enrolment.last_seen_at).total_seconds() if enrolment.last_seen_at else -1
    if enrolment.last_lesson_id and 0 < gap <= MAX_GAP_SECONDS:
        (await _row(work, enrolment, enrolment.last_lesson_id)).seconds += gap
    enrolment.last_lesson_id, enrolment.last_seen_at = lesson_id, moment
    return await _row(work, enrolment, lesson_id)


async def _row(work: UnitOfWork, enrolment: Enrolment, lesson_id: UUID) -> Progress:
    key = {"enrolment_id": enrolment.id, "round": enrolment.round, "lesson_id": lesson_id}
    stored = await work.session.get(Progress, key)
    return stored or await work.add(Progress.model_validate(key | {"organization_id": enrolment.organization_id}))
