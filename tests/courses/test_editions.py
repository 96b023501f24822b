from tests.support.courses import (
    BLOCK,
    GUIDE,
    about_course,
    blocks_in,
    draft_of,
    guide_course,
    lessons_in,
    prose_in,
    publish,
    published_for,
    replace,
)

UPDATE = "update { changes { before { quote } after { quote } } diff { change text } }"


def stale_titles(draft):
    return [lesson["title"] for lesson in lessons_in(draft) if lesson["staleCount"]]


async def stale_lessons(person):
    return (await person.get("course", person.course, "staleLessonCount"))["staleLessonCount"]


async def test_only_the_block_whose_words_changed_goes_stale_and_its_update_mends_it(author, student):
    material, before = await guide_course(author)
    await publish(author)
    await replace(
        author, material, GUIDE.replace("18 euros", "22 euros").replace("## Mooring", "Welcome ashore.\n\n## Mooring")
    )
    draft = await draft_of(author)
    assert (stale_titles(draft), await stale_lessons(author), await stale_lessons(student)) == (["Mooring"], 1, 0)
    (stale, fuel, _), old = prose_in(draft), prose_in(before)[1]["citations"][0]
    assert fuel["citations"][0]["quote"] == old["quote"]
    assert fuel["citations"][0]["editionId"] != old["editionId"]

    update = (await author.get("block", stale["id"], UPDATE))["update"]
    [change] = update["changes"]
    assert ("18 euros" in change["before"]["quote"], "22 euros" in change["after"]["quote"]) == (True, True)
    assert [(e["change"], e["text"].strip()) for e in update["diff"] if e["change"] != "SAME"] == [
        ("REMOVED", "18"),
        ("ADDED", "22"),
    ]
    mended = await author.mutate("refreshBlock", BLOCK, blockId=stale["id"], revision=stale["revision"])
    assert (mended["isStale"], mended["text"]) == (False, stale["text"].replace("18 euros", "22 euros"))

    cited = blocks_in(await published_for(student))[0]["citations"][0]
    original = await student.http.get(f"/editions/{cited['editionId']}/file", headers=student.headers)
    assert ("18 euros" in cited["quote"], original.text) == (True, GUIDE)


async def test_the_same_words_saved_another_way_outdate_nothing(author):
    material, _ = await guide_course(author)
    await replace(
        author, material, "\ufeff" + GUIDE.replace("'", "\u2019").replace(", and ", ",\nand ").replace("\n", "\r\n")
    )
    assert stale_titles(await draft_of(author)) == []


async def test_staleness_follows_a_chain_of_editions_and_a_change_that_is_undone(author):
    material, _ = await guide_course(author)
    await replace(author, material, GUIDE.replace("18 euros", "22 euros"))
    await replace(author, material, GUIDE.replace("18 euros", "22 euros").replace("force eight", "force seven"))
    assert stale_titles(await draft_of(author)) == ["Mooring", "Storms"]
    await replace(author, material, GUIDE)
    assert stale_titles(await draft_of(author)) == []


async def test_keeping_words_whose_source_has_gone_marks_them_unverified(author):
    material, _ = await guide_course(author)
    await replace(author, material, GUIDE.partition("## Storms")[0])
    stale = prose_in(await draft_of(author))[2]
    kept = await author.mutate("refreshBlock", BLOCK, blockId=stale["id"], revision=stale["revision"], keepsText=True)
    assert (kept["text"], kept["isStale"], kept["isUnverified"], kept["citations"]) == (stale["text"], False, True, [])


async def test_an_edition_that_cannot_be_read_changes_nothing(author):
    material, before = await guide_course(author)
    broken = await author.upload("guide.pdf", b"%PDF-1.7 cut short")
    replaced = await author.mutate("replaceMaterial", "run { id }", materialId=material["id"], fileId=broken)
    assert (await author.finish(replaced["run"]["id"]))["status"] == "FAILED"
    assert await draft_of(author) == before


async def test_deleting_a_material_outdates_its_lessons_and_a_deleted_lesson_no_longer_counts(author, student):
    material, draft = await guide_course(author)
    await publish(author)
    await author.act_on("deleteMaterial", material["id"])
    await author.act_on("deleteLesson", lessons_in(draft)[0]["id"])
    assert await stale_lessons(author) == 2
    assert all(block["citations"] for block in prose_in(await published_for(student)))


async def test_what_a_new_edition_adds_is_shown_as_not_covered(author):
    material, _ = await guide_course(author)
    await replace(
        author, material, GUIDE.replace("## Storms", "Petrol is no longer sold in this harbour.\n\n## Storms")
    )
    sections = await about_course(author, "materialSections", "title editionId gaps { startOffset endOffset }")
    [(title, edition, [gap])] = [tuple(each.values()) for each in sections if each["gaps"]]
    found = await author.get(
        "edition", edition, f"excerpt(start: {gap['startOffset']}, end: {gap['endOffset']}) {{ text }}"
    )
    assert (title, found["excerpt"]["text"]) == ("Fuel", "Petrol is no longer sold in this harbour.")
