"""Which of a student's attempts counts. The result is kept, so that gates and the gradebook read one row."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from domain.attempts import access
from domain.attempts.entities import Attempt, Counting, Weighting
from domain.attempts.log import Record
from domain.core.work import UnitOfWork
from domain.learning import progress
from domain.learning.entities import Enrolment, Result

_DERIVED = ("earned", "attempt_count", "is_waiting")


async def update(work: UnitOfWork, record: Record) -> None:
    attempt, _, enrolment = record
    own = access.records().where(Attempt.enrolment_id == enrolment.id, Attempt.block_id == attempt.block_id)
    await _store(work, attempt.course_id, attempt.block_id, own)
    # Once the lesson has been read, only a pass can have been missing.
    if enrolment.removed_at is None and await progress.has_read(work, enrolment, attempt.lesson_id):
        await progress.settle(work, [enrolment])


async def update_all(work: UnitOfWork, course_id: UUID, block_id: UUID) -> None:
    everyone = access.records().where(Attempt.course_id == course_id, Attempt.block_id == block_id)
    in_turn = everyone.with_only_columns(col(Enrolment.id)).order_by(col(Enrolment.id))
    await work.execute(in_turn.with_for_update(key_share=True, of=Enrolment))
    records = await _store(work, course_id, block_id, everyone)
    active = {each.enrolment.id: each.enrolment for each in records if each.enrolment.removed_at is None}
    await progress.settle(work, list(active.values()))


async def _store(work: UnitOfWork, course_id: UUID, block_id: UUID, chosen: access.Records) -> list[Record]:
    weighting = await work.session.get(Weighting, (course_id, block_id), populate_existing=True)
    records, scored = await access.fetch(work, chosen.order_by(col(Attempt.number))), defaultdict(list)
    for record in (each for each in records if each.tally.points is not None):
        scored[record.attempt.enrolment_id, record.attempt.round].append(record)
    if rows := [_row(own, weighting.counting if weighting else Counting.BEST) for own in scored.values()]:
        adding = insert(Result)
        changes = {name: adding.excluded[name] for name in _DERIVED}
        await work.execute(adding.on_conflict_do_update(constraint="pk_results", set_=changes), rows)
    return records


def _row(own: Sequence[Record], counting: Counting) -> dict[str, Any]:
    counted = own if counting is Counting.BEST else own[-1:]
    return own[0].attempt.model_dump(include={"organization_id", "enrolment_id", "round", "block_id"}) | {
        "earned": max(each.tally.percent or 0 for each in counted),
        "attempt_count": len(own),
        "is_waiting": any(each.tally.waiting_count for each in counted),
    }
