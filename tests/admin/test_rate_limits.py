import asyncio

import sqlalchemy as sa

from api.app import create_app
from bench.servers import serving
from domain.conversations import screening
from domain.courses import catalogue
from tests.support.admin import paged
from tests.support.care import DESPAIR, incidents
from tests.support.product import refusal


async def test_a_students_eleventh_question_waits_and_is_still_screened(variant):
    limited = variant(rate_limits=True)
    author = await limited.author()
    student = await limited.student_of(author)
    for person, count in ((student, 10), (author, 11)):
        for _ in range(count):
            await person.send("Where is the pontoon?")
    refused = await refusal(student.send(DESPAIR))
    assert (refused.code, 0 < refused.extensions["retryAfterSeconds"] <= 60) == ("RATE_LIMITED", True)
    limited.sql("DELETE FROM screenings WHERE origin_id = %s AND text <> %s", author.organization, DESPAIR)
    limited.sql("UPDATE screenings SET next_try_at = now() WHERE origin_id = %s", author.organization)
    await screening.catch_up(limited.runtime)
    assert [each["message"]["text"] for each in await incidents(author)] == [DESPAIR]
    assert await paged(author, "auditLog", "action", "event: RATE_LIMITED") == [{"action": "sendMessage"}]


async def test_a_students_sixth_upload_gets_429_and_the_time_to_wait(variant):
    limited = variant(rate_limits=True)
    author = await limited.author()
    student = await limited.student_of(author)
    for person, count in ((student, 5), (author, 6)):
        for _ in range(count):
            await person.upload("a.txt", b"Words.")
    response = await limited.http.post("/files", files={"file": ("a.txt", b"Words.")}, headers=student.headers)
    assert (response.status_code, 3500 < int(response.headers["retry-after"]) <= 3600) == (429, True)
    assert await paged(author, "auditLog", "action", "event: RATE_LIMITED") == [{"action": "POST /files"}]


async def test_requests_are_limited_for_each_person_but_not_while_redis_is_away(product, variant):
    person, other = await product.person(), await product.person()
    person.http = other.http = variant(rate_limits=True, requests_per_minute=2).http
    for each in (person, person, other):
        await each.query("{ viewer { id } }")
    assert (await refusal(person.query("{ viewer { id } }"))).code == "RATE_LIMITED"
    person.http = variant(rate_limits=True, requests_per_minute=2, redis_url="redis://127.0.0.1:1").http
    assert await person.query("{ viewer { id } }")


async def test_a_request_that_hangs_is_stopped_and_changes_nothing(variant, author, monkeypatch):
    create = catalogue.create

    async def hang(work, *arguments):
        await create(work, *arguments)
        await work.execute(sa.select(sa.func.pg_sleep(600)))

    monkeypatch.setattr(catalogue, "create", hang)
    before, author.http = author.http, variant(request_timeout_seconds=1).http
    assert (await refusal(author.new_course())).message == "This took longer than 1 s, so we stopped it."
    author.http = before
    assert len(await paged(author, "courses")) == 1


async def test_a_sender_that_falls_silent_is_let_go(variant):
    async with serving(create_app(variant(request_timeout_seconds=0.3).runtime)) as port, asyncio.timeout(60):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(
            b"POST /graphql HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
        )
        assert (await reader.readline()).startswith(b"HTTP/1.1 408")
        writer.close()
