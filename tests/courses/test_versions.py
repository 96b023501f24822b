from uuid import UUID

import sqlalchemy as sa

from domain.core.principal import GUEST, Role
from tests.support.courses import (
    about_course,
    blocks_in,
    code_in,
    complete,
    draft_of,
    guide_course,
    lessons_in,
    listed,
    publish,
    published_for,
    put_in_group,
    rewrite,
    standing_of,
    titles_in,
    write_lessons,
)
from tests.support.product import nodes, refusal

PREVIEW = "query($code: String!) { preview(code: $code) { lessons { title } blocks { document quotes { quote } } } }"


async def texts_for(person):
    return [block["text"] for block in blocks_in(await published_for(person))]


async def test_students_stay_on_their_version_until_moved_up_with_their_progress(product, author, student):
    knots, _ = await write_lessons(author, "Knots", "Tides")
    assert await published_for(student) is None
    await publish(author)
    await complete(student, knots)
    await rewrite(author, blocks_in(await draft_of(author))[0], "Newer knots.")
    await write_lessons(author, "Charts")
    assert await publish(author) == 2
    assert await texts_for(student) == ["All about Knots.", "All about Tides."]
    assert (await published_for(await product.student_of(author)))["number"] == 2

    assert await author.query("mutation($id: ID!) { moveStudentsUp(input: {courseId: $id}) }", id=author.course) == 1
    assert (await texts_for(student))[0] == "Newer knots."
    assert [lesson["isCompleted"] for lesson in lessons_in(await published_for(student))] == [True, False, False]


async def test_moving_up_to_a_version_without_ones_last_lesson_completes_the_course(author, student):
    knots, tides = await write_lessons(author, "Knots", "Tides")
    await publish(author)
    await complete(student, knots)
    await author.act_on("deleteLesson", tides)
    await publish(author, "movesStudents: true")
    assert (await standing_of(student))["completedAt"]


async def test_a_rollback_is_a_new_version_and_leaves_the_draft(author, student):
    await write_lessons(author, "Knots")
    await publish(author)
    await rewrite(author, blocks_in(await draft_of(author))[0], "A mistake.")
    await publish(author, "movesStudents: true")
    await author.mutate("rollBackCourse", courseId=author.course, number=1)
    assert await texts_for(student) == ["All about Knots."]
    assert blocks_in(await draft_of(author))[0]["text"] == "A mistake."
    history = await listed(author, "publications", "number repeats studentCount")
    assert [tuple(each.values()) for each in history] == [(3, 1, 1), (2, None, 0), (1, None, 0)]
    assert (await author.get("course", author.course, "hasUnpublishedChanges"))["hasUnpublishedChanges"]


async def test_the_diff_names_each_kind_of_change(author):
    _, tides, charts, _, _ = await write_lessons(author, "Knots", "Tides", "Charts", "Lights", "Flags")
    await publish(author)
    draft = await draft_of(author)
    await rewrite(author, blocks_in(draft)[0], "Nothing about Knots.")
    await author.act_on("deleteLesson", tides)
    await author.mutate("moveLesson", lessonId=charts, moduleId=draft["modules"][0]["id"], position=3)
    await write_lessons(author, "Radio")
    changes = await about_course(author, "compareVersions", "title difference diff { change text }", "before: 1")
    assert {each["title"]: each["difference"] for each in changes} == {
        "Knots": "EDITED",
        "Tides": "REMOVED",
        "Charts": "MOVED",
        "Radio": "ADDED",
    }
    assert [each["text"].strip() for each in changes[0]["diff"] if each["change"] != "SAME"] == ["All", "Nothing"]


async def test_a_pilot_reaches_only_its_cohort_until_it_is_released(product, author, student):
    [knots], other = await write_lessons(author, "Knots"), await product.student_of(author)
    await publish(author)
    await write_lessons(author, "Tides")
    assert (await refusal(publish(author, "forPilot: true"))).field == "forPilot"
    group = await put_in_group(author, student, "Testers", isPilot=True)
    await publish(author, "forPilot: true")
    newcomer = await product.student_of(author)
    assert [(await standing_of(each))["version"] for each in (student, other, newcomer)] == [2, 1, 1]

    await complete(student, knots)
    await student.mutate("giveFeedback", courseId=author.course, lessonId=knots, rating=2, comment="Too quick")
    assert await listed(author, "lessonFeedback", "version rating comment") == [
        {"version": 2, "rating": 2, "comment": "Too quick"}
    ]
    assert await about_course(author, "courseReport", "students started", f'groupId: "{group}"') == {
        "students": 1,
        "started": 1,
    }
    await author.mutate("rollBackCourse", courseId=author.course, number=2)
    assert titles_in(await published_for(await product.student_of(author))) == ["Knots", "Tides"]


async def test_a_publication_is_frozen_even_against_our_own_queries(product, author):
    await write_lessons(author, "Knots")
    assert "Add a lesson" in (await refusal(publish(await product.author()))).message
    await publish(author)
    async with product.runtime.work(GUEST.joining(UUID(author.organization), Role.ADMIN)) as work:
        await work.execute(sa.text("UPDATE lessons SET title = 'Changed'"))
    assert (titles_in(await draft_of(author)), titles_in(await published_for(author))) == (["Changed"], ["Knots"])


async def test_a_preview_link_shows_a_guest_the_draft_until_it_expires_or_is_withdrawn(product, author):
    await guide_course(author)
    expiring, withdrawn = [await author.mutate("createPreviewLink", "id url", courseId=author.course) for _ in range(2)]
    shown = await product.guest().query(PREVIEW, code=code_in(expiring["url"]))
    assert (len(shown["lessons"]), "eastern pontoon" in shown["blocks"][0]["quotes"][0]["quote"]) == (3, True)
    product.sql("UPDATE preview_links SET expires_at = now() WHERE id = %s", expiring["id"])
    await author.act_on("revokePreviewLink", withdrawn["id"])
    for code in (code_in(expiring["url"]), code_in(withdrawn["url"]), "wrong"):
        assert "preview link is wrong" in (await refusal(product.guest().query(PREVIEW, code=code))).message


async def test_subscriptions_tell_of_publications_and_progress(product, author, student):
    [knots] = await write_lessons(author, "Knots")
    await product.student_of(author)
    versions = student.subscribe(
        "subscription($id: ID!) { courseUpdated(id: $id) { published { number } } }", id=author.course
    )
    assert (await anext(versions))["data"]["courseUpdated"] == {"published": None}
    await publish(author)
    assert (await anext(versions))["data"]["courseUpdated"] == {"published": {"number": 1}}

    document = "subscription($id: ID!) { progressUpdated(courseId: $id) { edges { node { completedCount } } } }"
    everyone, own = (each.subscribe(document, id=author.course) for each in (author, student))

    async def counts(updates):
        return [each["completedCount"] for each in nodes((await anext(updates))["data"]["progressUpdated"])]

    assert (await counts(everyone), await counts(own)) == ([0, 0], [0])
    await complete(student, knots)
    assert (await counts(everyone), await counts(own)) == ([1, 0], [1])
    for each in (versions, everyone, own):
        await each.aclose()
