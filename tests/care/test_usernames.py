from uuid import uuid4

import pytest

from tests.support.care import own_id
from tests.support.product import nodes, refusal

ISSUED = "password user { id username email hasIssuedPassword }"
OWN_PASSWORD = "nine-herons-in-the-reeds"


async def issue(admin, *usernames):
    students = [{"username": each, "name": "Test pupil"} for each in usernames]
    return await admin.mutate(
        "createStudentAccounts", ISSUED, organizationId=admin.organization, courseId=admin.course, students=students
    )


async def signed_in(product, username, password):
    person = product.guest()
    person.token = (await person.mutate("signIn", "accessToken", email=username, password=password))["accessToken"]
    return person


def reset(admin, user_id):
    return admin.mutate("resetStudentPassword", ISSUED, organizationId=admin.organization, userId=user_id)


@pytest.fixture
def username():
    return f"pupil.{uuid4().hex[:8]}"


async def test_a_student_signs_in_by_username_and_is_let_back_in(product, author, username):
    [made] = await issue(author, f" {username.upper()} ")
    assert (made["user"]["username"], made["user"]["email"]) == (username, "")
    pupil = await signed_in(product, username.title(), made["password"])
    assert nodes(await pupil.query("{ courses { edges { node { id } } } }")) == [{"id": author.course}]
    await author.mutate("createAnnouncement", courseId=author.course, title="Welcome", text="Term begins.")
    fresh = await reset(author, made["user"]["id"])
    assert [
        (await refusal(each)).code
        for each in (pupil.get("course", author.course), signed_in(product, username, made["password"]))
    ] == ["UNAUTHENTICATED"] * 2
    assert await signed_in(product, username, fresh["password"])


async def test_a_bad_or_taken_username_is_named_and_nobody_is_made(author, username):
    for bad, code in (("a@b.org", "INVALID"), (username, "CONFLICT")):
        refused = await refusal(issue(author, username, bad))
        assert (refused.code, bad in refused.message) == (code, True)
    assert len(await issue(author, username)) == 1


async def test_a_password_is_never_reset_once_another_organisation_shares_the_account(product, author, username):
    [made], other = await issue(author, username), await product.author()
    pupil, link = (
        await signed_in(product, username, made["password"]),
        await other.mutate("createInviteLink", "code", courseId=other.course),
    )
    assert (
        "password of your own" in (await refusal(pupil.mutate("acceptInvite", "__typename", code=link["code"]))).message
    )
    changing = {"currentPassword": made["password"], "password": OWN_PASSWORD}
    assert (
        await refusal(pupil.mutate("changePassword", **changing | {"currentPassword": "wrong"}))
    ).field == "currentPassword"
    assert await pupil.mutate("changePassword", "hasIssuedPassword", **changing) == {"hasIssuedPassword": False}
    await pupil.mutate("acceptInvite", "__typename", code=link["code"])
    assert [(await refusal(reset(each, made["user"]["id"]))).code for each in (author, other)] == ["FORBIDDEN"] * 2
    assert await signed_in(product, username, OWN_PASSWORD)


async def test_only_an_admin_does_it_and_never_to_an_account_with_email(product, author, student, username):
    educator, [made] = await product.colleague_of(author, "EDUCATOR"), await issue(author, username)
    tries = issue(educator, f"{username}2"), reset(educator, made["user"]["id"]), reset(author, await own_id(student))
    assert [(await refusal(each)).code for each in tries] == ["FORBIDDEN"] * 3
