import asyncio
from uuid import uuid4

import pytest

from bench.client import Refused
from tests.support.courses import (
    BLOCK,
    attach,
    blocks_in,
    complete,
    draft_of,
    guide_course,
    lessons_in,
    publish,
    published_for,
    rewrite,
    titles_in,
    words,
    write_lessons,
)
from tests.support.pictures import card, encoded
from tests.support.product import refusal


async def test_parts_are_added_and_moved_to_a_position(author):
    knots, tides = await write_lessons(author, "Knots", "Tides")
    later = await author.mutate("addModule", courseId=author.course, title="Later")
    await author.mutate("addLesson", moduleId=later["id"], title="Charts")
    await author.mutate("moveLesson", lessonId=knots, moduleId=later["id"], position=1)
    await author.mutate("moveModule", moduleId=later["id"], position=0)
    first = await author.mutate("addBlock", lessonId=tides, kind="TEXT", document=words("First."), position=0)
    assert titles_in(draft := await draft_of(author)) == ["Charts", "Knots", "Tides"]
    assert [block["text"] for block in lessons_in(draft)[2]["blocks"]] == ["First.", "All about Tides."]
    await author.mutate("moveBlock", blockId=first["id"], position=1)
    assert blocks_in(await draft_of(author))[-1]["id"] == first["id"]


async def test_of_two_authors_saving_at_once_one_is_told(product, author):
    await write_lessons(author, "Knots")
    [block], other = blocks_in(await draft_of(author)), await product.colleague_of(author, "ADMIN")
    results = await asyncio.gather(
        rewrite(author, block, "Mine."), rewrite(other, block, "Theirs."), return_exceptions=True
    )
    [saved], [refused] = ([each for each in results if isinstance(each, kind)] for kind in (dict, Refused))
    assert (refused.code, refused.field) == ("CONFLICT", "revision")
    assert blocks_in(await draft_of(author)) == [saved]
    assert (
        await refusal(author.mutate("deleteBlock", blockId=block["id"], revision=block["revision"]))
    ).code == "CONFLICT"


async def test_titles_are_guarded_like_blocks(author):
    await write_lessons(author, "Knots")
    [module] = (await draft_of(author))["modules"]
    for name, key, part in (("renameModule", "moduleId", module), ("updateLesson", "lessonId", module["lessons"][0])):
        await author.mutate(name, **{key: part["id"]}, revision=part["revision"], title="Mine")
        late = author.mutate(name, **{key: part["id"]}, revision=part["revision"], title="Theirs")
        assert (await refusal(late)).code == "CONFLICT"


async def test_deleting_can_be_undone_in_place(author):
    _, tides, _ = await write_lessons(author, "Knots", "Tides", "Charts")
    before = await draft_of(author)
    block, module = blocks_in(before)[0], before["modules"][0]["id"]
    await author.mutate("deleteBlock", blockId=block["id"], revision=block["revision"])
    await author.act_on("deleteLesson", tides)
    assert [each["text"] for each in blocks_in(await draft_of(author))] == ["All about Charts."]
    await author.act_on("deleteModule", module)
    assert (await draft_of(author))["modules"] == []
    for name, part in (("restoreModule", module), ("restoreLesson", tides), ("restoreBlock", block["id"])):
        await author.act_on(name, part)
    assert [each["text"] for each in blocks_in(await draft_of(author))] == [each["text"] for each in blocks_in(before)]


def paragraph(*content):
    return {"type": "doc", "content": [{"type": "paragraph", "content": list(content)}]}


def nested(depth):
    return (
        words("Deep.")
        if depth == 0
        else {"type": "doc", "content": [{"type": "blockquote", "content": nested(depth - 1)["content"]}]}
    )


@pytest.mark.parametrize(
    ("kind", "document", "cause"),
    [
        ("TEXT", {"type": "doc", "content": [{"type": "script"}]}, "$.content[0].type"),
        (
            "TEXT",
            paragraph({"type": "text", "text": "a", "marks": [{"type": "link", "attrs": {"href": "javascript:x"}}]}),
            "href",
        ),
        ("TEXT", "words", "schema"),
        ("TEXT", nested(40), "too deeply"),
        ("TEXT", words("long " * 100_000), "too long"),
        ("FILE", {"attachmentId": str(uuid4()), "title": "Chart"}, "isn't in this course"),
        ("VIDEO", {"attachmentId": str(uuid4()), "title": "Talk", "startSeconds": 20, "endSeconds": 5}, "stop after"),
        ("QUIZ", {}, "title"),
    ],
    ids=range(8),
)
async def test_a_block_that_does_not_fit_is_refused_with_the_cause(author, kind, document, cause):
    [lesson] = await write_lessons(author, "Knots")
    refused = await refusal(author.mutate("addBlock", lessonId=lesson, kind=kind, document=document))
    assert (refused.code, cause in refused.message) == ("INVALID", True), refused.message


async def test_a_citation_from_another_course_reveals_nothing(product, author):
    _, theirs = await guide_course(await product.author())
    [lesson] = await write_lessons(author, "Knots")
    foreign = {"type": "citation", "attrs": {"citationId": blocks_in(theirs)[0]["citations"][0]["id"]}}
    block = await author.mutate("addBlock", BLOCK, lessonId=lesson, kind="TEXT", document=paragraph(foreign))
    assert block["citations"] == []


async def test_a_file_reaches_students_only_through_a_lesson_that_is_open_to_them(author, student):
    first, second = await write_lessons(author, "Knots", "Tides")
    picture = encoded(card("Tide table"))
    attached = await attach(author, "tides.png", picture, "IMAGE")
    image = {"type": "doc", "content": [{"type": "image", "attrs": {"attachmentId": attached["id"]}}]}
    await author.mutate("addBlock", lessonId=second, kind="TEXT", document=image)
    await author.mutate("updateCourse", courseId=author.course, navigation="LINEAR")

    async def fetched():
        return await student.http.get(attached["url"], headers=student.headers)

    assert (await fetched()).status_code == 404
    await publish(author)
    assert (await fetched()).status_code == 404
    await complete(student, first)
    assert (await fetched()).content == picture
    assert (await refusal(attach(author, "tides.png", b"<html>", "IMAGE"))).field == "fileId"


async def test_200_lessons_load_with_as_many_queries_as_2(product):
    async def counts(size):
        author = await product.author()
        student = await product.student_of(author)
        _, draft = await guide_course(author)
        cited = blocks_in(draft)[0]["document"]
        await author.act_on("deleteModule", draft["modules"][0]["id"])
        for at in range(size):
            if at % 10 == 0:
                module = await author.mutate("addModule", courseId=author.course, title=f"Week {at}")
            lesson = await author.mutate("addLesson", moduleId=module["id"], title=f"Lesson {at}")
            await author.mutate("addBlock", lessonId=lesson["id"], kind="TEXT", document=cited)
        await publish(author)
        found = []
        for read, person in ((draft_of, author), (published_for, student)):
            with product.counting_queries() as statements:
                assert sum(bool(block["citations"]) for block in blocks_in(await read(person))) == size
            found.append(len(statements))
        return found

    assert await counts(200) == await counts(2)
