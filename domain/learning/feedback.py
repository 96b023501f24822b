"""What students, and above all a pilot cohort, think of a lesson."""

from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.core.errors import Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.learning import enrolments, reading, standing
from domain.learning.entities import Feedback

RATINGS = range(1, 6)
MAX_COMMENT = 2000


async def give(work: UnitOfWork, course_id: UUID, lesson_id: UUID, rating: int, comment: str | None) -> Feedback:
    """It replaces what the student said of this lesson in this version."""
    enrolment = await enrolments.mine_to_change(work, course_id)
    step = reading.open_step(await standing.of(work, enrolment), lesson_id)
    if rating not in RATINGS:
        raise Invalid("Give a rating from 1 to 5.", field="rating")
    key = {"enrolment_id": enrolment.id, "lesson_id": lesson_id, "version": enrolment.version}
    said = {"rating": rating, "comment": optional_text(comment, field="comment", limit=MAX_COMMENT)}
    place = {"organization_id": enrolment.organization_id, "course_id": course_id, "lesson_title": step.title}
    row = Feedback.model_validate(key | said | place)
    await work.execute(insert(Feedback).values(row.model_dump()).on_conflict_do_update(index_elements=key, set_=said))
    return (await work.session.exec(select(Feedback).filter_by(**key))).one()


async def received(work: UnitOfWork, course_id: UUID, version: int | None, wanted: Slice) -> Page[Feedback]:
    await corpus_to_edit(work, course_id)
    given = select(Feedback).where(Feedback.course_id == course_id)
    return await paginate(work, given.filter_by(version=version) if version else given, wanted, descending=True)
