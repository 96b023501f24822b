from migrations.runner import all_tables
from tests.support.documents import FEE
from tests.support.product import refusal
from tests.support.study import furnished_study, in_corpus, in_days, made, with_notebook


async def test_materials_and_chats_are_both_searched(learner):
    assert "18 euros" in (await learner.ask(FEE))["text"]
    await learner.ask("Где продают ДИЗЕЛЬ?")
    assert "red flag" in (await learner.search("gale warning"))[0]["text"]

    async def speakers(query):
        return [e["speaker"] for e in await in_corpus(learner, "searchMessages", "speaker", f'query: "{query}"')]

    assert len(await speakers("much moor")) == len(await speakers("дизель")) == 1
    assert len(set(await speakers("mooring fee"))) == 2
    assert await speakers("%") == await speakers(".*") == await speakers("ooring") == []


async def test_nobody_else_reaches_anything_in_it(product, author, student):
    ids, corpus = await furnished_study(student), {"corpusId": student.course}
    reads = {"deck": "deck", "studyNote": "note", "studyPlan": "plan", "studyRound": "round"}
    acts = {"deleteDeck": "deck", "deleteFlashcard": "card", "deleteStudyNote": "note", "advanceStudyRound": "round"}
    changes = {
        **dict.fromkeys(("generateFlashcards", "startStudyRound", "startConversation"), corpus),
        "createDeck": corpus | {"title": "No"},
        "generateStudyNote": corpus | {"kind": "SUMMARY"},
        "createStudyPlan": corpus | {"examDate": in_days(5)},
        "renameNotebook": {"notebookId": student.course, "title": "No"},
        "renameDeck": {"deckId": ids["deck"], "title": "No"},
        "addFlashcard": {"deckId": ids["deck"], "front": "No", "back": "No"},
        "updateFlashcard": {"flashcardId": ids["card"], "front": "No", "back": "No"},
        "reviewFlashcard": {"flashcardId": ids["card"], "rating": "GOOD"},
        "updateStudyNote": {"noteId": ids["note"], "revision": 2, "title": "No"},
        "answerStudyTurn": {"turnId": ids["turn"], "answer": "No"},
        "updateStudyPlan": {"planId": ids["plan"], "title": "No"},
        "tickStudyTask": {"taskId": ids["task"]},
    }
    for who in (author, product.guest(), product.platform_admin):
        other = product.guest()
        other.token, other.course = who.token, student.course
        attempts = [
            *(other.get(name, ids[each]) for name, each in reads.items()),
            *(other.act_on(name, ids[each]) for name, each in acts.items()),
            *(other.mutate(name, **each) for name, each in changes.items()),
            *(in_corpus(other, name, "__typename") for name in ("decks", "studyNotes", "mastery", "materials")),
            other.get("notebook", student.course),
            other.act_on("deleteNotebook", student.course),
            other.search("mooring"),
        ]
        assert {(await refusal(each)).code for each in attempts} == {"NOT_FOUND" if who.token else "UNAUTHENTICATED"}
        assert (await other.http.get(f"/decks/{ids['deck']}.apkg", headers=other.headers)).status_code in (401, 404)


async def test_a_courses_authors_dont_see_what_a_student_makes_of_it(author, student):
    await author.ingest("fees.md", b"The mooring fee for a visiting boat is 18 euros a night.")
    deck = await made(student, "generateFlashcards")
    assert await in_corpus(author, "decks", "edges { node { id } }") == []
    assert (await refusal(author.get("run", (await student.get("deck", deck, "run { id }"))["run"]["id"]))).code


async def test_cards_never_come_from_what_is_for_authors_only(author, student):
    await author.ingest("key.md", b"The secret answer to the first question is 42 fathoms.", isAuthorsOnly=True)
    assert "Add a material" in (await refusal(made(student, "generateFlashcards"))).message


async def test_deleting_it_leaves_nothing_of_it(product):
    person = await product.person()
    await furnished_study(person)
    await person.ask(FEE)
    [(workspace,)] = product.sql("SELECT organization_id FROM notebooks WHERE id = %s", person.course)
    await person.act_on("deleteNotebook", person.course)
    tables = [name for name, each in all_tables().tables.items() if "organization_id" in each.c]
    left = {each for each in tables if product.sql(f"SELECT 1 FROM {each} WHERE organization_id = %s", workspace)}
    counts_without_text = {"usage_records", "usage_months", "answer_logs"}
    assert left <= {"memberships", "profiles", *counts_without_text}
    assert "18 euros" in (await (await with_notebook(person)).ask(FEE))["text"]


async def test_nobody_can_be_invited_into_it(product, learner):
    [(workspace,)] = product.sql("SELECT organization_id::text FROM notebooks WHERE id = %s", learner.course)
    for place in ({"courseId": learner.course}, {"organizationId": workspace, "role": "ADMIN"}):
        assert (await refusal(learner.mutate("createInviteLink", **place))).code == "NOT_FOUND"
