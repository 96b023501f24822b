import asyncio
import json

import psycopg
import pytest

from domain.attempts import overdue, sitting
from tests.support.courses import complete, lessons_in, publish, published_for, standing_of, write_lessons
from tests.support.product import refusal
from tests.support.quizzes import (
    add_question,
    add_quiz,
    change_quiz,
    choice,
    grades_of,
    number,
    one_of_each_kind,
    reread,
    run_clock_out,
    save,
    sit,
    start,
    submit,
)


async def test_every_kind_is_marked_and_its_key_is_accepted_as_an_answer(author, student):
    quiz = await add_quiz(author, *await one_of_each_kind(author))
    await publish(author)
    attempt = await start(student, quiz)
    assert {item["solution"] for item in attempt["items"]} == {None}
    for at, item in enumerate((await reread(author, attempt))["items"]):
        await save(student, attempt, at, item["solution"]["key"])
    marked = await submit(student, attempt)
    assert (marked["points"], marked["maxPoints"], marked["waitingCount"]) == (10, 11, 1)
    picture = f"/attempts/{attempt['id']}/files/{attempt['items'][-1]['view']['picture']['attachmentId']}"
    assert (await student.http.get(picture, headers=student.headers)).headers["content-type"] == "image/png"
    stranger = await author.product.student_of(author)
    assert (await stranger.http.get(picture, headers=stranger.headers)).status_code == 404
    assert (await refusal(reread(stranger, attempt))).code == "NOT_FOUND"


async def test_starting_and_submitting_twice_at_once_count_once(product, author, student):
    quiz = await add_quiz(author, choice(), maxAttempts=1)
    await publish(author)
    started = await asyncio.gather(*(start(student, quiz) for _ in range(5)))
    assert len({each["id"] for each in started}) == 1
    await save(student, started[0], 0, "Red")
    ended = await asyncio.gather(*(submit(student, started[0]) for _ in range(5)))
    assert len({(each["finishedAt"], each["percent"]) for each in ended}) == 1
    events = product.sql("SELECT event FROM attempt_entries WHERE attempt_id = %s ORDER BY number", started[0]["id"])
    assert events == [("ANSWERED",), ("SUBMITTED",), ("MARKED",)]
    assert "all your attempts" in (await refusal(start(student, quiz))).message
    assert (await refusal(save(student, started[0], 0, "Green"))).code == "CONFLICT"


async def test_a_second_tab_sees_the_same_paper_and_cannot_overwrite_an_answer_unseen(author, student):
    quiz = await add_quiz(author, choice(), number(2), shufflesQuestions=True)
    await publish(author)
    attempt = await start(student, quiz)
    at = [item["view"]["kind"] for item in attempt["items"]].index("NUMERIC")
    first = await save(student, attempt, at, "1", replaces=0, sender="one")
    assert await save(student, attempt, at, "1", replaces=0, sender="one") == first
    second = await save(student, attempt, at, "2", replaces=0, sender="one")  # the first reply was lost
    assert (await refusal(save(student, attempt, at, "3", replaces=first, sender="two"))).field == "replaces"
    again = await start(student, quiz)
    assert [item["view"] for item in again["items"]] == [item["view"] for item in attempt["items"]]
    assert (again["items"][at]["response"]["text"], again["items"][at]["answerNumber"]) == ("2", second)


@pytest.mark.parametrize("table", ["attempts", "attempt_entries"])
@pytest.mark.parametrize("change", ["UPDATE {} SET number = number + 50", "DELETE FROM {}"])
async def test_the_database_refuses_to_change_an_attempt_even_for_its_owner(product, author, student, table, change):
    quiz = await add_quiz(author, choice())
    await publish(author)
    await sit(student, quiz, "Red")
    with pytest.raises(psycopg.Error, match=r"append-only|only be added|never"):
        product.sql(f"{change.format(table)} WHERE organization_id = %s", author.organization)
    await author.act_on("deleteCourse", author.course)
    assert product.sql(f"SELECT count(*) FROM {table} WHERE organization_id = %s", author.organization) == [(0,)]


async def test_time_running_out_submits_what_was_saved(product, author, student):
    quiz = await add_quiz(author, choice(), number(2), timeLimitMinutes=10)
    await publish(author)
    attempt = await start(student, quiz)
    assert 590 < attempt["secondsLeft"] <= 600
    run_clock_out(product, attempt, seconds_ago=1)
    await save(student, attempt, 0, "Red")  # it was on its way
    run_clock_out(product, attempt)
    await overdue.sweep(product.runtime, sitting.end_if_overdue)
    assert (await grades_of(student))["grades"][0]["percent"] == 50
    assert "too late" in (await refusal(save(student, attempt, 1, "2"))).message
    ended = await student.get("attempt", attempt["id"], "startedAt deadline finishedAt")
    assert ended["finishedAt"] == max(ended["deadline"], ended["startedAt"])  # not when the worker got to it


async def test_a_late_answer_is_refused_even_before_the_worker_has_ended_the_attempt(product, author, student):
    quiz = await add_quiz(author, choice(), timeLimitMinutes=10)
    await publish(author)
    run_clock_out(product, attempt := await start(student, quiz))
    assert (await refusal(save(student, attempt, 0, "Red"))).code == "CONFLICT"
    assert (await grades_of(student))["grades"][0]["percent"] == 0


async def test_an_answer_that_arrived_in_time_is_kept_however_long_it_queues(product, author, student):
    quiz = await add_quiz(author, choice(), timeLimitMinutes=10)
    await publish(author)
    run_clock_out(product, attempt := await start(student, quiz), seconds_ago=30)
    await overdue.sweep(product.runtime, sitting.end_if_overdue)
    run_clock_out(product, attempt, seconds_ago=7)
    async with product.runtime.engine.connect() as rival:
        await rival.exec_driver_sql("BEGIN; LOCK enrolments IN EXCLUSIVE MODE")
        saving = asyncio.create_task(save(student, attempt, 0, "Red"))
        await asyncio.sleep(4)
    await saving
    assert (await reread(student, attempt))["percent"] == 100


async def test_extra_time_reaches_a_running_attempt_and_only_its_student(product, author, student):
    quiz, other = await add_quiz(author, choice(), timeLimitMinutes=10, maxAttempts=1), await product.student_of(author)
    await publish(author)
    attempt, whose = await start(student, quiz), (await standing_of(student))["id"]
    await author.mutate(
        "grantAccommodation", courseId=author.course, enrolmentId=whose, extraPercent=50, extraAttempts=1
    )
    assert 890 < (await reread(student, attempt))["secondsLeft"] <= 900
    assert (await start(other, quiz))["secondsLeft"] <= 600
    await submit(student, attempt)
    assert (await start(student, quiz))["number"] == 2


async def test_a_quiz_is_open_only_between_its_times(author, student):
    early = await add_quiz(author, choice(), opensAt="2150-01-01T09:00")
    late = await add_quiz(author, choice(), closesAt="2020-01-01T09:00", isGraded=True)
    await publish(author)
    assert "hasn't opened" in (await refusal(start(student, early))).message
    assert "has closed" in (await refusal(start(student, late))).message
    grades = await grades_of(student)
    assert (grades["total"], [each["isMissed"] for each in grades["grades"]]) == (0, [False, True])
    await author.mutate(
        "grantAccommodation", courseId=author.course, blockId=late["block"], closesAt="2150-01-01T09:00"
    )
    assert (await start(student, late))["deadline"].startswith("2150-01-01T09:00")


async def test_an_attempt_left_open_closes_as_a_later_version_does(author, student):
    quiz = await add_quiz(author, choice())
    await publish(author)
    attempt = await start(student, quiz)
    await change_quiz(author, quiz, closesAt="2020-01-01T09:00")
    await publish(author, "movesStudents: true")
    assert "too late" in (await refusal(save(student, attempt, 0, "Red"))).message


async def test_draws_differ_between_attempts_and_come_from_the_bank_as_it_was_published(author, student):
    for value in range(8):
        await add_question(author, number(value, tags=["sums"], difficulty="EASY" if value < 6 else "HARD"))
    quiz = await add_quiz(author, draws=[{"count": 2, "tags": ["sums"], "difficulty": "EASY"}])
    await publish(author)
    await add_question(author, number(50, tags=["sums"], difficulty="EASY"))
    papers = [tuple(item["view"]["prompt"] for item in (await sit(student, quiz))["items"]) for _ in range(12)]
    assert len(set(papers)) > 2
    assert {prompt for paper in papers for prompt in paper} <= {number(each)["prompt"] for each in range(6)}
    await add_quiz(author, draws=[{"count": 3, "difficulty": "HARD"}])
    assert "too few questions" in (await refusal(publish(author))).message


async def test_a_pass_mark_gates_lessons_and_the_certificate(author, student):
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=True)
    first, second = await write_lessons(author, "Knots", "Sails")
    quiz = await add_quiz(author, choice(), number(2), lesson=first, passMark=100, gate="LATER_LESSONS")
    await publish(author)
    await sit(student, quiz, "Red", "3")
    assert "Seamanship test" in (await refusal(complete(student, first))).message
    assert [each["isLocked"] for each in lessons_in(await published_for(student))] == [False, True]
    await sit(student, quiz, "Red", "2")
    assert (await complete(student, first, second))["certificate"]["status"] == "VALID"


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ({}, [True, True]),
        ({"reveal": "AFTER_LAST_ATTEMPT", "maxAttempts": 2}, [False, True]),
        ({"reveal": "AFTER_CLOSING", "closesAt": "2150-01-01T09:00"}, [False, False]),
        ({"reveal": "NEVER"}, [False, False]),
    ],
)
async def test_answers_are_shown_when_the_rules_say(author, student, rules, shown):
    quiz = await add_quiz(author, choice(explanation="Port wine is red."), **rules)
    await publish(author)
    attempts = [await sit(student, quiz, "Green") for _ in shown]
    assert ["Port wine" in json.dumps(each) for each in attempts] == shown
