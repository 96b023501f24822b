import io
import zipfile

import pytest

from tests.support.courses import (
    GUIDE,
    about_course,
    blocks_in,
    draft_of,
    generate,
    guide_course,
    lessons_in,
    listed,
    publish,
    replace,
)
from tests.support.product import refusal
from tests.support.quizzes import add_block, add_question, add_quiz, choice, one_of_each_kind, sit

QUESTION = "id revision kind prompt tags content isStale citations { quote }"


async def bank_of(author, arguments=""):
    return await listed(author, "bankQuestions", QUESTION, f"first: 100 {arguments}")


async def import_file(author, name, content):
    asked = {"courseId": author.course, "fileId": await author.upload(name, content)}
    return await author.mutate("importQuestions", "questions { kind prompt } problems { message line }", **asked)


def quizzes_in(draft):
    return [block for block in blocks_in(draft) if block["kind"] == "QUIZ"]


async def test_a_quiz_follows_its_questions_and_a_stale_edit_is_a_conflict(author):
    quiz = await add_quiz(author, choice(tags=["Lights"]), choice("Which side is port?", "Left", ["Right"]))
    first, second = quiz["questions"]
    change = {"questionId": first["id"], "revision": 1, "content": choice("What marks 100% of port?", tags=["Lights"])}
    await author.mutate("updateQuestion", **change)
    assert (await refusal(author.mutate("updateQuestion", **change))).field == "revision"
    await author.act_on("deleteQuestion", second["id"])
    assert quizzes_in(await draft_of(author))[0]["text"] == "Seamanship test\nWhat marks 100% of port?"
    await author.act_on("restoreQuestion", second["id"])
    found = [
        len(await bank_of(author, f"filter: {{ {each} }}"))
        for each in ("", 'tag: "Lights"', 'search: "%"', "kind: ESSAY")
    ]
    assert found == [2, 1, 1, 0]


async def test_a_quiz_cannot_list_another_courses_question(product, author):
    foreign = await add_question(await product.author(), choice())
    adding = add_block(author, "QUIZ", {"title": "Theirs", "entries": [{"questionId": foreign["id"]}]})
    assert "isn't in this course's bank" in (await refusal(adding)).message


async def test_publishing_warns_of_a_practice_quiz_that_shows_an_exams_answer(author):
    [question] = (await add_quiz(author, choice(), reveal="NEVER"))["questions"]
    await add_block(author, "QUIZ", {"title": "Practice", "entries": [{"questionId": question["id"]}]})
    assert await about_course(author, "publishingWarnings", "questionsGivenAway") == {"questionsGivenAway": 1}
    await add_block(author, "QUIZ", {"title": "Blank", "entries": []})
    spoiler, blank = (await about_course(author, "publishingWarnings", "quizzes { message forbidsPublishing }"))[
        "quizzes"
    ]
    assert (spoiler["message"].startswith("“Practice” shows answers"), spoiler["forbidsPublishing"]) == (True, False)
    assert blank == {"message": "The quiz “Blank” has no questions.", "forbidsPublishing": True}


async def test_generated_lessons_end_with_cited_quizzes_that_survive_generating_again(author, student):
    material, draft = await guide_course(author)
    quizzes, bank = quizzes_in(draft), await bank_of(author)
    assert len(quizzes) >= 2
    assert all(each["citations"] and each["citations"][0]["quote"] in " ".join(GUIDE.split()) for each in bank)
    assert (await generate(author), await bank_of(author)) == (draft, bank)
    await publish(author)
    assert all(item["solution"]["citations"] for item in (await sit(student, {"block": quizzes[0]["id"]}))["items"])

    edited, deleted = bank[:2]
    await author.mutate(
        "updateQuestion", questionId=edited["id"], revision=1, content=edited["content"] | {"points": 7}
    )
    await author.act_on("deleteQuestion", deleted["id"])
    await generate(author)
    kept = {each["id"]: each["content"]["points"] for each in await bank_of(author)}
    assert (kept[edited["id"]], deleted["id"] in kept, len(kept)) == (7, False, len(bank) - 1)

    await replace(author, material, GUIDE.replace("18 euros", "25 euros"))
    assert {"18 euros" in each["citations"][0]["quote"] for each in await bank_of(author) if each["isStale"]} == {True}


async def test_more_questions_are_generated_on_request_without_repeats(author):
    await author.ingest("guide.md", GUIDE.encode())
    draft = await generate(author, withQuizzes=False)
    assert quizzes_in(draft) == []
    await generate(author, "generateQuestions", count=1, lessonId=lessons_in(draft)[0]["id"])
    assert [each["tags"] for each in await bank_of(author)] == [[lessons_in(draft)[0]["title"]]]
    await generate(author, "generateQuestions", count=3)
    prompts = [each["prompt"] for each in await bank_of(author)]
    assert 2 < len(set(prompts)) == len(prompts) <= 4
    assert (await refusal(author.mutate("generateQuestions", courseId=author.course, count=500))).field == "count"


async def test_a_broken_question_is_named_and_the_rest_import(author):
    gift = "::Port:: Цвет левого борта? {=красный ~зелёный}\n\n::Broken:: No key {~a ~b}\n\nThe sea is salty. {T}\n"
    result = await import_file(author, "quiz.txt", gift.replace("\n", "\r\n").encode("cp1251"))
    assert [tuple(each.values()) for each in result["questions"]] == [
        ("SINGLE_CHOICE", "Цвет левого борта?"),
        ("TRUE_FALSE", "The sea is salty."),
    ]
    assert [each["message"].partition(":")[0] for each in result["problems"]] == ["Broken (line 3)"]
    assert (await refusal(import_file(author, "noise.bin", bytes(range(256)) * 9))).code == "INVALID"


@pytest.mark.parametrize("format", ["MOODLE_XML", "QTI"])
async def test_an_exported_bank_imports_into_another_course_with_its_pictures(product, author, format):
    for content in (contents := await one_of_each_kind(author)):
        await add_question(author, content)
    exported = await author.http.get(f"/banks/{author.course}/export?format={format}", headers=author.headers)
    other = await product.author()
    result = await import_file(other, "questions", exported.content)
    assert sorted(each["kind"] for each in result["questions"]) == sorted(each["kind"] for each in contents)
    [labelled] = await bank_of(other, "filter: { kind: DRAG_LABEL }")
    picture = await other.http.get(
        f"/attachments/{labelled['content']['picture']['attachmentId']}", headers=other.headers
    )
    assert picture.headers["content-type"] == "image/png"
    assert len(await about_course(author, "exportProblems", "message", "format: GIFT")) >= 3


async def test_a_copy_has_its_own_questions_weights_and_later_dates(product, author):
    await guide_course(author)
    quiz = await add_quiz(author, *await one_of_each_kind(author), isGraded=True, closesAt="2140-01-01T09:00")
    await publish(author)
    await author.mutate("weighActivity", "weight", courseId=author.course, blockId=quiz["block"], weight=3)
    bank = await bank_of(author)
    copy = await author.mutate("copyCourse", "courseId run { id }", courseId=author.course, title="Next", shiftDays=7)
    await author.finish(copy["run"]["id"])
    for (run_id,) in product.sql("SELECT id FROM runs WHERE corpus_id = %s AND kind = 'ingest'", copy["courseId"]):
        await product.do(str(run_id))
    assert (await author.finish(copy["run"]["id"]))["status"] == "SUCCEEDED"
    author.course = copy["courseId"]
    copied, exam = await bank_of(author), quizzes_in(await draft_of(author))[-1]
    assert [(e["prompt"], e["citations"], e["isStale"]) for e in copied] == [
        (e["prompt"], e["citations"], False) for e in bank
    ]
    assert not {each["id"] for each in copied} & {each["id"] for each in bank}
    assert (len(exam["document"]["entries"]), exam["document"]["closesAt"]) == (11, "2140-01-08T09:00:00")
    await generate(author)
    assert len(await bank_of(author)) == len(bank)
    await publish(author)
    assert [
        each["weight"] for each in await about_course(author, "activities", "weight isGraded") if each["isGraded"]
    ] == [3]


async def test_a_cartridges_quiz_becomes_a_quiz(product, author):
    manifest = """<manifest><organizations><organization><item><item identifierref="q"><title>Lights</title></item></item>
        </organization></organizations><resources><resource identifier="q" type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment">
        <file href="q/assessment.xml"/></resource></resources></manifest>"""
    labels = "".join(
        f'<response_label ident="{t}"><material><mattext>{t}</mattext></material></response_label>'
        for t in ("Red", "Green")
    )
    assessment = f"""<questestinterop><assessment title="Lights"><section><item title="Port"><presentation>
        <material><mattext>Which colour is port?</mattext></material>
        <response_lid ident="r" rcardinality="Single"><render_choice>{labels}</render_choice></response_lid></presentation>
        <resprocessing><respcondition><conditionvar><varequal respident="r">Red</varequal></conditionvar>
        <setvar action="Set">100</setvar></respcondition></resprocessing></item></section></assessment></questestinterop>"""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as cartridge:
        cartridge.writestr("imsmanifest.xml", manifest)
        cartridge.writestr("q/assessment.xml", assessment)
    upload = await author.upload("course.imscc", packed.getvalue())
    moved = await author.mutate(
        "importCourse", "courseId run { id }", organizationId=author.organization, fileId=upload
    )
    await author.finish(moved["run"]["id"])
    author.course = moved["courseId"]
    [quiz] = quizzes_in(await draft_of(author))
    await publish(author)
    assert (await sit(await product.student_of(author), {"block": quiz["id"]}, "Red"))["percent"] == 100
