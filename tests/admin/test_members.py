import asyncio
from contextlib import aclosing

from bench.client import Refused
from domain.attempts import overdue, sitting
from tests.support.admin import FAR_OFF, can_open, in_organization, key_of, new_plan, paged, subscribe
from tests.support.care import own_id
from tests.support.courses import complete, listed, publish, standing_of, write_lessons
from tests.support.documents import NOTES
from tests.support.product import nodes, refusal
from tests.support.quizzes import add_quiz, choice, run_clock_out, start
from tests.support.study import new_cards
from tests.support.study import new_plan as new_study_plan


async def remove(admin, person):
    return await in_organization(admin, "removeMember", userId=await own_id(person))


async def set_role(admin, person, role):
    return await in_organization(admin, "setMemberRole", "role", userId=await own_id(person), role=role)


async def test_the_last_admin_stays_even_when_two_remove_each_other_at_once(product, author):
    assert (await refusal(remove(author, author))).code == "CONFLICT"
    assert (await refusal(set_role(author, author, "EDUCATOR"))).code == "CONFLICT"
    other, contact = await product.colleague_of(author, "ADMIN"), await product.colleague_of(author, "EDUCATOR")
    assert "safety contact" in (await refusal(remove(other, author))).message
    await in_organization(author, "setSafetyContact", userId=await own_id(contact), isContact=True)
    outcomes = await asyncio.gather(remove(author, other), remove(other, author), return_exceptions=True)
    assert sorted(isinstance(each, Refused) for each in outcomes) == [False, True]
    assert product.sql(
        "SELECT count(*) FROM memberships WHERE organization_id = %s AND role = 'ADMIN'", author.organization
    ) == [(1,)]


async def test_removal_ends_an_open_subscription_and_keeps_the_work(product, author, student):
    [lesson] = await write_lessons(author, "Knots")
    await publish(author)
    await complete(student, lesson)
    await student.mutate("createPost", courseId=author.course, lessonId=lesson, text="Which knot?")
    async with aclosing(
        student.subscribe("subscription($id: ID!) { courseUpdated(id: $id) { title } }", id=author.course)
    ) as updates:
        assert "errors" not in await anext(updates)
        await remove(author, student)
        await author.mutate("updateCourse", courseId=author.course, title="Renamed")
        assert (await anext(updates))["errors"][0]["extensions"]["code"] == "NOT_FOUND"
    assert not await can_open(student, author.course)
    assert await listed(author, "discussion", "text writer", f'lessonId: "{lesson}"') == [
        {"text": "Which knot?", "writer": "Test account"}
    ]
    await author.mutate("invitePeople", "invited", courseId=author.course, people=[{"email": student.email}])
    await student.mutate(
        "acceptInvite",
        "__typename",
        code=(await author.mutate("createInviteLink", "code", courseId=author.course))["code"],
    )
    assert (await standing_of(student))["completedCount"] == 1


async def test_a_removed_students_own_pages_still_open_and_their_quiz_still_ends(product, author, student):
    await author.ingest("notes.md", NOTES)
    quiz = await add_quiz(author, choice(), timeLimitMinutes=10)
    await publish(author)
    assert await new_cards(student, 2)
    await new_study_plan(student, 10)
    attempt = await start(student, quiz)
    await remove(author, student)

    assert await student.query("{ today { newCardCount } }") == {"newCardCount": 0}
    assert await student.query("{ dueFlashcards { id } }") == []
    assert await student.query("{ counsellorAgenda }") == []
    for listing in ("studyPlans", "studyTasks"):
        assert nodes(await student.query(f"{{ {listing} {{ edges {{ node {{ id }} }} }} }}")) == []
    run_clock_out(product, attempt)
    await overdue.sweep(product.runtime, sitting.end_if_overdue)
    ended = "SELECT finished_at IS NOT NULL FROM attempt_tallies WHERE attempt_id = %s"
    assert product.sql(ended, attempt["id"]) == [(True,)]


async def test_a_former_admin_keeps_no_key_link_or_webhook(product, author):
    other = await product.colleague_of(author, "ADMIN")
    key, link = await key_of(other, "WRITE"), await in_organization(other, "createInviteLink", "code", role="ADMIN")
    await in_organization(other, "createWebhook", url="https://example.org/mine", events=["GRADE_CHANGED"])
    material = await other.ingest("notes.md", NOTES)
    await set_role(author, other, "STUDENT")
    assert (await refusal(key.get("course", author.course))).code == "UNAUTHENTICATED"
    assert (await refusal(other.mutate("acceptInvite", "__typename", code=link["code"]))).code == "NOT_FOUND"
    assert product.sql("SELECT is_active FROM webhooks WHERE organization_id = %s", author.organization) == [(False,)]
    product.sql("UPDATE runs SET status = 'QUEUED' WHERE id = %s", material["run"]["id"])  # as re-indexing does
    assert (await author.finish(material["run"]["id"]))["status"] == "SUCCEEDED"


async def test_seats_cannot_be_overfilled_by_people_who_join_together(product, author):
    await subscribe(product, await new_plan(product, seats=3), organizationId=author.organization)
    code = (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]
    people = [await product.person() for _ in range(5)]
    outcomes = await asyncio.gather(
        *(each.mutate("acceptInvite", "__typename", code=code) for each in people), return_exceptions=True
    )
    assert [each.code for each in outcomes if isinstance(each, Refused)] == ["QUOTA_EXCEEDED"] * 3


async def test_a_team_brings_its_people_into_its_courses_with_the_due_date(product, author):
    await write_lessons(author, "Knots")
    await publish(author)
    early, late = await product.colleague_of(author, "STUDENT"), await product.colleague_of(author, "STUDENT")
    team = {"teamId": (await in_organization(author, "createTeam", name="Deck crew"))["id"]}
    await author.mutate("changeTeamPeople", add=[await own_id(early), await own_id(author)], **team)
    for due in ("2080-01-01", FAR_OFF):
        await author.mutate("assignTeamCourse", courseId=author.course, dueDate=due, **team)
    await author.mutate("changeTeamPeople", add=[await own_id(late)], remove=[await own_id(early)], **team)
    assert [each["assignment"]["dueAt"][:10] for each in (await standing_of(late))["duties"]] == [FAR_OFF]
    assert (await standing_of(early))["duties"] == []
    assert await paged(author, "teams", "size courses { title dueDate }") == [
        {"size": 2, "courses": [{"title": "Seamanship", "dueDate": FAR_OFF}]}
    ]
    assert await paged(author, "courseReports", "students") == [{"students": 2}]
    assert (
        await refusal(author.mutate("changeTeamPeople", add=[await own_id(await product.person())], **team))
    ).code == "NOT_FOUND"


async def test_certificates_that_run_out_are_listed_until_renewed(product, author, student):
    [lesson] = await write_lessons(author, "Knots")
    await author.mutate("updateCourse", courseId=author.course, certificateMonths=12)
    await publish(author)
    await complete(student, lesson)
    assert await paged(author, "expiringCertificates") == []
    product.sql("UPDATE certificates SET expires_at = now() - interval '1 day' WHERE course_id = %s", author.course)
    assert await paged(author, "expiringCertificates", "status") == [{"status": "EXPIRED"}]
    await student.query("mutation($id: ID!) { recertify(courseId: $id) { id } }", id=author.course)
    await complete(student, lesson)
    assert await paged(author, "expiringCertificates") == []


async def test_the_platform_admin_sees_failures_and_figures_but_no_content(product, author):
    await in_organization(author, "renameOrganization", name=f"School {author.organization}")
    material, admin = await author.ingest("secret plan.pdf", b"%PDF-1.4 broken"), product.platform_admin
    status = (
        "{ platformStatus { parts { name isUp } queues { name waiting } failedRuns { id error organizationName } } }"
    )
    failed = (await admin.query(status))["failedRuns"][0]
    assert (failed["id"], failed["organizationName"]) == (material["run"]["id"], f"School {author.organization}")
    await admin.query("mutation($id: ID!) { requeueFailedRun(id: $id) }", id=failed["id"])
    assert "ingestion" in [each["name"] for each in (await admin.query(status))["queues"] if each["waiting"]]
    found = await admin.query(
        "query($s: String) { tenants(search: $s) { edges { node { billing { memberCount } aiUsage { level } } } } }",
        s=author.organization,
    )
    assert nodes(found) == [{"billing": {"memberCount": 1}, "aiUsage": {"level": "WITHIN"}}]
    assert not await can_open(admin, author.course)
    assert (await refusal(author.query(status))).code == "FORBIDDEN"
