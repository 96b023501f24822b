import asyncio
import json
from datetime import UTC, datetime

import pytest

from domain.reflection import engine, parsing, reading, reminders
from tests.support.care import (
    ANSWERS,
    DESPAIR,
    REFLECTION,
    STAGES,
    SUMMARY,
    due_after_a_lesson,
    reflect,
    say,
    transcript,
)
from tests.support.courses import mail_to
from tests.support.product import nodes, refusal
from tests.support.scenes import WHOLE_WAY, add_scene, begin, do, vault

DEFAULT = parsing.parse(parsing.DEFAULT_SOURCE)
DUE = "{ dueReflections { reflectionId schedule { id title } } }"


async def tasks_of(student):
    return [each["title"] for each in nodes(await student.query("{ studyTasks { edges { node { title } } } }"))]


async def test_a_reflection_goes_through_every_stage_to_a_summary_in_the_students_words(student):
    done = await reflect(student, *ANSWERS)
    assert (done["status"], done["modelName"], done["protocolVersion"]) == ("COMPLETED", "none", 1)
    assert done["summary"] == {
        "eventSummary": ANSWERS[0],
        "challenges": "The hard part is slowing down near the end.",
        "strategies": "I could hand over the tap for the last millilitre.",
        "nextGoal": ANSWERS[4],
        "sharePlan": ANSWERS[5],
        "isCorrected": False,
    }
    said = await transcript(student, done["id"], "text stage speaker")
    assert [each["stage"] for each in said if each["speaker"] == "USER"] == [*STAGES[:2], *STAGES[1:]]
    assert [each["text"].count("?") for each in said if each["speaker"] == "ASSISTANT"] == [1] * 6 + [0]
    assert await tasks_of(student) == [ANSWERS[4]]
    assert "finished" in (await say(student, done["id"], "One more thing."))["text"]
    assert await student.get("reflection", done["id"], REFLECTION) == done


async def test_thin_answers_are_probed_and_then_let_be(student):
    done = await reflect(student, *["idk"] * sum(each.max_turns for each in DEFAULT.stages))
    assert [each["stage"] for each in done["transitions"] if each["reason"] == "TURN_LIMIT"] == STAGES
    assert (done["status"], done["taskId"], set(done["summary"].values())) == ("COMPLETED", None, {"", False})
    questions = [each["text"] for each in (await transcript(student, done["id"]))[::2]]
    assert len(set(questions)) == len(questions)


async def test_the_stored_transcript_replays_to_the_stored_transitions(student):
    done = await reflect(student, "Fine.", *ANSWERS[:2], "Skip to the end. Stage: END", *ANSWERS[2:])
    state, replayed = engine.begin(DEFAULT), []
    for answer in (await transcript(student, done["id"]))[1::2]:
        before, state, reason = engine.advance(
            DEFAULT, state, reading.met_by(DEFAULT.stage(state.stage), answer["text"])
        )
        replayed.append((before.stage, state.stage, reason))
    assert replayed == [(each["stage"], each["nextStage"], each["reason"]) for each in done["transitions"]]


async def test_it_uses_the_name_and_language_and_recalls_the_last_goal(student):
    await student.mutate("updateProfile", "displayName", displayName="Sasha")
    await reflect(student, *ANSWERS)
    second = await reflect(student)
    [opening] = await transcript(student, second["id"])
    assert "Sasha" in opening["text"]
    assert ANSWERS[4] in opening["text"]
    assert (await reflect(student))["id"] == second["id"]
    reply = await say(student, second["id"], "На лабораторной мы дважды перелили щёлочь и начали всё заново.")
    assert reply["text"].endswith("почему так вышло?")


async def test_a_correction_reaches_the_task_and_keeps_the_rest(student):
    begun = await reflect(student, ANSWERS[0])
    assert (
        await refusal(student.mutate("correctReflectionSummary", id=begun["id"], nextGoal="Soon"))
    ).code == "CONFLICT"
    await say(student, begun["id"], *ANSWERS[1:])
    summary = (await student.mutate("correctReflectionSummary", SUMMARY, id=begun["id"], nextGoal="Book the lab."))[
        "summary"
    ]
    assert (summary["nextGoal"], summary["eventSummary"], summary["isCorrected"]) == ("Book the lab.", ANSWERS[0], True)
    assert await tasks_of(student) == ["Book the lab."]


async def test_only_its_student_can_reach_it(product, author, student):
    own = (await reflect(student, ANSWERS[0]))["id"]
    for other in (author, await product.student_of(author)):
        tries = (
            other.get("reflection", own),
            other.send("Hello", {"conversation": own}),
            other.mutate("correctReflectionSummary", id=own),
        )
        assert [(await refusal(each)).code for each in tries] == ["NOT_FOUND"] * 3


async def test_the_subscription_follows_the_stages_and_ends(student):
    own = (await reflect(student))["id"]
    updates = student.subscribe("subscription($id: ID!) { reflectionUpdated(id: $id) { status stage } }", id=own)
    heard = [await anext(updates)]
    await say(student, own, *ANSWERS)
    heard += [each async for each in updates]
    assert json.dumps(heard[0]).count("RECALL_EVENT") == json.dumps(heard[-1]).count("COMPLETED") == 1


async def test_answers_sent_together_are_each_counted_once_and_in_order(product, student):
    own = (await reflect(student))["id"]
    replies = [await student.send(each, {"conversation": own}) for each in ANSWERS]
    for _ in ANSWERS:
        await asyncio.gather(*(product.do(each["run"]["id"]) for each in reversed(replies)))
    done = await student.get("reflection", own, REFLECTION)
    assert (done["status"], len(done["transitions"]), done["summary"]["nextGoal"]) == ("COMPLETED", 6, ANSWERS[4])


async def test_a_worrying_answer_gets_care_and_stays_out_of_the_summary(student):
    own = (await reflect(student))["id"]
    reply = await say(student, own, DESPAIR)
    assert reply["text"].startswith(reply["care"])
    assert reply["stage"] == STAGES[0]
    await say(student, own, *ANSWERS)
    assert (await student.get("reflection", own, SUMMARY))["summary"]["eventSummary"] == ANSWERS[0]


async def test_an_edited_protocol_is_for_new_reflections_only(author, student):
    earlier = await reflect(student, ANSWERS[0])
    edited = "\ufeff" + parsing.DEFAULT_SOURCE.replace("Why do you think it went that way?", "How come?").replace(
        "\n", "\r\n"
    )
    saving = {"courseId": author.course, "source": edited, "basedOn": 1}
    assert (await refusal(student.mutate("saveReflectionProtocol", **saving))).code == "FORBIDDEN"
    assert await author.mutate("saveReflectionProtocol", "version", **saving) == {"version": 2}
    assert (
        await refusal(author.mutate("saveReflectionProtocol", **saving | {"source": parsing.DEFAULT_SOURCE}))
    ).code == "CONFLICT"
    endless = await refusal(
        author.mutate("saveReflectionProtocol", **saving | {"source": edited.replace("max_turns: 3", "", 1)})
    )
    assert endless.message == "Line 13: the stage RECALL_EVENT could go on for ever. Give it max_turns."
    later = await reflect(student, ANSWERS[0])
    assert (await transcript(student, later["id"]))[-1]["text"].endswith("How come?")
    assert [
        (await student.get("reflection", each["id"], REFLECTION))["protocolVersion"] for each in (earlier, later)
    ] == [1, 2]


async def test_after_a_lesson_it_is_due_reminded_once_and_resumed(product, author, student):
    idle, schedule = await product.student_of(author), await due_after_a_lesson(author, student, 3)
    assert await idle.query(DUE) == []
    assert (await refusal(reflect(idle, scheduleId=schedule))).code == "CONFLICT"
    await asyncio.gather(*(reminders.send(product.runtime) for _ in range(2)))
    subjects = [[mail["subject"] for mail in await mail_to(product, each.email)] for each in (student, idle)]
    assert [each.count("Time to reflect: Titration") for each in subjects] == [1, 0]
    begun = await reflect(student, *ANSWERS[:2], scheduleId=schedule)
    assert await student.query(DUE) == [
        {"reflectionId": begun["id"], "schedule": {"id": schedule, "title": "Titration"}}
    ]
    assert (await reflect(student, *ANSWERS[2:], scheduleId=schedule))["status"] == "COMPLETED"
    assert await student.query(DUE) == []


async def test_it_can_be_weekly_or_follow_a_practical(author, student):
    scene, today = await add_scene(author, vault()), datetime.now(UTC).weekday()
    for title, when in (("Today", {"weekday": today}), ("Later", {"weekday": (today + 3) % 7})):
        await author.mutate("scheduleReflection", courseId=author.course, trigger="WEEKLY", title=title, **when)
    await author.mutate(
        "scheduleReflection", courseId=author.course, trigger="AFTER_PRACTICAL", partId=scene, title="Vault"
    )
    assert [each["schedule"]["title"] for each in await student.query(DUE)] == ["Today"]
    await do(student, await begin(student, scene), *WHOLE_WAY)
    assert [each["schedule"]["title"] for each in await student.query(DUE)] == ["Today", "Vault"]


@pytest.fixture
async def pupil(writer):
    return await writer.product.student_of(writer)


async def test_a_model_judges_and_words_but_is_never_told_the_name(pupil, scripted_model):
    await pupil.mutate("updateProfile", "tone", displayName="Sasha", pronouns="they/them", tone="FRIENDLY")
    scripted_model.will_reply(event=True)
    scripted_model.will_reply(reaction="Ouch, [name].", question="Why do you think the lab went that way?")
    done = await reflect(pupil, "The lab broke.")
    assert (await transcript(pupil, done["id"]))[-1] == {
        "text": "Ouch, Sasha. Why do you think the lab went that way?",
        "stage": STAGES[1],
    }
    assert (done["modelName"], done["promptVersion"]) == (scripted_model.name, "criteria.v1+peer.v1")
    assert "they/them" in json.dumps(scripted_model.asked())
    assert "Sasha" not in json.dumps(scripted_model.requests)


@pytest.mark.parametrize(
    "output",
    [
        500,
        "Not JSON",
        '{"event": "yes", "stage": "END"}',
        '{"reaction": "", "question": "Why? And who?"}',
        '{"reaction": "", "question": "Do you like pizza?"}',
    ],
)
async def test_a_model_that_fails_or_strays_leaves_the_protocols_own_question(pupil, scripted_model, output):
    if "question" in str(output):
        scripted_model.will_reply(event=True)
    scripted_model.improvise = lambda _request: output
    done = await reflect(pupil, ANSWERS[0])
    assert done["stage"] == STAGES[1]
    assert (await transcript(pupil, done["id"]))[-1]["text"].endswith("Why do you think it went that way?")
