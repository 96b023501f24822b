import io
import json
import zipfile
from uuid import uuid4

import psycopg
import pytest

from bench.client import PASSWORD
from domain.core.tables import all_tables
from domain.privacy import retention
from tests.support.admin import buy, in_organization, paged, plainly, seller_in
from tests.support.care import own_id
from tests.support.courses import GUIDE, draft_of, publish
from tests.support.documents import NOTES
from tests.support.furnishing import furnish
from tests.support.product import refusal
from tests.support.quizzes import add_quiz, choice, start


def tables_holding(product, text):
    return {
        name
        for name in all_tables().tables
        if product.sql(f"SELECT 1 FROM {name} AS own WHERE strpos(own::text, %s) > 0 LIMIT 1", text)
    }


async def erase(person):
    return await plainly(person, "eraseAccount", confirmation=person.email, password=PASSWORD)


async def test_the_log_has_sign_ins_refusals_and_admins_actions_and_no_typed_text(product, author, student):
    await refusal(product.guest().mutate("signIn", "accessToken", email=student.email, password="a wrong guess"))
    await product.guest().mutate("signIn", "accessToken", email=student.email, password=PASSWORD)
    for _ in range(3):
        await refusal(student.query("mutation($id: ID!) { alias: deleteCourse(id: $id) { id } }", id=author.course))
    await refusal(in_organization(author, "setAiBudget", softCapPercent=0))
    await in_organization(author, "addModelProvider", "__typename", name="openai/a", apiKey="sk-never-logged")
    await in_organization(author, "setMemberRole", "role", userId=await own_id(student), role="EDUCATOR")
    logged = await paged(author, "auditLog", "event action details address")
    assert [(each["event"], each["action"]) for each in logged] == [
        ("ADMIN_ACTION", "setMemberRole"),
        ("ADMIN_ACTION", "addModelProvider"),
        ("REFUSED", "deleteCourse"),
        ("SIGNED_IN", "signIn"),
        ("SIGN_IN_FAILED", "signIn"),
    ]
    assert logged[0]["details"] == {
        "organizationId": author.organization,
        "userId": await own_id(student),
        "role": "EDUCATOR",
    }
    assert ({each["address"] for each in logged}, "never-logged" in str(logged)) == ({None}, False)
    for statement in ("UPDATE audit_entries SET action = ''", "DELETE FROM audit_entries", "TRUNCATE audit_entries"):
        with pytest.raises(psycopg.errors.RaiseException):
            product.sql(statement)


@pytest.mark.slow
async def test_an_export_has_a_persons_own_data_and_erasure_leaves_none(product, author):
    code, name = (
        (await author.mutate("createInviteLink", "code", courseId=author.course))["code"],
        f"Student {uuid4().hex}",
    )
    student = await product.person(inviteCode=code, name=name)
    student.organization, student.course = author.organization, author.course
    troubled, user_id = await furnish(author, student), await own_id(student)
    await buy(student, await seller_in(product))
    await in_organization(author, "removeMember", userId=user_id)

    archive = zipfile.ZipFile(
        io.BytesIO((await product.http.get("/account/export.zip", headers=student.headers)).content)
    )
    tables = {each[:-5]: json.loads(archive.read(each)) for each in archive.namelist() if each.endswith(".json")}
    assert tables.keys() >= {
        "users",
        "messages",
        "attempt_words",
        "results",
        "certificates",
        "feedback",
        "flashcards",
        "orders",
        "audit_entries",
    }
    assert {row["user_id"] for rows in tables.values() for row in rows if row.get("user_id")} == {user_id}
    assert "argon2" not in str(tables)
    assert GUIDE.encode() in [archive.read(each) for each in archive.namelist() if each.startswith("files/")]

    assert (
        await refusal(plainly(student, "eraseAccount", confirmation=student.email, password="wrong"))
    ).field == "password"
    [(workspace,)] = product.sql("SELECT workspace_id FROM users WHERE id = %s", user_id)
    await erase(student)
    assert await student.query("{ viewer { id } }") is None
    assert (
        tables_holding(product, name) | tables_holding(product, student.email) | tables_holding(product, str(workspace))
        == set()
    )
    assert tables_holding(product, user_id) <= {"users", "audit_entries", "runs"}
    assert await product.person(email=student.email)

    assert (await refusal(erase(troubled))).code == "CONFLICT", "an incident is open"
    assert "at least one admin" in (await refusal(erase(author))).message
    heir, before = await product.colleague_of(author, "ADMIN"), await draft_of(author)
    await in_organization(author, "setSafetyContact", userId=await own_id(heir), isContact=True)
    await plainly(product.platform_admin, "erasePerson", person=author.email)
    assert (await draft_of(heir), tables_holding(product, author.email)) == (before, set())


async def test_an_admin_erases_only_accounts_that_the_organisation_made(author, student):
    made = await author.mutate(
        "enrolByExternalId", "student { id signInName }", courseId=author.course, externalId="1", name="A student"
    )
    wish = {
        "organizationId": author.organization,
        "userId": made["student"]["id"],
        "confirmation": made["student"]["signInName"],
    }
    assert (
        await refusal(
            plainly(author, "eraseMember", **wish | {"userId": await own_id(student), "confirmation": student.email})
        )
    ).code == "FORBIDDEN"
    assert (await refusal(plainly(author, "eraseMember", **wish | {"confirmation": "yes"}))).field == "confirmation"
    await plainly(author, "eraseMember", **wish)
    assert await paged(author, "courseReports", "students") == [{"students": 1}]


async def test_nothing_is_exported_during_an_exam(author, student):
    quiz = await add_quiz(author, choice(), isGraded=True)
    await publish(author)
    await start(student, quiz)
    assert (await student.http.get("/account/export.zip", headers=student.headers)).status_code == 409


async def test_retention_forgets_what_is_old_in_that_organisation_alone(product, author):
    other, replies = await product.author(), []
    for each in (author, other):
        await each.ingest("notes.md", NOTES)
        replies.append(await each.ask("How much is the mooring fee?"))
        for table in ("messages", "answer_logs", "usage_records"):
            product.sql(
                f"UPDATE {table} SET created_at = now() - interval '40 days' WHERE organization_id = %s",
                each.organization,
            )
    replies.append(await author.send("Hello"))
    product.sql(
        "INSERT INTO audit_entries VALUES (%s, now() - interval '400 days', 'REFUSED', '', '', NULL, NULL, '{}')",
        old := uuid4(),
    )
    await in_organization(author, "setRetention", "answerLogDays", conversationDays=30, answerLogDays=30)
    await retention.forget_old(product.runtime)
    assert [bool(product.sql("SELECT 1 FROM messages WHERE id = %s", each["id"])) for each in replies] == [
        False,
        True,
        True,
    ]
    for table in ("answer_logs", "usage_records"):
        named = f"SELECT 1 FROM {table} WHERE organization_id = %s AND user_id IS NOT NULL"
        assert [bool(product.sql(named, each.organization)) for each in (author, other)] == [False, True]
    assert product.sql("SELECT 1 FROM audit_entries WHERE id = %s", old) == []
