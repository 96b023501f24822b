import csv
import io

from tests.support.courses import (
    about_course,
    complete,
    publish,
    write_lessons,
)


async def spreadsheet(person, path, delimiter=",", **headers):
    response = await person.http.get(f"/reports/{path}", headers=person.headers | headers)
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


async def test_a_report_counts_by_course_lesson_and_day(product, author, student):
    knots, tides = await write_lessons(author, "Knots", "Tides")
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=True)
    await author.mutate("createAssignment", courseId=author.course, title="All of it", dueDate="2020-01-06")
    await publish(author)
    await complete(student, knots, tides)
    await complete(await product.student_of(author), knots)
    await product.student_of(author)
    figures = "students started completed overdue validCertificates lessons { completed } days { lessonsCompleted }"
    report = await about_course(author, "courseReport", figures)
    assert sum(day["lessonsCompleted"] for day in report.pop("days")) == 3
    assert report == {
        "students": 3,
        "started": 2,
        "completed": 1,
        "overdue": 2,
        "validCertificates": 1,
        "lessons": [{"completed": 2}, {"completed": 1}],
    }
    rows = await spreadsheet(author, f"students.csv?course={author.course}")
    assert {row["Progress %"]: row["Certificate status"] for row in rows} == {"100": "Valid", "50": "", "0": ""}
    assert [(row["Course"], row["Completed"]) for row in await spreadsheet(author, "courses.csv")] == [
        ("Seamanship", "1")
    ]


async def test_names_stay_text_in_a_spreadsheet(product, author):
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    for name in ("=1+1", "+SUM(A1)", "-2", "@here", 'Zoë "Z"; Müller, Jr'):
        await product.person(name=name, inviteCode=link["code"])
    expected = ["'+SUM(A1)", "'-2", "'=1+1", "'@here", 'Zoë "Z"; Müller, Jr']
    assert [row["Name"] for row in await spreadsheet(author, "students.csv")] == expected
    in_russian = await spreadsheet(author, "students.csv", ";", **{"accept-language": "ru"})
    assert [row["Имя"] for row in in_russian] == expected


async def test_only_a_courses_authors_get_its_spreadsheet(product, author, student):
    path = f"/reports/students.csv?course={author.course}"
    people = (product.guest(), student, await product.author())
    assert [(await each.http.get(path, headers=each.headers)).status_code for each in people] == [401, 403, 404]
    assert await spreadsheet(student, "students.csv") == []
