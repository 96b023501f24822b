"""When, how long and how often one student may take a quiz. Times are added in UTC, which no clock change moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from domain.attempts.entities import Accommodation
from domain.items.quiz import Quiz, Reveal

GRACE = timedelta(seconds=10)  # for an answer that was on its way when time ran out


@dataclass(frozen=True)
class Terms:
    quiz: Quiz
    opens_at: datetime | None
    closes_at: datetime | None
    last_closes_at: datetime | None  # for whoever has longest
    time_limit: timedelta | None
    max_attempts: int | None

    def deadline(self, started_at: datetime) -> datetime | None:
        ends = started_at.astimezone(UTC) + self.time_limit if self.time_limit else None
        return min(filter(None, (ends, self.closes_at)), default=None)

    def shows_answers(self, attempts_used: int, moment: datetime) -> bool:
        has_closed = self.last_closes_at is not None and moment > self.last_closes_at + GRACE
        match self.quiz.reveal:
            case Reveal.AFTER_SUBMITTING:
                return True
            case Reveal.AFTER_LAST_ATTEMPT:
                return has_closed or (self.max_attempts is not None and attempts_used >= self.max_attempts)
            case Reveal.AFTER_CLOSING:
                return has_closed
        return False


def instant(wall_time: datetime, time_zone: str) -> datetime:
    """A time that a clock change repeats is its first passing, and one that it skips falls after the change."""
    return wall_time.replace(tzinfo=ZoneInfo(time_zone), fold=0).astimezone(UTC)


def terms_of(
    quiz: Quiz, block_id: UUID, time_zone: str, granted: Sequence[Accommodation], enrolment_id: UUID | None
) -> Terms:
    """`granted` are all the course's. Where several apply, the most generous counts."""
    relevant = [each for each in granted if each.block_id in (None, block_id)]
    own = [each for each in relevant if each.enrolment_id in (None, enrolment_id)]
    limit = timedelta(minutes=quiz.time_limit_minutes) if quiz.time_limit_minutes else None

    def extra_time(rows: Sequence[Accommodation]) -> timedelta:
        added = (timedelta(minutes=r.extra_minutes) + (limit or timedelta()) * r.extra_percent / 100 for r in rows)
        return max(added, default=timedelta())

    def closing(rows: Sequence[Accommodation]) -> datetime | None:
        """Extra time moves it too, or an exam that lasts its whole window would take the time back."""
        times = filter(None, (quiz.closes_at, *(each.closes_at for each in rows)))
        return max(instant(each, time_zone) for each in times) + extra_time(rows) if quiz.closes_at else None

    return Terms(
        quiz=quiz,
        opens_at=instant(quiz.opens_at, time_zone) if quiz.opens_at else None,
        closes_at=closing(own),
        last_closes_at=closing(relevant),
        time_limit=limit and limit + extra_time(own),
        max_attempts=quiz.max_attempts and quiz.max_attempts + max((each.extra_attempts for each in own), default=0),
    )
