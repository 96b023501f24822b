import asyncio

import pytest

from bench.client import citations
from tests.support.documents import NOTES
from tests.support.product import nodes, refusal

QUESTION = "How much is the mooring fee?"


async def attempts_on(owner):
    """Everything that names one of the owner's things, as functions of who tries it."""
    material = await owner.ingest("notes.md", NOTES)
    reply, upload = await owner.ask(QUESTION), await owner.upload("more.txt", b"More.")
    link = await owner.mutate("createInviteLink", courseId=owner.course)
    edition, course, run = citations(reply)[0]["editionId"], owner.course, material["run"]["id"]

    def listing(name, argument="corpusId"):
        return lambda who: who.query(
            f"query($id: ID!) {{ {name}({argument}: $id) {{ edges {{ cursor }} }} }}", id=course
        )

    shared = {
        "course": lambda who: who.get("course", course),
        "organization": lambda who: who.get("organization", owner.organization),
        "material": lambda who: who.get("material", material["id"]),
        "materials": listing("materials"),
        "conversations": listing("conversations"),
        "digest": listing("digest"),
        "faq": listing("faq"),
        "escalations": listing("escalations"),
        "edition": lambda who: who.get("edition", edition),
        "search": lambda who: who.query('query($id: ID!) { search(corpusId: $id, query: "fee") { text } }', id=course),
        "startConversation": lambda who: who.mutate("startConversation", corpusId=course),
    }
    for_authors = {
        "createCourse": lambda who: who.mutate("createCourse", organizationId=owner.organization, title="No"),
        "updateCourse": lambda who: who.mutate("updateCourse", courseId=course, title="No"),
        "deleteCourse": lambda who: who.act_on("deleteCourse", course),
        "addMaterial": lambda who: who.mutate("addMaterial", corpusId=course, fileId=upload),
        "updateMaterial": lambda who: who.mutate("updateMaterial", materialId=material["id"], title="No"),
        "deleteMaterial": lambda who: who.act_on("deleteMaterial", material["id"]),
        "purgeMaterial": lambda who: who.act_on("purgeMaterial", material["id"]),
        "addLink": lambda who: who.mutate("addLink", corpusId=course, url="https://school.test"),
        "attachCaptions": lambda who: who.mutate("attachCaptions", materialId=material["id"], captionsFileId=upload),
        "questionLog": listing("questionLog"),
        "questionTopics": lambda who: who.query(
            "query($id: ID!) { questionTopics(corpusId: $id) { count } }", id=course
        ),
        "pinAnswer": lambda who: who.mutate("pinAnswer", corpusId=course, question="No?", answer="No"),
        "modelPolicy": lambda who: who.query(
            "query($id: ID!) { modelPolicy(organizationId: $id) { __typename } }", id=owner.organization
        ),
        "updateModelPolicy": lambda who: who.mutate(
            "updateModelPolicy", "__typename", organizationId=owner.organization
        ),
        "createInviteLink": lambda who: who.mutate("createInviteLink", courseId=course),
        "inviteLinks": listing("inviteLinks", "courseId"),
        "members": lambda who: who.get("organization", owner.organization, "members { edges { cursor } }"),
        "aiUsage": lambda who: who.get("organization", owner.organization, "aiUsage { tokens }"),
    }
    hidden = {
        "run": lambda who: who.get("run", run),
        "cancelRun": lambda who: who.act_on("cancelRun", run),
        "retryRun": lambda who: who.act_on("retryRun", run),
        "revokeInviteLink": lambda who: who.act_on("revokeInviteLink", link["id"]),
        "message": lambda who: who.get("message", reply["id"]),
        "conversation": lambda who: who.get("conversation", reply["conversation"]),
        "sendMessage": lambda who: who.mutate("sendMessage", conversationId=reply["conversation"], text="No"),
        "stopMessage": lambda who: who.act_on("stopMessage", reply["id"]),
        "regenerateMessage": lambda who: who.act_on("regenerateMessage", reply["id"]),
        "answerFromGeneralKnowledge": lambda who: who.act_on("answerFromGeneralKnowledge", reply["id"]),
        "rateMessage": lambda who: who.mutate("rateMessage", messageId=reply["id"], rating="HELPFUL"),
        "escalateMessage": lambda who: who.mutate("escalateMessage", messageId=reply["id"]),
        "deleteConversation": lambda who: who.act_on("deleteConversation", reply["conversation"]),
    }
    return shared, for_authors, hidden


async def codes(attempts, who):
    return {name: (await refusal(attempt(who))).code for name, attempt in attempts.items()}


async def test_what_each_kind_of_person_may_do(product, author, student):
    shared, for_authors, hidden = await attempts_on(author)
    everything = shared | for_authors | hidden
    assert await codes(everything, product.guest()) == dict.fromkeys(everything, "UNAUTHENTICATED")
    for outsider in (await product.author(), product.platform_admin):
        assert await codes(everything, outsider) == dict.fromkeys(everything, "NOT_FOUND")
    assert await codes(for_authors, student) == dict.fromkeys(for_authors, "FORBIDDEN")
    assert await codes(hidden, student) == dict.fromkeys(hidden, "NOT_FOUND")
    for attempt in shared.values():
        assert await attempt(student)


async def test_an_educator_sees_their_own_courses_and_an_admin_all(product, author):
    educator = await product.colleague_of(author, "EDUCATOR")
    own = await educator.new_course()
    listing = "{ courses { edges { node { id viewerCanEdit } } } }"
    assert nodes(await educator.query(listing)) == [{"id": own, "viewerCanEdit": True}]
    assert nodes(await author.query(listing)) == [{"id": id, "viewerCanEdit": True} for id in (own, author.course)]


async def test_being_an_admin_does_not_open_a_students_conversation(author, student):
    reply = await student.send(QUESTION)
    for name, id in (("message", reply["id"]), ("conversation", reply["conversation"]), ("run", reply["run"]["id"])):
        assert (await refusal(author.get(name, id))).code == "NOT_FOUND"


async def test_an_upload_serves_only_its_sender(product, author):
    admin = await product.colleague_of(author, "ADMIN")
    upload = await author.upload("notes.md", NOTES)
    assert (await refusal(admin.mutate("addMaterial", corpusId=author.course, fileId=upload))).code == "NOT_FOUND"


async def test_a_material_for_authors_only_never_reaches_students(author, student):
    material = await author.ingest("key.md", NOTES)
    earlier = await student.ask(QUESTION)
    edition = citations(earlier)[0]["editionId"]
    assert (await student.http.get(f"/editions/{edition}/file", headers=student.headers)).content == NOTES

    await author.mutate("updateMaterial", materialId=material["id"], isAuthorsOnly=True)
    assert await student.search("mooring fee") == []
    assert (await student.ask(QUESTION))["grounding"] == "NOT_COVERED"
    assert await student.get("course", author.course, "materialCount") == {"materialCount": 0}
    assert (await student.http.get(f"/editions/{edition}/file", headers=student.headers)).status_code == 404
    assert citations(await student.get("message", earlier["id"], "claims { citations { quote } }")) == []
    assert (await author.ask(QUESTION))["grounding"] == "GROUNDED"


@pytest.mark.parametrize("ending", ["sign-out", "removal"])
async def test_an_open_subscription_ends_when_access_does(product, author, student, ending):
    updates = student.subscribe(
        "subscription($id: ID!) { materialsUpdated(corpusId: $id) { edges { cursor } } }", id=author.course
    )
    assert (await anext(updates))["data"] == {"materialsUpdated": {"edges": []}}
    if ending == "sign-out":
        await student.query("mutation { signOut { id } }")
    else:
        product.sql("DELETE FROM memberships WHERE organization_id = %s AND role = 'STUDENT'", author.organization)
    await author.ingest("notes.md", NOTES)
    [last] = [update async for update in updates]
    assert last["errors"][0]["extensions"]["code"] == {"sign-out": "UNAUTHENTICATED", "removal": "NOT_FOUND"}[ending]


async def test_a_pooled_connection_carries_no_scope_from_its_last_user(product):
    authors = [await product.author() for _ in range(3)]
    lists = await asyncio.gather(*(each.query("{ courses { edges { node { id } } } }") for each in authors * 15))
    assert [nodes(each) for each in lists] == [[{"id": each.course}] for each in authors * 15]
