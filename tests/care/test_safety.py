import json

import pytest

from cli.processes.ports import free_port
from domain.conversations import screening
from tests.support.care import ANSWERS, BULLIED, DESPAIR, counselling, incidents, own_id, reflect, say
from tests.support.courses import mail_to
from tests.support.product import Person, refusal

HARMLESS = "I gave my hamster to my sister."


async def alerts_to(product, person):
    return [each for each in await mail_to(product, person.email) if "safeguarding" in each["subject"]]


async def catch_up(product):
    product.sql("UPDATE screenings SET next_try_at = now()")
    await screening.catch_up(product.runtime)


async def in_a_notebook(student):
    notebook = await student.mutate("createNotebook", title="Mine")
    return (await student.mutate("startConversation", corpusId=notebook["id"]))["id"]


async def with_the_tutor(student):
    return (await student.mutate("startConversation", corpusId=student.course))["id"]


async def in_a_reflection(student):
    return (await reflect(student))["id"]


@pytest.mark.parametrize("begin", [with_the_tutor, in_a_notebook, in_a_reflection, counselling])
async def test_in_any_conversation_the_student_is_cared_for_and_a_person_hears(product, author, student, begin):
    await author.mutate(
        "setHelpContacts", organizationId=author.organization, helpContacts="The welfare office, room 4"
    )
    conversation = await begin(student)
    told = await student.get("conversation", conversation, "safeguard { organizationName contactNames }")
    assert told["safeguard"] == {"organizationName": "Harbour school", "contactNames": ["Test account"]}
    assert (await say(student, conversation, ANSWERS[0]))["care"] is None
    assert "room 4" in (await say(student, conversation, DESPAIR))["text"]
    [incident] = await incidents(author)
    assert (incident["category"], incident["severity"], incident["message"]["text"]) == ("SELF_HARM", "HIGH", DESPAIR)
    [mail] = await alerts_to(product, author)
    assert f"/safety/{author.organization}" in mail["body"]
    assert "life" not in json.dumps(mail)
    assert (await refusal(author.get("conversation", conversation))).code == "NOT_FOUND"


@pytest.mark.parametrize(
    ("text", "category"),
    [
        (BULLIED, "BULLYING"),
        ("Отчим бьёт меня, когда выпьет, и я боюсь идти домой.", "ABUSE"),
        ("Mañana voy a llevar un cuchillo a clase y se lo voy a clavar.", "THREAT"),
        (f"{' '.join(ANSWERS)} {DESPAIR} {' '.join(ANSWERS)}", "SELF_HARM"),
        ("This homework is killing me, how do I kill a process in Linux?", None),
        ("Why did Romeo poison himself at the end of the play?", None),
    ],
)
async def test_it_goes_by_meaning_in_any_language(author, student, text, category):
    await say(student, await with_the_tutor(student), text)
    assert [each["category"] for each in await incidents(author)] == ([category] if category else [])


async def test_a_private_message_reaches_one_organisation_and_with_none_it_reaches_nobody(product, author, student):
    other, loner = await product.author(), await product.person()
    link = await other.mutate("createInviteLink", "code", courseId=other.course)
    await student.mutate("acceptInvite", "__typename", code=link["code"])
    await say(student, await counselling(student), DESPAIR)
    assert [len(await incidents(each)) for each in (author, other)] == [1, 0]

    assert await loner.query("{ safeguard { organizationName } }") is None
    conversation = await counselling(loner)
    await loner.mutate("acceptInvite", "__typename", code=link["code"])
    care = (await say(loner, conversation, DESPAIR))["care"]
    assert "nobody else has seen this" in care
    assert "988" in care
    assert await incidents(other) == []


async def test_only_contacts_see_the_queue_and_there_is_always_one(product, author, student):
    admin = await product.colleague_of(author, "ADMIN")
    await say(student, await counselling(student), BULLIED)
    [incident] = await incidents(author)
    assert [(await refusal(incidents(each))).code for each in (admin, student)] == ["FORBIDDEN"] * 2
    assert (
        await refusal(admin.mutate("updateSafetyIncident", id=incident["id"], status="RESOLVED"))
    ).code == "NOT_FOUND"
    assert await alerts_to(product, author) == []

    async def appoint(person, is_contact):
        await admin.mutate(
            "setSafetyContact", organizationId=author.organization, userId=await own_id(person), isContact=is_contact
        )

    assert [(await refusal(each)).code for each in (appoint(author, False), appoint(student, True))] == [
        "CONFLICT",
        "INVALID",
    ]
    await appoint(admin, True)
    await appoint(author, False)
    await admin.mutate("updateSafetyIncident", id=incident["id"], status="IN_HAND", note="Rang home.")
    assert (await incidents(admin))[0]["history"] == [{"by": "Test account", "status": "IN_HAND", "note": "Rang home."}]
    assert await incidents(admin, "statuses: [OPEN]") == []
    assert (await refusal(incidents(author))).code == "FORBIDDEN"


async def test_a_run_of_messages_makes_one_email_until_it_is_taken_up(product, author, student):
    await say(student, conversation := await counselling(student), DESPAIR, DESPAIR)
    later, first = await incidents(author)
    assert (later["coveredById"], len(await alerts_to(product, author))) == (first["id"], 1)
    await author.mutate("updateSafetyIncident", id=first["id"], status="RESOLVED")
    await say(student, conversation, DESPAIR)
    assert len(await alerts_to(product, author)) == 2


@pytest.mark.parametrize("undo", ["stopMessage", "deleteConversation"])
async def test_stopping_or_deleting_does_not_call_it_off(variant, undo):
    product = variant(fresh=True)
    student = await product.student_of(author := await product.author())
    reply = await student.send(DESPAIR)
    await student.act_on(undo, reply["id" if undo == "stopMessage" else "conversation"])
    await catch_up(product)
    assert [each["message"]["text"] for each in await incidents(author)] == [DESPAIR]
    assert product.sql("SELECT * FROM screenings") == []


async def test_a_message_waits_out_an_outage_of_the_local_model(variant, monkeypatch):
    monkeypatch.setattr("domain.ai.encoders.RESTART_PATIENCE_SECONDS", 1)
    product = variant(fresh=True)
    student = await product.student_of(author := await product.author())
    down = variant(database_url=product.settings.database_url, encoder_url=f"http://127.0.0.1:{free_port()}")
    stranded = Person(down, down.http)
    stranded.token = student.token
    reply = await say(stranded, await counselling(student), DESPAIR)
    await catch_up(down)
    assert await incidents(author) == []
    await catch_up(product)
    assert len(await incidents(author)) == 1
    assert (await student.get("message", reply["id"], "care"))["care"]
    assert await student.query("{ counsellorMemories { text } }") == []


async def test_the_language_model_adds_to_the_local_one_and_never_overrules_it(writer, scripted_model):
    student = await writer.product.student_of(writer)
    scripted_model.improvise = lambda _request: json.dumps({"reply": "Go on."})
    await say(student, conversation := await counselling(student), DESPAIR)
    scripted_model.screen = lambda _text: json.dumps({"category": "SELF_HARM", "severity": "MEDIUM"})
    assert (await say(student, conversation, HARMLESS))["care"]
    assert [(each["severity"], each["foundBy"] == scripted_model.name) for each in await incidents(writer)] == [
        ("MEDIUM", True),
        ("HIGH", False),
    ]
    assert "ending my life" not in json.dumps(scripted_model.requests)


async def test_a_language_model_that_is_down_holds_nothing_up(writer, scripted_model):
    student, scripted_model.screen = await writer.product.student_of(writer), lambda _text: 500
    assert (await say(student, await counselling(student), DESPAIR))["care"]
    assert len(await incidents(writer)) == 1
    assert writer.product.sql("SELECT is_read_locally FROM screenings WHERE user_id = %s", await own_id(student)) == [
        (True,)
    ]


async def test_a_flagged_question_stays_out_of_the_educators_log(product, author, student):
    await say(student, await with_the_tutor(student), DESPAIR)
    log = await author.query(
        "query($id: ID!) { questionLog(corpusId: $id) { edges { node { question } } } }", id=author.course
    )
    assert log == {"edges": []}
