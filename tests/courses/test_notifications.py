from domain.privacy.retention import forget_old
from tests.support.courses import (
    complete,
    guide_course,
    publish,
    put_in_group,
    standing_of,
    write_lessons,
)
from tests.support.product import nodes, refusal
from tests.support.quizzes import TIDES, add_quiz, sit

COUNT = "{ unreadNotificationCount }"


async def news(person, selection="kind text path"):
    return nodes(await person.query(f"{{ notifications {{ edges {{ node {{ {selection} }} }} }} }}"))


async def kinds(person):
    return [each["kind"] for each in await news(person)]


async def announce(author, title="Welcome", **options):
    return await author.mutate("createAnnouncement", courseId=author.course, title=title, text="Hello.", **options)


async def test_a_student_hears_of_what_concerns_them_in_their_language(product, author, student):
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=True)
    quiz = await add_quiz(author, TIDES)
    await publish(author)
    await announce(author, "{title} <b>")
    await author.mutate("createAssignment", courseId=author.course, title="Read", dueDate="2031-01-10")
    attempt = await sit(student, quiz, "The wind.")
    await author.mutate("gradeAnswer", attemptId=attempt["id"], questionId=quiz["questions"][0]["id"], points=1)
    await complete(student, quiz["lesson"])
    assert await kinds(student) == ["CERTIFICATE", "GRADE_REVIEWED", "ASSIGNMENT", "ANNOUNCEMENT", "NEW_VERSION"]
    assert (await news(student))[3]["text"] == "Announcement: {title} <b>"
    student.http = product.browser(**{"accept-language": "ru"})
    assert (await news(student, "text place"))[2] == {"text": "Новое задание: Read", "place": "Seamanship"}
    assert await news(author) == []


async def test_a_groups_news_stays_in_it_and_goes_when_it_is_deleted(product, author, student):
    other = await product.student_of(author)
    made = await announce(author, groupId=await put_in_group(author, student, "Evening"))
    assert (await kinds(student), await kinds(other)) == (["ANNOUNCEMENT"], [])
    await author.act_on("deleteAnnouncement", made["id"])
    assert await kinds(student) == []


async def test_questions_and_replies_reach_the_other_side_without_their_words(author, student):
    await guide_course(author)
    [lesson] = await write_lessons(author, "Knots")
    await author.mutate("updateCourse", courseId=author.course, moderation="APPROVAL")
    await publish(author)
    reply = await student.ask("Is my secret safe?")
    asked = await student.mutate("escalateMessage", "escalation { id }", messageId=reply["id"])
    await author.mutate("answerEscalation", escalationId=asked["escalation"]["id"], answer="Yes.")
    assert (await news(student))[0]["path"] == f"/courses/{author.course}/ask?chat={reply['conversation']}"
    place = {"courseId": author.course, "lessonId": lesson}
    opening = await author.mutate("createPost", text="Ask here.", **place)
    held = await student.mutate("createPost", text="A secret.", parentId=opening["id"], **place)
    assert await kinds(author) == ["QUESTION_ASKED", "LESSONS_BUILT"]
    await author.mutate("moderatePost", postId=held["id"], status="VISIBLE")
    assert (await kinds(author))[0] == "REPLY"
    assert "secret" not in str(await news(author))


async def test_the_count_follows_reading_and_later_news_takes_the_place_of_earlier(author, student):
    heard = student.subscribe("subscription { unreadNotificationCountUpdated }")

    async def count():
        return (await anext(heard))["data"]["unreadNotificationCountUpdated"]

    await write_lessons(author, "Knots")
    assert await count() == 0
    await publish(author)
    assert await count() == 1
    [first] = await news(student, "id")
    assert (await refusal(author.act_on("markNotificationRead", first["id"]))).code == "NOT_FOUND"
    assert await student.act_on("markNotificationRead", first["id"], "isRead") == {"isRead": True}
    assert await count() == 0
    await heard.aclose()
    await write_lessons(author, "Tides")
    await publish(author, "movesStudents: true")
    await announce(author)
    assert (await kinds(student), await student.query(COUNT)) == (["ANNOUNCEMENT", "NEW_VERSION"], 2)
    assert await student.query("mutation { markAllNotificationsRead }") == 2
    assert await student.query(COUNT) == 0


async def test_they_go_with_access_and_with_age(product, author, student):
    await announce(author, "Old")
    product.sql("UPDATE notifications SET created_at = now() - interval '91 days' WHERE corpus_id = %s", author.course)
    await announce(author, "New")
    await forget_old(product.runtime)
    assert [each["text"] for each in await news(student)] == ["Announcement: New"]
    await author.act_on("removeEnrolment", (await standing_of(student))["id"])
    assert (await news(student), await student.query(COUNT)) == ([], 0)
