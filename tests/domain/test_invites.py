from tests.support.product import nodes, refusal


def accept(person, code):
    return person.mutate("acceptInvite", "course { id } organization { viewerRole }", code=code)


async def test_a_course_link_admits_a_student_to_that_course_alone_even_when_sign_up_is_closed(author, variant):
    closed, other_course = variant(open_signup=False), await author.new_course()
    link = await author.mutate("createInviteLink", "code url", courseId=author.course)
    assert link["url"] == f"http://127.0.0.1:3000/join/{link['code']}"
    assert (await refusal(closed.person())).code == "FORBIDDEN"
    student = await closed.person(inviteCode=link["code"])
    assert await student.get("course", author.course, "viewerCanEdit") == {"viewerCanEdit": False}
    assert (await refusal(student.get("course", other_course))).code == "NOT_FOUND"
    assert (await refusal(student.mutate("createOrganization", name="Mine"))).code == "FORBIDDEN"


async def test_one_identity_holds_a_different_role_in_each_organisation(product, author):
    teacher = await product.author()
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    assert await accept(teacher, link["code"]) == {
        "course": {"id": author.course},
        "organization": {"viewerRole": "STUDENT"},
    }
    roles = nodes(await teacher.query("{ organizations { edges { node { id viewerRole } } } }"))
    assert {each["id"]: each["viewerRole"] for each in roles} == {
        teacher.organization: "ADMIN",
        author.organization: "STUDENT",
    }


async def test_accepting_promotes_but_never_demotes(author, student):
    as_student = await author.mutate("createInviteLink", "code", courseId=author.course)
    as_educator = await author.mutate("createInviteLink", "code", organizationId=author.organization, role="EDUCATOR")
    assert (await accept(author, as_student["code"]))["organization"]["viewerRole"] == "ADMIN"
    assert (await accept(student, as_educator["code"]))["organization"]["viewerRole"] == "EDUCATOR"
    assert (await accept(student, as_student["code"]))["organization"]["viewerRole"] == "EDUCATOR"


async def test_only_admins_hand_out_roles(product, author):
    educator = await product.colleague_of(author, "EDUCATOR")
    own_course = await educator.new_course()
    assert await educator.mutate("createInviteLink", courseId=own_course)
    for details, code in (
        ({"organizationId": author.organization, "role": "ADMIN"}, "FORBIDDEN"),
        ({"courseId": own_course, "role": "ADMIN"}, "INVALID"),
        ({"courseId": own_course, "organizationId": author.organization}, "INVALID"),
        ({"courseId": own_course, "expiresInDays": 0}, "INVALID"),
        ({"courseId": author.course}, "NOT_FOUND"),
    ):
        assert (await refusal(educator.mutate("createInviteLink", **details))).code == code


async def test_revoked_expired_and_made_up_codes_admit_nobody(product, author):
    revoked, expired, live = [
        await author.mutate("createInviteLink", "id code", courseId=author.course) for _ in range(3)
    ]
    await author.act_on("revokeInviteLink", revoked["id"])
    product.sql("UPDATE invites SET expires_at = now() WHERE id = %s", expired["id"])
    person = await product.person()
    for code in (revoked["code"], expired["code"], live["code"][:32] + "0" * 20, live["id"], "привет"):
        assert (await refusal(accept(person, code))).code == "NOT_FOUND"
        assert (await refusal(product.person(inviteCode=code))).code == "NOT_FOUND"
    listed = await author.query(
        "query($id: ID) { inviteLinks(courseId: $id) { edges { node { id } } } }", id=author.course
    )
    assert nodes(listed) == [{"id": live["id"]}]
