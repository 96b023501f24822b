"""Adding to an attempt's log, and reading it back. Whoever adds holds the lock on its enrolment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy.dialects.postgresql import distinct_on
from sqlmodel import col, select

from domain.attempts.entities import Attempt, Event, LogEntry, ReviewReason, Tally, Words
from domain.core.errors import Conflict
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.items.scoring import RESPONSE, Response
from domain.learning.entities import Enrolment

MAX_ENTRIES = 20_000  # of a student's making, in one attempt


class Record(NamedTuple):
    attempt: Attempt
    tally: Tally
    enrolment: Enrolment


@dataclass
class Trail:
    """The latest entry of each sort about one question."""

    entries: dict[Event, LogEntry] = field(default_factory=dict)
    words: dict[Event, dict[str, Any]] = field(default_factory=dict)
    mark: dict[str, Any] = field(default_factory=dict)  # its `share` by the key, its `points`, and its `rubric`

    @property
    def response(self) -> Response:
        return RESPONSE.validate_python(self.words.get(Event.ANSWERED, {}).get("response", {}))

    @property
    def suggestion(self) -> dict[str, Any] | None:
        """One that was made by the rubric that is in force."""
        entry = self.entries.get(Event.SUGGESTED)
        return entry.facts if entry and entry.facts["rubric"] == self.mark.get("rubric") else None

    @property
    def override(self) -> float | None:
        entry = self.entries.get(Event.OVERRIDDEN)
        return entry.facts["share"] if entry else None

    @property
    def share(self) -> float | None:
        suggested = self.suggestion["share"] if self.suggestion and self.suggestion["stands"] else None
        return next((each for each in (self.override, self.mark.get("share"), suggested) if each is not None), None)

    @property
    def is_disputed(self) -> bool:
        asked, answered = (self.entries.get(each) for each in (Event.DISPUTED, Event.OVERRIDDEN))
        return asked is not None and (answered is None or answered.number < asked.number)

    @property
    def review_reason(self) -> ReviewReason | None:
        if self.is_disputed:
            return ReviewReason.DISPUTED
        if self.share is None:
            return ReviewReason.DOUBTFUL if self.suggestion else ReviewReason.UNGRADED
        return None


Trails = defaultdict[UUID, Trail]  # by question


async def append(
    work: UnitOfWork,
    record: Record,
    event: Event,
    question_id: UUID | None = None,
    *,
    words: dict[str, Any] | None = None,
    file_id: UUID | None = None,
    **facts: Any,
) -> LogEntry:
    attempt, tally, _ = record
    if event in (Event.ANSWERED, Event.REPORTED) and tally.entry_count >= MAX_ENTRIES:
        raise Conflict("This attempt can take no more changes.")
    tally.entry_count += 1
    entry = LogEntry(
        organization_id=attempt.organization_id,
        attempt_id=attempt.id,
        number=tally.entry_count,
        event=event,
        question_id=question_id,
        author_id=work.principal.user_id if event is Event.OVERRIDDEN else None,
        facts=facts,
    )
    await work.insert([entry])
    if words is not None:
        await work.insert(
            [Words(entry_id=entry.id, organization_id=entry.organization_id, content=words, file_id=file_id)]
        )
    work.changed(attempt.id)
    return entry


async def trails(work: UnitOfWork, attempt_id: UUID, question_id: UUID | None = None) -> Trails:
    return (await trails_of_all(work, [attempt_id], question_id))[attempt_id]


async def trails_of_all(
    work: UnitOfWork, attempt_ids: Sequence[UUID], question_id: UUID | None = None
) -> dict[UUID, Trails]:
    """Superseded entries stay in the database, so an essay's many drafts cost nothing to read."""
    sort = col(LogEntry.attempt_id), col(LogEntry.question_id), col(LogEntry.event)
    chosen = select(LogEntry.id).where(among(LogEntry.attempt_id, attempt_ids))
    chosen = chosen.where(LogEntry.question_id == question_id) if question_id else chosen
    latest = chosen.ext(distinct_on(*sort)).order_by(*sort, col(LogEntry.number).desc())
    found: dict[UUID, Trails] = {each: defaultdict(Trail) for each in attempt_ids}
    rows = select(LogEntry, Words.content).outerjoin(Words).where(col(LogEntry.id).in_(latest.correlate(None)))
    for entry, words in await work.session.exec(rows):
        if entry.event is Event.MARKED:
            for key, mark in entry.facts["marks"].items():
                found[entry.attempt_id][UUID(key)].mark = mark
        elif entry.question_id:
            trail = found[entry.attempt_id][entry.question_id]
            trail.entries[entry.event], trail.words[entry.event] = entry, dict(words or {})
    return found


async def history(work: UnitOfWork, attempt_id: UUID) -> list[tuple[LogEntry, dict[str, Any]]]:
    """All but the answers, oldest first."""
    own = select(LogEntry, Words.content).outerjoin(Words).where(LogEntry.attempt_id == attempt_id)
    rows = await work.session.exec(own.where(LogEntry.event != Event.ANSWERED).order_by(col(LogEntry.number)))
    return [(entry, dict(words or {})) for entry, words in rows]
