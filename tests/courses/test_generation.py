import json

import pytest

from tests.support.courses import (
    GUIDE,
    about_course,
    blocks_in,
    generate,
    guide_course,
    lessons_in,
    prose_in,
    replace,
    rewrite,
    titles_in,
    write_lessons,
)
from tests.support.documents import NOTES
from tests.support.office import deck
from tests.support.product import refusal

OUTLINE = "revision notice modules { id title lessons { id title objectives sectionIds } }"
SECTIONS = "id title coverage isApparatus"


async def edit_outline(author, change):
    outline = await about_course(author, "outline", OUTLINE)
    change(outline["modules"][0]["lessons"])
    return await author.mutate(
        "updateOutline", OUTLINE, courseId=author.course, revision=outline["revision"], modules=outline["modules"]
    )


async def test_every_block_cites_the_very_words_of_its_source(author):
    _, draft = await guide_course(author)
    assert (draft["modules"][0]["title"], titles_in(draft)) == ("Harbour guide", ["Mooring", "Fuel", "Storms"])
    assert all(lesson["objectives"] and lesson["blocks"] for lesson in lessons_in(draft))
    for block in blocks_in(draft):
        assert block["citations"]
        for cited in block["citations"]:
            excerpt = f"excerpt(start: {cited['startOffset']}, end: {cited['endOffset']}) {{ text }}"
            assert (await author.get("edition", cited["editionId"], excerpt))["excerpt"]["text"] == cited["quote"]
            assert block["kind"] == "QUIZ" or cited["quote"] in block["text"]


async def test_a_long_book_is_covered_to_its_last_page(author):
    def section(chapter, number):
        readings = (
            f"Gauge {chapter}.{number} stood at {100 + day} centimetres on day {day} of the survey." for day in range(9)
        )
        return f"### Gauge {chapter}.{number}\n\n{' '.join(readings)}\n\n"

    chapters = (f"## Basin {chapter}\n\n" + "".join(section(chapter, n) for n in range(10)) for chapter in range(8))
    await author.ingest("survey.md", f"# Tide survey\n\n{''.join(chapters)}".encode())
    draft = await generate(author)
    assert [module["title"] for module in draft["modules"]] == [f"Basin {chapter}" for chapter in range(8)]
    taught = " ".join(block["text"] for block in prose_in(draft))
    assert taught.count("of the survey.") == 8 * 10 * 9
    assert len(set(titles_in(draft))) == len(titles_in(draft))


async def test_a_deck_keeps_its_lists(author):
    await author.ingest("deck.pptx", deck())
    blocks = blocks_in(await generate(author))
    assert "bulletList" in json.dumps([block["document"] for block in blocks])
    assert all(block["citations"] for block in blocks)


async def test_the_lessons_follow_an_edited_outline_and_what_it_leaves_out_is_shown(author):
    await author.ingest("guide.md", GUIDE.encode())
    assert (await generate(author, "generateOutline"))["modules"] == []

    def change(lessons):
        lessons[:] = [lessons[2] | {"title": "Bad weather", "objectives": ["Ready a boat"]}, lessons[0]]

    await edit_outline(author, change)
    draft = await generate(author)
    assert (titles_in(draft), lessons_in(draft)[0]["objectives"]) == (["Bad weather", "Mooring"], ["Ready a boat"])
    sections = await about_course(author, "materialSections", SECTIONS)
    assert [each["title"] for each in sections if each["coverage"] == 0] == ["Fuel"]


async def test_an_outline_is_guarded_against_overwriting_and_double_use(author):
    await guide_course(author)
    twice = await refusal(
        edit_outline(author, lambda lessons: lessons[0]["sectionIds"].extend(lessons[1]["sectionIds"]))
    )
    assert "only one lesson" in twice.message
    late = author.mutate("updateOutline", "revision", courseId=author.course, revision=0, modules=[])
    assert (await refusal(late)).code == "CONFLICT"


@pytest.mark.parametrize("starts_over", [False, True])
async def test_generating_again_keeps_every_edit(author, starts_over):
    material, draft = await guide_course(author)
    mooring, fuel, _ = lessons_in(draft)
    await rewrite(author, mooring["blocks"][0], "Ask at the office.")
    await author.mutate(
        "renameModule", moduleId=draft["modules"][0]["id"], revision=draft["modules"][0]["revision"], title="Week 1"
    )
    await author.mutate("moveLesson", lessonId=fuel["id"], moduleId=draft["modules"][0]["id"], position=0)
    await write_lessons(author, "Knots")
    await replace(author, material, GUIDE.replace("twelve hours", "six hours").replace("18 euros", "20 euros"))
    if starts_over:
        await generate(author, "generateOutline", startsOver=True)
    again = await generate(author)
    assert [module["title"] for module in again["modules"]] == ["Week 1", "Basics"]
    assert titles_in(again) == ["Fuel", "Mooring", "Storms", "Knots"]
    _, edited, untouched, own = (block["text"] for block in prose_in(again))
    assert (edited, own, "six hours" in untouched) == ("Ask at the office.", "All about Knots.", True)


async def test_generating_again_changes_nothing_by_itself_and_revives_nothing(author):
    _, draft = await guide_course(author)
    assert await generate(author) == draft
    await author.act_on("deleteLesson", lessons_in(draft)[1]["id"])
    assert titles_in(await generate(author)) == ["Mooring", "Storms"]


async def test_materials_for_authors_only_are_not_taught(author):
    await author.ingest("key.md", NOTES, isAuthorsOnly=True)
    run = await author.mutate("generateCourse", courseId=author.course)
    assert "students may read" in (await author.finish(run["id"]))["error"]
    _, draft = await guide_course(author)
    assert {c["material"]["title"] for block in blocks_in(draft) for c in block["citations"]} == {"guide"}


async def test_a_models_sentence_goes_in_only_where_a_quote_backs_it(writer, scripted_model):
    backed, invented = (
        "Before a storm, skippers must double the mooring lines.",
        "Boats are hauled out before every storm.",
    )

    def improvise(request):
        [asked] = scripted_model.asked()[-1:]
        if "passages" in asked:
            return json.dumps({"sentences": [backed, invented] if "storm" in str(asked) else []})
        return json.dumps(
            {"title": "Mooring safely", "objectives": ["Moor a boat"]} if "sections" in asked else {"verdicts": []}
        )

    scripted_model.improvise = improvise
    draft = await generate(writer)
    assert (titles_in(draft), lessons_in(draft)[0]["objectives"]) == (["Mooring safely"], ["Moor a boat"])
    taught = " ".join(block["text"] for block in blocks_in(draft))
    assert (backed in taught, "hauled" in taught, "18 euros" in taught) == (True, False, True)


async def test_a_failing_model_still_gives_a_course_and_says_so(writer):
    assert "18 euros a night" in blocks_in(await generate(writer))[0]["text"]
    assert (await about_course(writer, "outline", OUTLINE))["notice"]
