"""Seeded properties: a plan fits, whatever its dates, time zone and budget."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bench.client import Refused
from domain.profiles import own
from domain.study.plans import syllabus
from domain.study.plans.scheduling import SLOT, Unit, schedule, study_days
from tests.support.study import PLAN, made, tasks_in

WEEK = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"]
AWKWARD_ZONES = ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe", "America/Santiago", "Asia/Kathmandu"]


@pytest.mark.parametrize("seed", range(10))
def test_any_schedule_fits_its_days_and_accounts_for_every_subject(seed):
    chance = random.Random(seed)
    for _ in range(200):
        first, off = date(2024, 1, 1) + timedelta(chance.randrange(3000)), chance.sample(range(7), chance.randrange(7))
        exam = first + timedelta(chance.choice([1, 2, 7, chance.randint(1, 60), chance.randint(1, 1098)]))
        days, budget = study_days(first, exam, off), chance.choice([5, 7, 30, chance.randint(5, 720)])
        sizes = [chance.choice([1, 40, chance.randint(1, 6000)]) for _ in range(chance.randint(1, 40))]
        units = [Unit(str(at), each, chance.random(), each) for at, each in enumerate(sizes)]
        room = dict.fromkeys(days, budget) | {day: chance.randint(0, budget) for day in days[:1]}
        entries, left_out, lacking = schedule(units, days, list(room.values()))

        spent, learnt, last = Counter(), Counter(), {}
        for day, key, minutes, is_review in entries:
            assert first <= day < exam and day.weekday() not in off and minutes > 0  # noqa: PT018
            spent[day] += minutes
            if not is_review:
                learnt[key], last[key] = learnt[key] + minutes, day
        assert all(spent[day] <= room[day] for day in spent)
        assert all(each.day > last[each.key] for each in entries if each.is_review)
        assert left_out == [each.key for each in units if learnt[each.key] < each.minutes]
        shortfall = SLOT * (sum(-(-each // SLOT) for each in sizes) - sum(each // SLOT for each in room.values()))
        assert (bool(left_out), lacking) == (shortfall > 0, max(shortfall, 0))


@pytest.mark.parametrize("seed", range(3))
async def test_a_plan_fits_from_the_students_own_today_in_any_time_zone(product, monkeypatch, seed):
    chance, person = random.Random(seed), await product.person()
    for zone in [*AWKWARD_ZONES, *chance.sample(sorted(available_timezones()), 8)]:
        moment = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=chance.randrange(2 * 366 * 24 * 60))
        monkeypatch.setattr(own, "now", lambda moment=moment: moment)
        await person.mutate("updateProfile", "timeZone", timeZone=zone)
        today, budget = moment.astimezone(ZoneInfo(zone)).date(), chance.randint(5, 180)
        exam, off = today + timedelta(chance.choice([0, 1, 2, 9, 70])), chance.sample(WEEK, chance.randrange(7))
        free = [d for n in range((exam - today).days) if WEEK[(d := today + timedelta(n)).weekday()] not in off]
        terms = {"examDate": exam.isoformat(), "dailyMinutes": budget, "daysOff": off, "corpusId": None}
        making = made(person, "createStudyPlan", syllabus="Knots\nTides, 2 h\nLights (15 min)", **terms)
        if not free:
            with pytest.raises(Refused, match=r"after today|day off"):
                await making
            continue
        plan = await person.get("studyPlan", await making, PLAN)
        assert plan["days"][0]["date"] == free[0].isoformat()
        assert {each["date"] for each in plan["days"]} <= {each.isoformat() for each in free}
        assert all(sum(task["minutes"] for task in each["tasks"]) <= budget for each in plan["days"])
        assert {each["title"] for each in tasks_in(plan)} | set(plan["leftOut"]) == {"Knots", "Tides", "Lights"}


def test_what_is_needed_least_is_left_out_first():
    units = [Unit("known", 30, 0.1), Unit("new", 30, 0.6), Unit("weak", 30, 0.9)]
    assert schedule(units, [date(2030, 1, 1)], [60]).left_out == ["known"]


def test_reviews_come_at_widening_gaps():
    days = study_days(date(2030, 1, 1), date(2030, 2, 10), [])
    entries = schedule([Unit("a", 20, 1)], days, [30] * len(days)).entries
    assert [days.index(each.day) for each in entries if each.is_review] == [1, 3, 7, 14, 30, 39]


def test_a_syllabus_is_read_as_people_type_it():
    typed = "1. Knots\r\n\r\n- Tides – 1,5 h\r\n2.1 Rule 5\r\n• Огни (20 мин)\r\n---\r\nThe 100 m sprint"
    read = [(each["title"], each["minutes"]) for each in syllabus.subjects_in(typed)]
    assert read == [("Knots", 40), ("Tides", 90), ("Rule 5", 40), ("Огни", 20), ("The 100 m sprint", 40)]
