import asyncio
import re
import time
from pathlib import Path

import httpx
import psycopg
import pytest
from starlette.responses import RedirectResponse, Response

from domain.lti import scores
from domain.partners import deliveries, events
from tests.support.admin import can_open, in_organization, key_of, of_organization, paged
from tests.support.care import own_id
from tests.support.counterparts import Receiver
from tests.support.courses import complete, listed, publish
from tests.support.documents import NOTES
from tests.support.library import Shelf
from tests.support.product import nodes, refusal
from tests.support.quizzes import add_quiz, choice, sit
from tests.support.study import with_notebook

GUIDE = Path(__file__).parents[2] / "docs" / "partners.md"
EVENTS = [
    "ENROLMENT_CREATED",
    "ENROLMENT_REMOVED",
    "LESSON_COMPLETED",
    "COURSE_COMPLETED",
    "GRADE_CHANGED",
    "CERTIFICATE_ISSUED",
    "COURSE_PUBLISHED",
]


async def enrol(key, external_id="s-1", **details):
    return await key.mutate(
        "enrolByExternalId",
        "id student { email }",
        courseId=key.course,
        externalId=external_id,
        name="A student",
        **details,
    )


async def signed_in(key, external_id="s-1"):
    student = key.product.guest(key.product.browser())
    await student.http.get((await in_organization(key, "createSignInLink", "url", externalId=external_id))["url"])
    student.course = key.course
    return student


async def test_a_key_does_what_its_access_says_and_never_administers(author):
    read, enrolling, write = [await key_of(author, each) for each in ("READ", "ENROL", "WRITE")]
    assert (await write.ingest("notes.md", NOTES))["status"] == "SUCCEEDED"
    assert await enrol(enrolling) == await enrol(write)
    assert await read.search("mooring fee")
    await write.mutate("createInviteLink", courseId=author.course)
    for attempt in (
        enrol(read),
        read.upload("a.txt", b"Words."),
        listed(read, "inviteLinks", "code"),
        enrolling.new_course(),
        key_of(write, "WRITE"),
        in_organization(write, "createInviteLink", role="ADMIN"),
        in_organization(write, "setAiBudget", hardCapTokens=5),
        of_organization(write, "webhooks", "secret"),
        write.mutate("createOrganization", name="Another"),
    ):
        assert (await refusal(attempt)).code == "FORBIDDEN"


async def test_a_key_reaches_nothing_private_to_its_maker_and_expires(product, author):
    key, library, conversation = (
        await key_of(author, "WRITE", expiresInDays=1),
        await Shelf.of(author),
        await author.send("Hello"),
    )
    await with_notebook(author)
    for name, each in (
        ("library", library.id),
        ("conversation", conversation["conversation"]),
        ("notebook", author.course),
    ):
        assert (await refusal(key.get(name, each))).code == "NOT_FOUND"
    [shown] = await paged(author, "apiKeys", "secret ending lastUsedAt")
    assert (shown["secret"], shown["ending"], bool(shown["lastUsedAt"])) == (None, key.token[-4:], True)
    assert (
        len(
            nodes(
                (await author.get("organization", author.organization, "members { edges { node { role } } }"))[
                    "members"
                ]
            )
        )
        == 1
    )
    product.sql("UPDATE api_keys SET expires_at = now() WHERE id = %s", key.key["id"])
    assert await can_open(key, key.course) == "UNAUTHENTICATED"


async def test_an_external_id_makes_one_account_and_its_link_works_once_for_students_alone(author):
    key = await key_of(author, "ENROL")
    made = await asyncio.gather(*(enrol(key, email=author.email) for _ in range(4)))
    assert made == [made[0] | {"student": {"email": ""}}] * 4
    url, browser = (
        (await in_organization(key, "createSignInLink", "url", externalId="s-1"))["url"],
        key.product.browser(),
    )
    responses = [await browser.get(url, params={"next": "//example.org"}) for _ in range(2)]
    assert [(each.status_code, each.headers.get("location")) for each in responses] == [(303, "/"), (401, None)]
    student = key.product.guest(browser)
    await key.mutate("unenrolByExternalId", courseId=key.course, externalId="s-1")
    assert not await can_open(student, key.course)
    await in_organization(
        author, "setMemberRole", "role", userId=(await student.query("{ viewer { id } }"))["id"], role="ADMIN"
    )
    assert (await refusal(signed_in(key))).code == "FORBIDDEN"


async def test_an_admin_brings_back_only_an_account_that_the_organisation_made(author, student):
    key, former = await key_of(author, "ENROL"), "formerMembers { edges { node { id } } }"
    enrolment = await enrol(key)
    own, other = (await author.get("enrolment", enrolment["id"], "student { id } externalId")), await own_id(student)
    for each in (own["student"]["id"], other):
        await in_organization(author, "removeMember", userId=each)
    assert (await refusal(enrol(key))).code == "FORBIDDEN"
    assert nodes((await author.get("organization", author.organization, former))["formerMembers"]) == [own["student"]]
    assert (await refusal(in_organization(author, "readmitMember", "role", userId=other))).code == "NOT_FOUND"
    assert await in_organization(author, "readmitMember", "role", userId=own["student"]["id"]) == {"role": "STUDENT"}
    assert (await enrol(key), own["externalId"]) == (enrolment, "s-1")


async def test_a_download_of_peoples_records_is_in_the_audit_log(author, student):
    key = await key_of(author, "READ")
    for name in ("grades", "students"):
        assert (await key.http.get(f"/reports/{name}.csv?course={key.course}", headers=key.headers)).is_success
    logged = await paged(author, "auditLog", "action", "event: DATA_EXPORTED")
    assert {each["action"] for each in logged} == {"grades.csv", "students.csv"}
    key.token += "x"
    assert "API key is unknown" in (await refusal(enrol(key))).message


async def test_a_request_with_an_idempotency_key_is_done_once(author):
    async def post(title, key="k-1"):
        document = "mutation($id: ID!, $t: String!) { createCourse(input: { organizationId: $id, title: $t }) { id } }"
        return await author.http.post(
            "/graphql",
            json={"query": document, "variables": {"id": author.organization, "t": title}},
            headers=author.headers | {"idempotency-key": key},
        )

    assert (await post(" ")).json()["errors"][0]["extensions"]["field"] == "title"
    together = await asyncio.gather(*(post("Knots") for _ in range(4)))
    again = await post("Knots")
    assert {each.text for each in together if each.status_code != 409} == {again.text}
    assert (again.headers["idempotent-replayed"], (await post("Sails")).status_code) == ("true", 400)
    await post("Knots", "k-2")
    assert len(await paged(author, "courses")) == 3


async def test_a_guests_idempotency_key_does_not_stop_the_request(product):
    reply = await product.browser().post("/graphql", json={"query": "{ __typename }"}, headers={"idempotency-key": "k"})
    assert reply.json() == {"data": {"__typename": "Query"}}


async def test_reading_on_from_a_cursor_misses_no_grade_that_commits_late(product, author):
    quiz, key = await add_quiz(author, choice(), isGraded=True), await key_of(author, "ENROL")
    await publish(author)
    ids = [(await enrol(key, each))["id"] for each in ("slow", "quick")]
    for each in ("slow", "quick"):
        await sit(await signed_in(key, each), quiz, "Green")

    async def read_on(cursor):
        page = await key.query(
            "query($id: ID!, $after: String) { changedGrades(organizationId: $id, after: $after) { edges { node { externalId percent } } pageInfo { endCursor } } }",
            id=key.organization,
            after=cursor,
        )
        return [tuple(each.values()) for each in nodes(page)], page["pageInfo"]["endCursor"] or cursor

    seen, cursor = await read_on(None)
    assert seen == [("slow", 0), ("quick", 0)]
    with psycopg.connect(product.settings.database_url.replace("+psycopg", "")) as slow:
        slow.execute("UPDATE results SET override = 70 WHERE enrolment_id = %s", ids[:1])
        await author.mutate("overrideGrade", "total", enrolmentId=ids[1], blockId=quiz["block"], percent=80)
        meanwhile, cursor = await read_on(cursor)
    assert meanwhile + (await read_on(cursor))[0] == [("slow", 70), ("quick", 80)]
    assert await paged(key, "changedGrades", "percent", 'since: "2090-01-01T00:00:00+02:00"') == []


@pytest.fixture
async def receiver(admin):
    async with Receiver.running() as own:
        own.webhook = await in_organization(admin, "createWebhook", "id secret", url=f"{own.url}/hook", events=EVENTS)
        own.secret = own.webhook["secret"]
        yield own
        await admin.act_on("deleteWebhook", own.webhook["id"])


async def deliver(admin):
    await events.fan_out(admin.product.runtime)
    admin.product.sql("UPDATE deliveries SET next_try_at = now() WHERE organization_id = %s", admin.organization)
    await asyncio.gather(*(deliveries.send_due(admin.product.runtime, scores.send) for _ in range(2)))


async def test_a_webhook_hears_of_each_thing_once_and_of_no_other_organisation(admin, receiver, student):
    quiz, key = await add_quiz(admin, choice(), isGraded=True), await key_of(admin, "ENROL")
    await publish(admin)
    await enrol(key)
    await sit(own := await signed_in(key), quiz, "Red")
    await complete(own, quiz["lesson"])
    await key.mutate("unenrolByExternalId", courseId=key.course, externalId="s-1")
    await deliver(admin)
    heard = {each["type"]: each["data"] for each in receiver.accepted.values()}
    assert (sorted(heard), len(receiver.sent)) == (
        sorted(each.lower().replace("_", ".") for each in EVENTS),
        len(EVENTS),
    )
    assert heard["grade.changed"].items() >= {"externalId": "s-1", "percent": 100, "activityId": quiz["block"]}.items()


async def test_a_delivery_is_retried_under_one_id_until_it_is_given_up_and_can_be_sent_again(admin, receiver):
    receiver.replies = [
        RedirectResponse(f"{receiver.url}/hook"),
        *[Response(None, 500)] * len(deliveries.PAUSES_SECONDS),
    ]
    ping = await admin.act_on("pingWebhook", receiver.webhook["id"])
    for _ in range(len(deliveries.PAUSES_SECONDS) + 3):
        await deliver(admin)
    [logged] = await paged(admin, "deliveries", "status tries { status }")
    assert (logged["status"], [each["status"] for each in logged["tries"]]) == ("FAILED", [307, *[500] * 8])
    await admin.act_on("resendDelivery", ping["id"])
    await deliver(admin)
    assert {headers["webhook-id"] for headers, _ in receiver.sent} == receiver.accepted.keys() != set()


async def test_a_receiver_can_tell_an_altered_old_or_replayed_message(admin, receiver):
    await admin.act_on("pingWebhook", receiver.webhook["id"])
    await deliver(admin)
    [(headers, body)] = receiver.sent
    later = {"webhook-timestamp": str(int(time.time()) + 9)}
    async with httpx.AsyncClient(trust_env=False) as http:
        sendings = (
            (headers, body.replace(b"ping", b"pong")),
            (headers | later, body),
            (headers | {"webhook-id": "msg_2"}, body),
            (headers, body),
        )
        assert [(await http.post(f"{receiver.url}/hook", headers=h, content=b)).status_code for h, b in sendings] == [
            401,
            401,
            401,
            204,
        ]
    assert len(receiver.accepted) == 1


async def test_a_webhook_reaches_no_private_address(admin, receiver):
    change = {"webhookId": receiver.webhook["id"], "events": EVENTS}
    assert (await refusal(admin.mutate("updateWebhook", url="http://127.0.0.3/hook", **change))).field == "url"
    await admin.mutate("updateWebhook", url=receiver.url.replace("127.0.0.2", "localhost"), **change)
    await admin.act_on("pingWebhook", receiver.webhook["id"])
    await deliver(admin)
    assert "LINK_NETWORKS" in (await paged(admin, "deliveries", "tries { error }"))[0]["tries"][0]["error"]


async def test_the_guides_examples_run_in_order(admin, receiver):
    text, quiz = GUIDE.read_text(), await add_quiz(admin, choice(), isGraded=True)
    await publish(admin)
    examples = {
        re.search(r"(?:query|mutation) (\w+)", each)[1]: each
        for each in re.findall(r"```graphql\n(.*?)```", text, re.DOTALL)
    }
    known = {"organization": admin.organization, "course": admin.course, "url": f"{receiver.url}/hook", "after": None}

    async def run(client, name):
        document = examples.pop(name)
        return await client.query(document, **{each: known[each] for each in re.findall(r"\$(\w+):", document)})

    partner, app = admin.product.guest(), admin.product.guest()
    partner.token = (await run(admin, "MakeKey"))["secret"]
    assert nodes(await run(partner, "Courses"))[0]["id"] == admin.course
    await run(partner, "Enrol")
    known["ticket"] = (await run(partner, "Link"))["url"].rpartition("/")[2]
    app.token, app.course = (await run(app, "Redeem"))["accessToken"], admin.course
    secret = (await run(admin, "Listen"))["secret"]
    await sit(app, quiz, "Red")
    assert [(each["externalId"], each["percent"]) for each in nodes(await run(partner, "Grades"))] == [("s-1042", 100)]
    await deliver(admin)
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], example := {})
    read = [example["event_in"](secret, body, headers) for headers, body in receiver.sent]
    assert [each["data"]["percent"] for each in read if each] == [100], (
        "the other webhook's messages have another secret"
    )
    assert examples == {}
