import random
from datetime import UTC, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest

from domain.attempts.entities import Accommodation
from domain.attempts.terms import instant, terms_of
from domain.bank.revisions import Label, deal
from domain.core.errors import Invalid
from domain.items.quiz import Quiz

BLOCK, STUDENT, OTHER = (UUID(int=number) for number in (1, 2, 3))
# Both hemispheres, a change of half an hour, and one at midnight.
ZONES = ("Europe/Berlin", "America/New_York", "Australia/Sydney", "Australia/Lord_Howe", "America/Santiago")


def clock_changes(zone):
    hours = [datetime(2027, 1, 1, tzinfo=UTC) + timedelta(hours=each) for each in range(365 * 24)]
    offsets = [each.astimezone(ZoneInfo(zone)).utcoffset() for each in hours]
    return [hours[at] for at in range(1, len(hours)) if offsets[at] != offsets[at - 1]]


def extra(student, **more):
    return Accommodation(organization_id=BLOCK, course_id=BLOCK, enrolment_id=student, **more)


@pytest.mark.parametrize("zone", ZONES)
def test_a_clock_change_neither_adds_nor_takes_time(zone):
    changes, rng, crossings = clock_changes(zone), random.Random(zone), 0
    assert len(changes) == 2
    for _ in range(500):
        began = (rng.choice(changes) - timedelta(minutes=rng.randint(0, 240))).astimezone(ZoneInfo(zone))
        minutes, percent = rng.randint(30, 300), rng.choice([0, 25, 100])
        granted = [extra(STUDENT, extra_percent=percent)]
        deadline = terms_of(Quiz(title="T", time_limit_minutes=minutes), BLOCK, zone, granted, STUDENT).deadline(began)
        assert deadline.timestamp() - began.timestamp() == pytest.approx(minutes * 60 * (1 + percent / 100))
        crossings += deadline.astimezone(began.tzinfo).utcoffset() != began.utcoffset()
    assert crossings > 200


@pytest.mark.parametrize("zone", ZONES)
def test_a_quiz_closes_when_the_courses_clock_first_reaches_its_time(zone):
    changes, rng = clock_changes(zone), random.Random(zone)
    for _ in range(200):
        change = rng.choice(changes)
        minutes = [change + timedelta(minutes=each) for each in range(-300, 300, 5)]
        shown = {each: each.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for each in minutes}
        wall_time = shown[minutes[0]] + timedelta(minutes=5 * rng.randint(1, 90))
        terms = terms_of(Quiz(title="T", closes_at=wall_time, time_limit_minutes=900), BLOCK, zone, [], STUDENT)
        reached = next(each for each in minutes if shown[each] >= wall_time)
        if wall_time in shown.values():
            assert terms.deadline(minutes[0]) == reached
        else:  # the change skips it, and no student may lose by that
            assert reached <= terms.deadline(minutes[0]) <= reached + timedelta(hours=1)


def test_answers_wait_for_the_student_who_has_longest():
    closes = datetime.fromisoformat("2027-03-28T01:30")
    quiz, granted = Quiz(title="T", closes_at=closes, reveal="AFTER_CLOSING"), [extra(OTHER, extra_minutes=60)]
    terms, closed = terms_of(quiz, BLOCK, "Europe/Berlin", granted, STUDENT), instant(closes, "Europe/Berlin")
    assert terms.closes_at == closed == datetime(2027, 3, 28, 0, 30, tzinfo=UTC)
    assert [terms.shows_answers(1, closed + timedelta(minutes=each)) for each in (-1, 59, 61)] == [False, False, True]


def test_overlapping_draws_are_filled_whenever_the_bank_can_fill_them():
    tags = [["knots", "sails"], ["knots", "sails"], ["knots"], ["knots"]]
    labels = [Label(UUID(int=at), UUID(int=at), each, "EASY") for at, each in enumerate(tags)]
    draws = [{"count": 2, "tags": ["Knots"]}, {"count": 2, "tags": ["sails"]}]
    for seed in range(50):
        paper = deal(Quiz(title="T", draws=draws), labels, random.Random(seed))
        assert [{each.question_id.int for each in half} for half in (paper[:2], paper[2:])] == [{2, 3}, {0, 1}]
    with pytest.raises(Invalid):
        deal(Quiz(title="T", draws=[*draws, {"count": 1}]), labels, random.Random(0))
