"""Attempts at widgets, which the server scores, and at embeds, which report for themselves."""

from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from domain.attempts import access, log, results
from domain.attempts.entities import Event, LogEntry
from domain.attempts.sitting import MAX_ATTEMPTS
from domain.blocks import kinds
from domain.blocks.kinds import BlockKind
from domain.citations.entities import Citation
from domain.core.documents import parsed
from domain.core.errors import Conflict, Invalid
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.curriculum import contents
from domain.curriculum.entities import Block
from domain.learning import enrolments
from domain.learning.entities import Enrolment
from domain.widgets import playing
from domain.widgets.dsl import WIDGET


class Report(StrEnum):
    STARTED = "STARTED"
    PROGRESS = "PROGRESS"
    SCORE = "SCORE"
    COMPLETED = "COMPLETED"


async def play_widget(
    work: UnitOfWork, course_id: UUID, block_id: UUID, response: Any
) -> tuple[playing.Outcome, list[Citation]]:
    """Each check, and each ending, is an attempt. Its sources are shown once it has been solved."""
    enrolment = await enrolments.mine_to_change(work, course_id)
    _, block = await access.open_block(work, enrolment, block_id, BlockKind.WIDGET)
    widget, given = WIDGET.validate_python(block.document), parsed(playing.MOVES, response, field="response")
    outcome = playing.play(widget, kinds.seed_for(work.runtime.keys, block.document), given)
    earlier = await access.at(work, enrolment, block_id)
    if outcome.share is not None and (playing.keeps_secrets(widget) or not earlier):
        record = await _begin(work, enrolment, block, len(earlier))
        words = {"response": given.as_json()} if playing.keeps_secrets(widget) else None
        await log.append(work, record, Event.REPORTED, words=words, report=Report.COMPLETED, share=outcome.share)
        record.tally.finished_at, record.tally.points, record.tally.max_points = now(), outcome.share, 1
        await results.update(work, record)
    sources = (await contents.with_sources(work, course_id, [block]))[0].sources if outcome.share == 1 else ()
    return outcome, [each.citation for each in sources if not each.material.is_authors_only]


async def report(work: UnitOfWork, course_id: UUID, block_id: UUID, what: Report, share: float | None) -> log.Record:
    """Starting again after completing begins a new attempt. Completing with no score counts in full."""
    if (share is None and what in (Report.PROGRESS, Report.SCORE)) or not 0 <= (share or 0) <= 1:
        raise Invalid("Give a number from 0 to {limit}.", field="value", limit=1)
    enrolment = await enrolments.mine_to_change(work, course_id)
    _, block = await access.open_block(work, enrolment, block_id, BlockKind.EMBED)
    earlier = await access.at(work, enrolment, block_id)
    is_new = not earlier or (what is Report.STARTED and earlier[-1].tally.finished_at)
    record = await _begin(work, enrolment, block, len(earlier)) if is_new else earlier[-1]
    facts: dict[str, Any] = {"report": what, "share": share}
    own = select(LogEntry).filter_by(attempt_id=record.attempt.id).order_by(col(LogEntry.number).desc()).limit(1)
    if (last := await work.first(own)) and last.facts == facts:
        return record
    await log.append(work, record, Event.REPORTED, **facts)
    if what in (Report.SCORE, Report.COMPLETED):
        tally = record.tally
        tally.points = next(each for each in (share, tally.points, 1) if each is not None)
        tally.max_points, tally.finished_at = 1, tally.finished_at or (now() if what is Report.COMPLETED else None)
        await results.update(work, record)
    return record


async def _begin(work: UnitOfWork, enrolment: Enrolment, block: Block, earlier: int) -> log.Record:
    if earlier >= MAX_ATTEMPTS:
        raise Conflict("This attempt can take no more changes.")
    return await access.begin(work, enrolment, block, earlier + 1, rules={"title": block.document["title"]})
