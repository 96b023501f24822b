"""A class that hands in at the same moment, and a gradebook that grows tenfold. Run: python -m bench.assessment"""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import httpx

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table

CLASS, SCHOOL = 100, 1000
QUESTIONS, QUIZZES = 20, 10
REPEATS = 7
ITEMS = "id percent items { questionId view response }"
PAGE = """query($id: ID!, $after: String) { gradebook(courseId: $id, first: 100, after: $after) {
    edges { node { total student { name email } grades { blockId percent isWaiting isMissed } } }
    pageInfo { hasNextPage endCursor } } }"""


async def main() -> None:
    print_machine()
    async with temporary_installation(COURSEWRIGHT_MODEL="none") as site:
        await site.start()
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        async with httpx.AsyncClient(base_url=site.url, timeout=120, trust_env=False, limits=limits) as http:
            author = await (await Client(http).sign_up()).become_author()
            quizzes = await _publish_quizzes(author)
            code = (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]
            students = [await Client(http, course=author.course).sign_up(inviteCode=code) for _ in range(CLASS)]
            rows = [
                ["One after another (baseline)", *await _hand_in(site, author, students, quizzes[0], is_rush=False)],
                ["All as their time runs out", *await _hand_in(site, author, students, quizzes[1], is_rush=True)],
            ]
            print_table(["100 students", "Answers kept", "Right scores", "Median wait", "Slowest", "All done"], rows)
            times = [await _time_gradebook(site, author, size) for size in (CLASS, SCHOOL)]
    ways = zip(("Every page of `gradebook`", "The CSV file"), *times, strict=True)
    rows = [[name, f"{1000 * few:.0f} ms", f"{1000 * many:.0f} ms", f"{many / few:.1f}"] for name, few, many in ways]
    print_table([f"Gradebook of {QUIZZES} quizzes", "100 students", "1,000 students", "Ratio (aim: 12 or less)"], rows)


async def _publish_quizzes(author: Client) -> list[str]:
    module = await author.mutate("addModule", courseId=author.course, title="Exams")
    lesson = await author.mutate("addLesson", moduleId=module["id"], title="Exams")
    entries = []
    for number in range(QUESTIONS):
        content = {"kind": "NUMERIC", "prompt": str(number), "ranges": [{"value": number}]}
        entries.append(
            {"questionId": (await author.mutate("createQuestion", courseId=author.course, content=content))["id"]}
        )
    rules = {"entries": entries, "isGraded": True, "timeLimitMinutes": 60, "shufflesQuestions": True}
    blocks = [
        await author.mutate("addBlock", lessonId=lesson["id"], kind="QUIZ", document=rules | {"title": f"Exam {at}"})
        for at in range(QUIZZES)
    ]
    await author.act_on("publishCourse", author.course)
    return [each["id"] for each in blocks]


async def _hand_in(
    site: Installation, author: Client, students: Sequence[Client], quiz: str, *, is_rush: bool
) -> list[str]:
    """Each has saved half their answers, and submits twice over with the rest."""
    chance, plans = random.Random(1), []
    for student in students:
        attempt = await student.mutate("startAttempt", ITEMS, courseId=student.course, blockId=quiz)
        texts = [str(int(each["view"]["prompt"]) + (chance.random() < 0.3)) for each in attempt["items"]]
        pairs = zip(attempt["items"], texts, strict=True)
        answers = [{"questionId": item["questionId"], "response": {"text": text}} for item, text in pairs]
        for answer in answers[: QUESTIONS // 2]:
            await student.mutate("saveAnswer", "number", attemptId=attempt["id"], **answer)
        plans.append((student, attempt["id"], answers))

    async def submit(student: Client, attempt_id: str, answers: list[dict[str, Any]]) -> float:
        began, rest = time.perf_counter(), answers[QUESTIONS // 2 :]
        await asyncio.gather(*(student.mutate("submitAttempt", attemptId=attempt_id, answers=rest) for _ in range(2)))
        return time.perf_counter() - began

    if is_rush:
        with site.connect_as_owner() as database:
            database.execute("UPDATE attempt_tallies SET deadline = now() WHERE finished_at IS NULL")
    began = time.perf_counter()
    waits = await asyncio.gather(*(submit(*p) for p in plans)) if is_rush else [await submit(*p) for p in plans]
    elapsed, kept, right = time.perf_counter() - began, 0, 0
    for _, attempt_id, answers in plans:
        stored = await author.get("attempt", attempt_id, ITEMS)
        sent = [(item, answer["response"]["text"]) for item, answer in zip(stored["items"], answers, strict=True)]
        kept += sum(item["response"]["text"] == text for item, text in sent)
        right += stored["percent"] == 100 * sum(item["view"]["prompt"] == text for item, text in sent) / QUESTIONS
    seconds = (f"{each:.2f} s" for each in (statistics.median(waits), max(waits), elapsed))
    return [f"{kept} of {len(plans) * QUESTIONS}", f"{right} of {len(plans)}", *seconds]


async def _time_gradebook(site: Installation, author: Client, size: int) -> tuple[float, float]:
    _enrol_up_to(site, author.course, size)

    async def pages() -> int:
        count, info = 0, {"hasNextPage": True, "endCursor": None}
        while info["hasNextPage"]:
            page = await author.query(PAGE, id=author.course, after=info["endCursor"])
            count, info = count + sum(edge["node"]["total"] is not None for edge in page["edges"]), page["pageInfo"]
        return count

    async def spreadsheet() -> int:
        file = await author.http.get(f"/reports/grades.csv?course={author.course}", headers=author.headers)
        return len(file.text.splitlines()) - 1

    return await _median_time(pages, size), await _median_time(spreadsheet, size)


async def _median_time(read: Callable[[], Awaitable[int]], size: int) -> float:
    times = []
    for _ in range(REPEATS + 1):
        began, count = time.perf_counter(), await read()
        times.append(time.perf_counter() - began)
        if count != size:
            raise RuntimeError(f"The gradebook has {count} graded students, not {size}")
    return statistics.median(times[1:])


def _enrol_up_to(site: Installation, course: str, size: int) -> None:
    """Further students are copies of the first, made in SQL, and everyone gets a result in every quiz."""

    def copies(table: str, changes: str, chosen: str) -> str:
        made = f"jsonb_populate_record(t, jsonb_build_object({changes}))"
        return f"INSERT INTO {table} SELECT ({made}).* FROM {table} t, fresh, first WHERE {chosen}"

    with site.connect_as_owner() as database:
        database.execute("CREATE TEMP TABLE first AS SELECT * FROM enrolments LIMIT 1")
        numbers = f"generate_series(1, {size} - (SELECT count(*)::int FROM enrolments))"
        database.execute(f"CREATE TEMP TABLE fresh AS SELECT gen_random_uuid() u, gen_random_uuid() e FROM {numbers}")
        database.execute(copies("organizations", "'id', u, 'is_personal', true", "t.id = first.organization_id"))
        database.execute(copies("users", "'id', u, 'workspace_id', u, 'email', u || '@a.org'", "t.id = first.user_id"))
        membership = "(t.user_id, t.organization_id) = (first.user_id, first.organization_id)"
        database.execute(copies("memberships", "'id', e, 'user_id', u", membership))
        database.execute(copies("enrolments", "'id', e, 'user_id', u", "t.id = first.id"))
        database.execute(
            """INSERT INTO results (organization_id, enrolment_id, round, block_id, earned, attempt_count, is_waiting)
               SELECT e.organization_id, e.id, e.round, b.id, floor(random() * 101), 1, false FROM enrolments e
               JOIN blocks b USING (course_id, version) WHERE course_id = %s ON CONFLICT DO NOTHING""",
            [course],
        )
        database.execute("ANALYZE")


if __name__ == "__main__":
    asyncio.run(main())
