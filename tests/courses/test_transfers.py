import base64
import json

import pytest

from tests.support.courses import (
    GUIDE,
    about_course,
    attach,
    blocks_in,
    draft_of,
    generate,
    guide_course,
    lessons_in,
    prose_in,
    publish,
    replace,
    titles_in,
    words,
)
from tests.support.office import unzipped, zipped
from tests.support.pictures import card, encoded
from tests.support.product import nodes, refusal
from tests.support.recordings import sound

TRANSFER = "id courseId url run { id status error } leftOut { name reason }"
PICTURE = encoded(card("Buoys"))
MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1" xmlns:lom="http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest">
  <metadata><lom:lom><lom:general><lom:title><lom:string>Pilotage</lom:string></lom:title></lom:general></lom:lom></metadata>
  <organizations><organization><item><item><title>Week 1</title>
    <item identifierref="page"><title>Buoys</title></item>
    <item identifierref="link"><title>Tide tables</title></item>
    <item identifierref="notes"><title>Reading</title></item>
    <item identifierref="quiz"><title>Quiz 1</title></item>
    <item identifierref="lost"><title>Lost page</title></item>
  </item></item></organization></organizations>
  <resources>
    <resource identifier="page" type="webcontent" href="wiki/buoys.html"/>
    <resource identifier="link" type="imswl_xmlv1p1"><file href="link.xml"/></resource>
    <resource identifier="notes" type="webcontent" href="guide.md"/>
    <resource identifier="quiz" type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment"><file href="quiz.xml"/></resource>
    <resource identifier="lost" type="webcontent" href="lost.html"/>
    <resource identifier="key" type="webcontent" href="answers.txt"/>
  </resources>
</manifest>"""
CARTRIDGE = {
    "imsmanifest.xml": MANIFEST,
    "wiki/buoys.html": "<h1>Marks</h1><ul><li>Red to <b>port</b></li></ul><script>steal()</script>"
    '<img src="%24IMS-CC-FILEBASE%24/red%20buoy.png" alt="A buoy">',
    "web_resources/red buoy.png": PICTURE,
    "link.xml": '<webLink><title>Tides</title><url href="https://example.org/tides"/></webLink>',
    "guide.md": GUIDE,
    "quiz.xml": "<questestinterop/>",
    "answers.txt": "Red.",
}


async def finished(person, transfer):
    """It waits for the materials that it brings to be read."""
    product = person.product
    for _ in range(2):
        await product.do(transfer["run"]["id"])
        for (run_id,) in product.sql(
            "SELECT id FROM runs WHERE corpus_id = %s AND id <> %s", transfer["courseId"], transfer["run"]["id"]
        ):
            await product.do(str(run_id))
    done = await person.get("transfer", transfer["id"], TRANSFER)
    assert (done["run"]["status"], done["run"]["error"]) == ("SUCCEEDED", None)
    return done


async def exported(author):
    done = await finished(author, await author.act_on("exportCourse", author.course, TRANSFER))
    return (await author.http.get(done["url"], headers=author.headers)).content


async def imported(author, content, name="course.zip"):
    file_id = await author.upload(name, content)
    done = await finished(
        author, await author.mutate("importCourse", TRANSFER, organizationId=author.organization, fileId=file_id)
    )
    author.course = done["courseId"]
    return done["leftOut"]


async def copied(author, **options):
    return await finished(
        author, await author.mutate("copyCourse", TRANSFER, courseId=author.course, title="Spring", **options)
    )


async def furnish(author):
    _, draft = await guide_course(author)
    lesson = lessons_in(draft)[0]["id"]
    attached = await attach(author, "buoys.png", PICTURE)
    await author.mutate(
        "addBlock", lessonId=lesson, kind="FILE", document={"attachmentId": attached["id"], "title": "Buoys"}
    )
    await author.mutate(
        "updateCourse", courseId=author.course, navigation="LINEAR", timeZone="Asia/Tokyo", certificateMonths=6
    )
    group = await author.mutate("createGroup", courseId=author.course, name="Evening")
    await author.mutate(
        "createAssignment",
        courseId=author.course,
        title="Read",
        dueDate="2031-01-10",
        partId=lesson,
        groupId=group["id"],
    )


async def substance_of(author):
    """All that should be alike in two copies of a course."""
    draft, content = await draft_of(author), []
    for block in blocks_in(draft):
        attached = block["document"].get("attachmentId")
        file = attached and (await author.http.get(f"/attachments/{attached}", headers=author.headers)).content
        content.append((block["text"], block["isStale"], [each["quote"] for each in block["citations"]], file))
    titles = {lesson["id"]: (lesson["title"], lesson["objectives"]) for lesson in lessons_in(draft)}
    duties = [
        (titles[each["partId"]], each["group"])
        for each in await about_course(author, "assignments", "partId group { name }")
    ]
    settings = await author.get("course", author.course, "navigation timeZone certificateMonths materialCount")
    return content, list(titles.values()), duties, settings


async def test_a_copy_has_the_content_and_no_students_and_outlives_its_original(author, student):
    await furnish(author)
    await publish(author)
    expected, original = await substance_of(author), author.course
    author.course = (await copied(author, shiftDays=90))["courseId"]
    assert (await refusal(student.get("course", author.course))).code == "NOT_FOUND"
    await author.act_on("deleteCourse", original)
    assert await substance_of(author) == expected
    assert await about_course(author, "assignments", "dueDate") == [{"dueDate": "2031-04-10"}]
    assert "18 euros" in (await author.search("mooring fee"))[0]["text"]


async def test_an_archive_opens_whole_in_another_organisation_and_still_knows_what_was_generated(product, author):
    await furnish(author)
    other = await product.author()
    assert await imported(other, await exported(author)) == []
    assert await substance_of(other) == await substance_of(author)
    await generate(other, "generateOutline", startsOver=True)
    assert len((await generate(other))["modules"]) == 1
    assert await substance_of(other) == await substance_of(author)


async def test_a_stale_block_keeps_its_words_in_a_copy_and_the_copy_says_so(author):
    material, before = await guide_course(author)
    await replace(author, material, GUIDE.replace("18 euros", "22 euros"))
    done = await copied(author)
    assert [each["name"] for each in done["leftOut"]] == ["Mooring"]
    block = blocks_in(await draft_of(author, done["courseId"]))[0]
    assert (block["text"], block["isStale"], block["isUnverified"]) == (blocks_in(before)[0]["text"], False, True)
    assert "22 euros" in block["citations"][0]["quote"]


async def test_a_copy_does_not_free_an_old_edition_of_a_recording_that_is_for_authors_only(author):
    captions = await author.upload(
        "talk.vtt", b"WEBVTT\n\n00:00.000 --> 00:02.000\nThe answer to the first question is red.\n"
    )
    material = await author.ingest("talk.mp3", sound("sine", 2, ".mp3"), captionsFileId=captions)
    assert [block["kind"] for block in blocks_in(await generate(author))] == ["VIDEO", "TEXT"]
    await author.mutate("updateMaterial", materialId=material["id"], isAuthorsOnly=True)
    await replace(author, material, GUIDE)
    assert [block["kind"] for block in blocks_in(await draft_of(author, (await copied(author))["courseId"]))] == [
        "TEXT"
    ]


async def test_an_archive_cannot_point_at_another_courses_file(author):
    theirs = (await attach(author, "key.png", PICTURE))["id"]
    text = words("Kept.")
    text["content"].append({"type": "image", "attrs": {"attachmentId": theirs}})
    blocks = [
        {"kind": "FILE", "document": {"attachmentId": theirs, "title": "Key"}},
        {"kind": "TEXT", "document": text},
    ]
    document = {
        "settings": {"title": "Mine"},
        "modules": [{"title": "One", "lessons": [{"title": "Key", "blocks": blocks}]}],
    }
    assert len(await imported(author, zipped({"course.json": json.dumps(document)}))) == 2
    [kept] = blocks_in(await draft_of(author))
    assert (kept["text"].strip(), theirs in json.dumps(kept)) == ("Kept.", False)


@pytest.mark.parametrize(
    ("page", "text", "reason"),
    [
        ("<p>10<sup>3</sup> of H<sub>2</sub>O<span style='display: none'>key</span></p>", "10³ of H₂O", None),
        ("<pre>one<br>two</pre>", "one\ntwo", None),
        ("<font>" * 300 + "<p>The end</p>", "The end", None),
        ("<p>Half <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math></p>", "Half […]", "formulas"),
        (f"<p>Red</p><img alt='' src='data:image/png;base64,{base64.b64encode(PICTURE).decode()}'>", "Red", None),
        ("<div>" * 300 + "Deep", None, "too deeply"),
        ("<meta name='workflow_state' content='unpublished'><p>Next year's exam</p>", None, "wasn't published"),
        ("<p>x</p>" * 25_000, None, "too long"),
    ],
    ids=range(8),
)
async def test_a_page_keeps_its_meaning_or_its_loss_is_listed(author, page, text, reason):
    left_out = await imported(author, zipped(CARTRIDGE | {"wiki/buoys.html": page}))
    own = [each["reason"] for each in left_out if each["name"].startswith("Buoys")]
    assert [reason in each for each in own] == [True] * bool(reason)
    lessons = {lesson["title"]: lesson["blocks"][0]["text"].strip() for lesson in lessons_in(await draft_of(author))}
    assert lessons.get("Buoys") == text


async def test_an_archive_that_was_unpacked_and_zipped_again_opens_too(author):
    await furnish(author)
    expected, parts = await substance_of(author), unzipped(await exported(author))
    await imported(author, zipped({f"My course/{name}": part for name, part in parts.items()} | {"__MACOSX/._x": b"0"}))
    assert await substance_of(author) == expected


async def test_a_cartridge_becomes_lessons_and_what_was_left_out_is_listed(author):
    left_out = await imported(author, zipped(CARTRIDGE), "pilotage.imscc")
    assert [each["name"] for each in left_out] == ["Quiz 1", "Lost page", "answers.txt"]
    draft = await draft_of(author)
    assert (draft["modules"][0]["title"], titles_in(draft)) == ("Week 1", ["Buoys", "Tide tables", "Reading"])
    page, link, reading = blocks_in(draft)
    heading, listing, picture = page["document"]["content"]
    assert (heading["type"], listing["type"], "steal" in page["text"]) == ("heading", "bulletList", False)
    assert (
        await author.http.get(f"/attachments/{picture['attrs']['attachmentId']}", headers=author.headers)
    ).content == PICTURE
    assert ("https://example.org/tides" in json.dumps(link["document"]), reading["kind"]) == (True, "FILE")
    assert await author.get("course", author.course, "title materialCount") == {"title": "Pilotage", "materialCount": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Not an archive", "isn't a Coursewright archive"),
        (zipped(CARTRIDGE)[:-200], "damaged"),
        (zipped({"notes.txt": "Hello"}), "isn't a Coursewright archive"),
        (zipped({"imsmanifest.xml": "<manifest>\n<item></manifest>"}), "line 2"),
        (zipped({"course.json": json.dumps({"format": 99})}), "newer Coursewright"),
        (zipped({"course.json": "{"}), "damaged"),
        (zipped({"imsmanifest.xml": "<html/>"}), "nothing in it"),
    ],
    ids=range(7),
)
async def test_a_file_that_cannot_be_imported_leaves_no_course(author, content, cause):
    assert cause in (await refusal(imported(author, content))).message
    assert len(nodes(await author.query("{ courses { edges { node { id } } } }"))) == 1


async def test_the_demo_goes_through_the_real_pipeline(product, author):
    demo = await author.mutate("installDemo", "id title", organizationId=author.organization)
    author.course = demo["id"]
    for _ in range(2):
        for (run_id,) in product.sql("SELECT id FROM runs WHERE corpus_id = %s ORDER BY created_at", demo["id"]):
            await product.do(str(run_id))
    draft = await draft_of(author)
    assert (demo["title"], len(lessons_in(draft)) > 5) == ("Workplace fire safety and evacuation", True)
    assert all(block["citations"] for block in prose_in(draft))
    test, practical = blocks_in(draft)[-2:]
    assert (test["document"]["title"], practical["kind"]) == ("Final test", "SCENE")
    assert (await author.get("scene", practical["id"], "unfoundQuotes"))["unfoundQuotes"] == []
