import pytest

from tests.support.courses import listed, mail_to, publish, put_in_group, write_lessons
from tests.support.product import refusal


@pytest.fixture
async def lesson(author):
    [lesson] = await write_lessons(author, "Knots")
    await publish(author)
    return lesson


async def post(person, lesson, text, **more):
    return (await person.mutate("createPost", courseId=person.course, lessonId=lesson, text=text, **more))["id"]


async def seen_by(person, lesson):
    threads = await listed(person, "discussion", "text replies { text }", f'lessonId: "{lesson}"')
    return [[thread["text"], *(reply["text"] for reply in thread["replies"])] for thread in threads]


async def test_a_held_post_is_seen_by_its_writer_and_the_authors_until_approved(product, author, student, lesson):
    await author.mutate("updateCourse", courseId=author.course, moderation="APPROVAL")
    other, held = await product.student_of(author), await post(student, lesson, "Which knot?")
    assert [await seen_by(each, lesson) for each in (student, author, other)] == [
        [["Which knot?"]],
        [["Which knot?"]],
        [],
    ]
    assert (await refusal(student.mutate("moderatePost", postId=held, status="VISIBLE"))).code == "FORBIDDEN"
    await author.mutate("moderatePost", postId=held, status="VISIBLE")
    await post(author, lesson, "A bowline.", parentId=held)
    assert await seen_by(other, lesson) == [["Which knot?", "A bowline."]]


async def test_a_reported_post_waits_for_review_and_can_be_hidden(product, author, student, lesson):
    other, rude = await product.student_of(author), await post(student, lesson, "<b>Dull</b>")
    await other.act_on("reportPost", rude)
    assert await listed(author, "posts", "text", "needsReview: true") == [{"text": "<b>Dull</b>"}]
    await author.mutate("moderatePost", postId=rude, status="HIDDEN")
    assert (await seen_by(other, lesson), await listed(author, "posts", "id", "needsReview: true")) == ([], [])


async def test_deleting_erases_ones_own_words_and_keeps_the_replies(author, student, lesson):
    question = await post(student, lesson, "Which knot?")
    answer = await post(author, lesson, "A bowline.", parentId=question)
    assert (await refusal(student.act_on("deletePost", answer))).code == "FORBIDDEN"
    await student.act_on("deletePost", question)
    assert await seen_by(student, lesson) == [["", "A bowline."]]
    await author.mutate("updateCourse", courseId=author.course, moderation="CLOSED")
    assert "closed" in (await refusal(post(student, lesson, "More"))).message


async def test_an_announcement_reaches_its_group_alone(product, author, student):
    other, group = await product.student_of(author), await put_in_group(author, student, "Evening")
    await author.mutate(
        "createAnnouncement", courseId=author.course, title="Room 4", text="We have moved.", groupId=group
    )
    await author.mutate("createAnnouncement", courseId=author.course, title="Welcome", text="Hello.", sendsMail=False)
    shown = [[each["title"] for each in await listed(who, "announcements", "title")] for who in (student, other)]
    assert shown == [["Welcome", "Room 4"], ["Welcome"]]
    assert [len(await mail_to(product, each.email)) for each in (student, other)] == [1, 0]
