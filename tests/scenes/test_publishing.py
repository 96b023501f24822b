"""A generated scene shares its course's versions, preview links, pilots and stale marks."""

import pytest

from tests.support.courses import blocks_in, code_in, draft_of, publish, put_in_group, replace, write_lessons
from tests.support.product import refusal
from tests.support.scenes import begin

GUIDE = "# Guide\n\n## Gas\n\n1. Put on the gloves.\n2. Close the valve with the spanner.\n3. Open the window.\n"


@pytest.fixture
async def made(author):
    material = await author.ingest("guide.md", GUIDE.encode())
    await write_lessons(author, "Welcome")
    await publish(author)
    pending = await author.mutate("generateScene", "id run { id }", courseId=author.course, prompt="Gas")
    await author.finish(pending["run"]["id"])
    return pending["id"], material


async def test_a_pilot_group_plays_it_before_everyone(product, author, student, made):
    pilot = await product.student_of(author)
    await put_in_group(author, pilot, "First", isPilot=True)
    await publish(author, "forPilot: true movesStudents: true")
    assert (await begin(pilot, made[0]))["id"]
    assert (await refusal(begin(student, made[0]))).code == "NOT_FOUND"
    await publish(author, "movesStudents: true")
    assert (await begin(student, made[0]))["id"]


async def test_a_preview_link_shows_its_cover_and_none_of_its_rules(product, author, made):
    link = await author.mutate("createPreviewLink", "url", courseId=author.course)
    document = "query($code: String!, $id: ID) { preview(code: $code, lessonId: $id) { blocks { document } } }"
    lesson_id = (await author.get("scene", made[0], "lessonId"))["lessonId"]
    [block] = (await product.guest().query(document, code=code_in(link["url"]), id=lesson_id))["blocks"]
    cover = block["document"]
    assert (cover["title"], cover["stepCount"], "steps" in cover) == ("Gas", 3, False)


async def test_it_goes_stale_when_a_step_that_it_cites_changes(author, made):
    async def is_stale():
        return next(each["isStale"] for each in blocks_in(await draft_of(author)) if each["id"] == made[0])

    await replace(author, made[1], GUIDE + "\n## Lunch\n\nThe canteen opens at noon.\n")
    assert not await is_stale()
    await replace(author, made[1], GUIDE.replace("with the spanner", "by hand"))
    assert await is_stale()
