"""Fits subjects and their reviews into the days before an exam. It knows no clock and no database."""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

SLOT = 5  # minutes
LEARNING_SHARE = 0.75  # of the time, if that is enough; the rest is kept for review
REVIEW_GAPS = (1, 3, 7, 14, 30, 60, 120)  # days after learning
LONGEST_REVIEW = 3  # slots


class Unit(NamedTuple):
    key: str
    minutes: int  # still to be learnt
    need: float  # what has the least is the first to be left out
    whole_minutes: int = 0
    learnt_on: date | None = None  # if nothing is left


class Entry(NamedTuple):
    day: date
    key: str
    minutes: int
    is_review: bool


class Schedule(NamedTuple):
    entries: list[Entry]  # by day, and reviews first
    left_out: list[str]
    minutes_lacking: int


def study_days(first: date, exam: date, days_off: Collection[int]) -> list[date]:
    days = (first + timedelta(each) for each in range((exam - first).days))
    return [each for each in days if each.weekday() not in days_off]


def schedule(units: Sequence[Unit], days: Sequence[date], minutes: Sequence[int]) -> Schedule:
    """`minutes` are what each of the days has room for."""
    room, fresh = [each // SLOT for each in minutes], [each for each in units if each.minutes > 0]
    kept = _what_fits(fresh, sum(room))
    entries = _learning(kept, days, room)
    learnt = {e.key: e.learnt_on for e in units if e.learnt_on and not e.minutes} | {e.key: e.day for e in entries}
    entries += _reviews(
        sorted((each for each in units if each.key in learnt), key=lambda e: -e.need), learnt, days, room
    )
    left_out = [each for each in fresh if each not in kept]
    lacking = SLOT * (sum(map(_slots, fresh)) - sum(each // SLOT for each in minutes)) if left_out else 0
    return Schedule(
        sorted(entries, key=lambda each: (each.day, not each.is_review)), [e.key for e in left_out], lacking
    )


def _slots(unit: Unit) -> int:
    return math.ceil(unit.minutes / SLOT)


def _what_fits(units: Sequence[Unit], room: int) -> list[Unit]:
    """Of equals, the earlier, since later ones build on it. If not even one fits, as much of it as does."""
    kept, ranked = set[str](), sorted(units, key=lambda each: -each.need)
    for each in ranked:
        if _slots(each) <= room:
            kept.add(each.key)
            room -= _slots(each)
    if units and room and not kept:
        return [ranked[0]._replace(minutes=room * SLOT)]
    return [each for each in units if each.key in kept]


def _learning(units: Sequence[Unit], days: Sequence[date], room: list[int]) -> list[Entry]:
    """At an even pace, which never falls behind, so that all is placed. It uses up `room`."""
    total, waiting = sum(map(_slots, units)), [(each.key, _slots(each)) for each in reversed(units)]
    span, entries, passed, placed = max(total, math.floor(LEARNING_SHARE * sum(room)), 1), [], 0, 0
    for at, day in enumerate(days):
        passed += room[at]
        while waiting and room[at] and placed * span < passed * total:
            key, slots = waiting.pop()
            taken = min(slots, room[at])
            waiting += [(key, slots - taken)] * (taken < slots)
            entries.append(Entry(day, key, taken * SLOT, is_review=False))
            room[at], placed = room[at] - taken, placed + taken
    return entries


def _reviews(units: Sequence[Unit], learnt: dict[str, date], days: Sequence[date], room: list[int]) -> list[Entry]:
    """In what time is left: everything's first review, a last one before the exam, and then the later gaps."""
    entries, seen = [], set[tuple[str, date]]()

    def place(unit: Unit, choices: range) -> None:
        slots = min(math.ceil(max(unit.whole_minutes, unit.minutes, 1) / SLOT / 4), LONGEST_REVIEW)
        at = next(
            (e for e in choices if room[e] and days[e] > learnt[unit.key] and (unit.key, days[e]) not in seen), None
        )
        if at is not None:
            entries.append(Entry(days[at], unit.key, min(slots, room[at]) * SLOT, is_review=True))
            seen.add((unit.key, days[at]))
            room[at] -= min(slots, room[at])

    for gap in REVIEW_GAPS:
        for unit in units:
            due = learnt[unit.key] + timedelta(gap)
            place(unit, range(bisect_left(days, due), bisect_left(days, due + timedelta(max(gap, 4)))))
        for unit in units if gap == REVIEW_GAPS[0] else ():
            place(unit, range(len(days) - 1, len(days) - 1 - math.ceil(len(days) / 5), -1))
    return entries
