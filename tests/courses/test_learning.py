from datetime import UTC, datetime, timedelta

from domain.learning import notices
from tests.support.courses import (
    about_course,
    complete,
    lessons_in,
    mail_to,
    publish,
    published_for,
    put_in_group,
    standing_of,
    write_lessons,
)
from tests.support.product import refusal


async def test_linear_order_is_enforced_by_the_server(author, student):
    knots, tides = await write_lessons(author, "Knots", "Tides")
    await author.mutate("updateCourse", courseId=author.course, navigation="LINEAR")
    await publish(author)
    assert [(each["isLocked"], len(each["blocks"])) for each in lessons_in(await published_for(student))] == [
        (False, 1),
        (True, 0),
    ]
    alone = await student.get("course", author.course, f'published {{ lesson(id: "{tides}") {{ blocks {{ text }} }} }}')
    assert alone["published"]["lesson"]["blocks"] == []
    for name, more in (("visitLesson", {}), ("completeLesson", {}), ("createPost", {"text": "Hello"})):
        assert (await refusal(student.mutate(name, courseId=author.course, lessonId=tides, **more))).code == "FORBIDDEN"
    assert (await complete(student, knots))["nextLessonId"] == tides
    assert (await complete(student, tides))["completedAt"]


async def test_continuing_leads_to_the_lesson_that_was_left_open(author, student):
    _, tides, charts = await write_lessons(author, "Knots", "Tides", "Charts")
    await publish(author)
    await student.mutate("visitLesson", courseId=author.course, lessonId=tides)
    assert (await standing_of(student))["nextLessonId"] == tides
    assert (await complete(student, tides))["nextLessonId"] == charts


async def test_time_counts_between_visits_but_not_across_an_absence(product, author, student):
    [knots] = await write_lessons(author, "Knots")
    await publish(author)
    for away in (0, 30, 3600):
        product.sql(
            "UPDATE enrolments SET last_seen_at = last_seen_at - %s WHERE course_id = %s",
            timedelta(seconds=away),
            author.course,
        )
        await student.mutate("visitLesson", courseId=author.course, lessonId=knots)
    assert 30 <= (await standing_of(student))["seconds"] < 3600


async def test_a_due_date_is_in_the_courses_time_zone_through_a_clock_change(author):
    await author.mutate("updateCourse", courseId=author.course, timeZone="Europe/Berlin")
    for day in ("2031-03-29", "2031-03-30"):
        await author.mutate("createAssignment", courseId=author.course, title=day, dueDate=day, dueTime="09:00")
    due = [
        datetime.fromisoformat(each["dueAt"]).astimezone(UTC).hour
        for each in await about_course(author, "assignments", "dueAt")
    ]
    assert due == [8, 7]
    assert (
        await refusal(author.mutate("updateCourse", courseId=author.course, timeZone="Mars/Olympus"))
    ).field == "timeZone"


async def test_an_assignment_binds_its_group_and_reminds_those_behind_once(product, author, student):
    knots, tides = await write_lessons(author, "Knots", "Tides")
    await publish(author)
    other, group = await product.student_of(author), await put_in_group(author, student, "Evening")
    soon = datetime.now(UTC) + timedelta(hours=3)
    terms = {"courseId": author.course, "groupId": group}
    await author.mutate("createAssignment", title="Past", dueDate="2020-01-06", partId=knots, **terms)
    await author.mutate(
        "createAssignment", title="Soon", dueDate=f"{soon:%F}", dueTime=f"{soon:%R}", partId=tides, **terms
    )
    for _ in range(2):
        await notices.send_reminders(product.runtime)
    assert [mail["subject"] for mail in await mail_to(product, student.email)] == ["Due soon: Soon"]
    assert ((await standing_of(other))["duties"], await mail_to(product, other.email)) == ([], [])
    assert [each["status"] for each in (await standing_of(student))["duties"]] == ["OVERDUE", "OPEN"]
    tallies = (await about_course(author, "courseReport", "assignments { students done overdue }"))["assignments"]
    assert tallies == [{"students": 1, "done": 0, "overdue": each} for each in (1, 0)]
    today = "{ today { duties { assignment { title courseId } } } }"
    due = [each["assignment"] for each in (await student.query(today))["duties"]]
    assert due == [{"title": each, "courseId": author.course} for each in ("Past", "Soon")]
    assert "Due at 23:59: Past" in (await product.browser().get(await student.query("{ calendarUrl }"))).text
    assert [each["status"] for each in (await complete(student, knots, tides))["duties"]] == ["DONE_LATE", "DONE"]
    assert await student.query(today) == await other.query(today) == {"duties": []}
