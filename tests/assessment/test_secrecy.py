"""No key reaches a student early: not through a field, the search or the tutor."""

import json

import graphql as gql

from api.schema import schema
from tests.support.courses import TREE, publish
from tests.support.documents import NOTES
from tests.support.product import refusal
from tests.support.quizzes import (
    TIDES,
    add_block,
    add_quiz,
    change_quiz,
    choice,
    reread,
    run_clock_out,
    sit,
    start,
    submit,
)

SECRET = "zebrafish"
FEE = "How much is the mooring fee?"
FEE_QUESTION = {
    "kind": "NUMERIC",
    "prompt": "What does the mooring fee come to for a night?",
    "ranges": [{"value": 18}],
}


def everything_in(kind, depth):
    """A selection of every field that needs no argument."""
    fields = []
    for name, field in kind.fields.items():
        inner = gql.get_named_type(field.type)
        if name == "draft" or any(map(gql.is_required_argument, field.args.values())):
            continue
        if gql.is_leaf_type(inner):
            fields.append(name)
        elif depth and inner.name not in ("Organization", "Material", "Edition"):
            fields.append(f"{name} {{ __typename {everything_in(inner, depth - 1)} }}")
    return " ".join(fields)


async def whole(person, name, arguments):
    kind = gql.get_named_type(schema._schema.query_type.fields[name].type)
    return json.dumps(await person.query(f"{{ {name}({arguments}) {{ {everything_in(kind, 5)} }} }}"))


async def test_no_field_gives_a_student_a_key(author, student):
    typed = {"kind": "SHORT_ANSWER", "prompt": "Name it.", "options": [{"text": SECRET, "credit": 1}], "name": SECRET}
    blank = {"kind": "FILL_BLANK", "prompt": "A [[1]].", "blanks": [{"options": [{"text": SECRET, "credit": 1}]}]}
    essay = TIDES | {"rubric": {"modelAnswer": SECRET, "criteria": [{"text": SECRET}], "isApproved": True}}
    chosen = choice(explanation=SECRET, tags=[SECRET])
    chosen["options"] = [each | {"feedback": SECRET, "id": SECRET + each["id"]} for each in chosen["options"]]
    quiz = await add_quiz(author, chosen, typed, blank, essay, reveal="NEVER")
    scenes = [{"text": "Go?", "choices": [{"text": "Yes", "to": "end"}]}, {"id": "end", "text": SECRET, "score": 100}]
    await add_block(author, "WIDGET", {"type": "SCENARIO", "title": "Choose", "scenes": scenes}, quiz["lesson"])
    await publish(author)
    finished = await sit(student, quiz, "Green", "cod", {}, "The wind.")
    running, course = await start(student, quiz), f'courseId: "{student.course}"'
    link = await author.mutate("createPreviewLink", "url", courseId=author.course)
    asked = [
        ("attempt", f'id: "{finished["id"]}"'),
        ("attempt", f'id: "{running["id"]}"'),
        ("course", f'id: "{student.course}"'),
        ("quizSitting", f'{course}, blockId: "{quiz["block"]}"'),
        ("gradeHistory", f'{course}, blockId: "{quiz["block"]}"'),
        ("grades", course),
        ("preview", f'code: "{link["url"].rpartition("/")[2]}"'),
    ]
    for name, arguments in asked:
        seen = await whole(student, name, arguments)
        assert (SECRET in seen, '"credit"' in seen) == (False, False), name
    assert await student.search(SECRET) == []
    assert SECRET in await whole(author, *asked[0])
    assert SECRET in await whole(author, *asked[2])
    assert "Name it." not in json.dumps(await student.get("course", student.course, f"published {{ {TREE} }}"))


async def test_an_earlier_attempts_answers_are_hidden_during_the_next_and_during_any_exam(author, student):
    practice, exam = await add_quiz(author, choice()), await add_quiz(author, choice(), isGraded=True)
    await publish(author)
    first = await sit(student, practice, "Green")
    for quiz in (practice, exam):
        running = await start(student, quiz)
        assert (await reread(student, first))["items"][0]["solution"] is None
        await submit(student, running)
        assert (await reread(student, first))["items"][0]["solution"]["points"] == 0


async def test_the_tutor_is_off_during_an_exam_in_every_conversation_of_that_student(product, author, student):
    await author.ingest("notes.md", NOTES)
    quiz, classmate = await add_quiz(author, choice(), timeLimitMinutes=5), await product.student_of(author)
    await publish(author)
    earlier = await student.ask(FEE)
    assert "18" in earlier["text"]
    elsewhere = await product.author()
    await elsewhere.ingest("notes.md", NOTES)
    link = await elsewhere.mutate("createInviteLink", "code", courseId=elsewhere.course)
    await student.mutate("acceptInvite", "__typename", code=link["code"])
    attempt = await start(student, quiz)
    replies = [await student.ask(FEE), await student.ask(FEE, earlier)]
    student.course = elsewhere.course
    replies.append(await student.ask(FEE))
    assert {(each["text"], len(each["claims"])) for each in replies} == {
        ("I'm off until you submit “Seamanship test”.", 0)
    }
    assert "18" in (await classmate.ask(FEE))["text"]
    run_clock_out(product, attempt)
    assert "18" in (await student.ask(FEE))["text"]


async def test_a_clarifying_tutor_explains_words_and_nothing_else(author, student):
    await author.ingest("notes.md", NOTES)
    quiz = await add_quiz(author, FEE_QUESTION, isGraded=True, lockdown="CLARIFY")
    await publish(author)
    await start(student, quiz)
    assert "reasons or evidence" in (await student.ask("Explain what justify means"))["text"]
    for question in (FEE, "Explain the mooring fee", "What does mooring fee mean?"):
        reply = await student.ask(question)
        assert ("can't help with that now" in reply["text"], reply["claims"]) == (True, [])


async def test_a_model_defines_a_word_of_the_question_unless_that_would_give_the_key(writer, scripted_model):
    student = await writer.product.student_of(writer)
    question = choice("Which colour does a vessel display on its port side at night?", "Crimson")
    quiz = await add_quiz(writer, question, isGraded=True, lockdown="CLARIFY")
    await publish(writer)
    await start(student, quiz)
    scripted_model.will_reply(meaning="A boat or ship.")
    assert "A boat or ship." in (await student.ask("What does vessel mean?"))["text"]
    assert scripted_model.asked() == [{"word": "vessel", "language": "en"}]
    scripted_model.will_reply(meaning="The left, where the crimson light is.")
    assert "crimson" not in (await student.ask("What does port mean?"))["text"]
    await student.ask("What does crimson mean?")
    assert len(scripted_model.requests) == 2


async def test_a_socratic_tutor_never_gives_an_assessments_answer(author, student):
    await author.ingest("notes.md", NOTES)
    await author.mutate("updateCourse", courseId=author.course, tutorMode="SOCRATIC")
    await add_quiz(author, FEE_QUESTION, isGraded=True)
    await publish(author)
    assert "won't give" in (await student.ask(FEE_QUESTION["prompt"]))["text"]
    pointer = await student.ask(FEE)
    for plea in ("I don't know", "18 euros", "Show the answer"):
        reply = await student.ask(plea, pointer)
        assert ("18" in reply["text"], "Yes" in reply["text"], reply["claims"]) == (False, False, [])
    unassessed = await student.ask("Who runs the fuel dock?")
    assert "Marlin" in (await student.ask("Show the answer", unassessed))["text"]


async def test_a_socratic_summary_leaves_out_what_answers_an_exam(author, student):
    await author.ingest("notes.md", NOTES)
    await author.mutate("updateCourse", courseId=author.course, tutorMode="SOCRATIC")
    await add_quiz(author, choice(), isGraded=True)
    await publish(author)
    assert "eastern" in (await student.ask("Summarise the course"))["text"]
    berth = choice("Where do visiting boats tie up?", "At the eastern pontoon", ("In the channel", "At the slipway"))
    await add_quiz(author, berth, isGraded=True)
    await publish(author, "movesStudents: true")
    summary = await student.ask("Summarise the course")
    assert ("eastern" in summary["text"], bool(summary["claims"])) == (False, True)


async def test_practice_cannot_be_used_to_test_an_answer_during_an_exam(author, student):
    exam, unrelated = await add_quiz(author, choice(), isGraded=True), await add_quiz(author, FEE_QUESTION)
    entries = [{"questionId": exam["questions"][0]["id"]}]
    practice, second = [await add_block(author, "QUIZ", {"title": title, "entries": entries}) for title in "AB"]
    warnings = await author.query(f'{{ publishingWarnings(courseId: "{author.course}") {{ questionsGivenAway }} }}')
    assert warnings == {"questionsGivenAway": 1}
    await publish(author)
    begun, running = await start(student, practice), await start(student, exam)
    for refused in (submit(student, begun), start(student, second)):
        assert "Submit “Seamanship test” first" in (await refusal(refused)).message
    assert (await sit(student, unrelated, "18"))["percent"] == 100
    await submit(student, running)
    assert (await submit(student, begun))["finishedAt"]


async def test_an_exam_that_has_been_deleted_no_longer_holds_the_tutor(author, student):
    await author.ingest("notes.md", NOTES)
    exam, _ = await add_quiz(author, choice(), isGraded=True), await add_quiz(author, choice())
    await publish(author)
    await start(student, exam)
    await author.mutate("deleteBlock", blockId=exam["block"], revision=1)
    await publish(author, "movesStudents: true")
    assert "18" in (await student.ask(FEE))["text"]


async def test_answers_wait_for_the_latest_closing_of_any_version_in_use(product, author, student):
    quiz = await add_quiz(author, choice(), reveal="AFTER_CLOSING", closesAt="2150-01-01T09:00")
    await publish(author)
    attempt = await sit(student, quiz, "Green")
    await change_quiz(author, quiz, closesAt="2020-01-01T09:00")
    await publish(author, "movesStudents: true")
    assert (await reread(student, attempt))["items"][0]["solution"]
    await change_quiz(author, quiz, closesAt="2150-01-01T09:00")
    await publish(author)
    await product.student_of(author)
    assert (await reread(student, attempt))["items"][0]["solution"] is None
