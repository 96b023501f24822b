"""An author's changes to the gradebook. They take effect at once, whichever version a student is on."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert

from domain.attempts import results
from domain.attempts.entities import Counting, Weighting
from domain.core.errors import Invalid
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.curriculum import draft
from domain.gradebook import table
from domain.gradebook.entities import GradeOverride
from domain.learning import enrolments, progress
from domain.learning.entities import Result

MAX_WEIGHT, MAX_REASON = 1000, 1000


async def weigh(
    work: UnitOfWork, course_id: UUID, block_id: UUID, weight: float | None, counting: Counting | None
) -> table.Column:
    book = await table.for_author(work, course_id)
    if (before := next((each for each in book.columns if each.block_id == block_id), None)) is None:
        raise draft.missing()
    column = replace(before, weight=before.weight if weight is None else weight, counting=counting or before.counting)
    if not 0 <= column.weight <= MAX_WEIGHT:
        raise Invalid("Give a number from 0 to {limit}.", field="weight", limit=MAX_WEIGHT)
    changes = {"weight": column.weight, "counting": column.counting}
    row = insert(Weighting).values(course_id=course_id, block_id=block_id, organization_id=book.course.organization_id)
    await work.execute(row.values(changes).on_conflict_do_update(constraint="pk_weightings", set_=changes))
    if column.counting is not before.counting:
        await results.update_all(work, course_id, block_id)
    return column


async def override(
    work: UnitOfWork, enrolment_id: UUID, block_id: UUID, percent: float | None, reason: str | None
) -> table.Row:
    enrolment = await enrolments.to_manage(work, enrolment_id)
    await work.session.refresh(enrolment, with_for_update={"key_share": True})
    if all(cell.column.block_id != block_id for cell in (await table.row_of(work, enrolment)).cells):
        raise draft.missing()
    if percent is not None and not 0 <= percent <= 100:
        raise Invalid("Give a number from 0 to {limit}.", field="percent", limit=100)
    place: dict[str, Any] = enrolment.model_dump(include={"organization_id", "round"}) | {
        "enrolment_id": enrolment.id,
        "block_id": block_id,
    }
    why = optional_text(reason, field="reason", limit=MAX_REASON)
    await work.add(GradeOverride(**place, percent=percent, reason=why, author_id=work.principal.user_id))
    row = insert(Result).values(Result(**place, override=percent).model_dump())
    await work.execute(row.on_conflict_do_update(constraint="pk_results", set_={"override": percent}))
    await progress.settle(work, [enrolment])
    return await table.row_of(work, enrolment)
