import json

from tests.support.care import DESPAIR, PUTTING_OFF, counselling, say, transcript
from tests.support.courses import publish, write_lessons
from tests.support.product import nodes, refusal
from tests.support.study import in_days

MEMORIES = "{ counsellorMemories { id text } }"
ERASE = "mutation($id: ID!) { eraseCounsellorMemory(id: $id) }"


async def opening_for(student):
    return (await transcript(student, await counselling(student)))[0]["text"]


async def test_it_says_that_it_is_no_therapist(student):
    assert "no therapist" in await opening_for(student)
    assert (
        "no therapist" in (await say(student, await counselling(student), "Could I have an anxiety disorder?"))["text"]
    )


async def test_it_remembers_until_that_is_erased(author, student):
    await say(student, await counselling(student), "Hello there, how are you", PUTTING_OFF, DESPAIR)
    [kept] = await student.query(MEMORIES)
    assert kept["text"] == PUTTING_OFF
    assert PUTTING_OFF in await opening_for(student)
    assert PUTTING_OFF in (await say(student, await counselling(student), "How do I stop procrastinating?"))["text"]
    assert (await author.query(MEMORIES), (await refusal(author.query(ERASE, id=kept["id"]))).code) == ([], "NOT_FOUND")
    await student.query(ERASE, id=kept["id"])
    assert (
        PUTTING_OFF
        not in await opening_for(student)
        + (await say(student, await counselling(student), "How do I stop procrastinating?"))["text"]
    )
    assert len(nodes(await student.query("{ counsellorConversations { edges { node { id } } } }"))) == 3


async def test_deleting_a_conversation_erases_what_came_of_it(student):
    await say(student, conversation := await counselling(student), PUTTING_OFF)
    await student.act_on("deleteConversation", conversation)
    assert await student.query(MEMORIES) == []


async def test_it_knows_the_deadlines_and_answers_in_the_students_language(author, student):
    await write_lessons(author, "Knots")
    await publish(author, "movesStudents: true")
    await author.mutate("createAssignment", courseId=author.course, title="Knot essay", dueDate=in_days(3))
    await student.mutate("addStudyTask", title="Buy rope")
    conversation = await counselling(student)
    reply = (await say(student, conversation, "What do I need to hand in soon?"))["text"]
    assert "Knot essay, Seamanship (in 3 days)" in reply
    assert "Buy rope" in reply
    assert "через 3 дн." in (await say(student, conversation, "Что мне нужно сдать на этой неделе?"))["text"]


async def test_a_model_is_given_the_memory_until_it_is_erased_and_is_done_without_if_it_fails(writer, scripted_model):
    student = await writer.product.student_of(writer)
    scripted_model.improvise = lambda _request: json.dumps({"reply": "Try five minutes tonight."})
    assert (await say(student, await counselling(student), PUTTING_OFF))["text"] == "Try five minutes tonight."
    await say(student, await counselling(student), "How can I focus?")
    assert scripted_model.asked()[-1]["said_in_earlier_conversations"] == [PUTTING_OFF]
    assert await student.query("mutation { eraseCounsellorMemories }") == 1
    scripted_model.improvise = lambda _request: 500
    reply = await say(student, await counselling(student), "How can I concentrate for longer?")
    assert "chemistry" not in json.dumps(scripted_model.requests[-1])
    assert (reply["model"], bool(reply["notice"]), "phone" in reply["text"]) == ("none", True, True)
