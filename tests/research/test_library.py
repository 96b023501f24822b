import asyncio
import json

import pytest

from domain.library import importing, shelving
from tests.support.documents import NOTES
from tests.support.library import BREAD, HARMONIC, Shelf, furnished_library
from tests.support.product import nodes, refusal

PREPRINT = "@misc{p, title = {An early title}, eprint = {2103.00001}, archiveprefix = {arXiv}, keywords = {early}}"
WHOLE = "title type year doi abstract status tags authors { name } collectionIds notes { edges { node { markdown quote } } }"


async def test_duplicates_merge_across_formats_and_a_broken_entry_is_reported(shelf):
    ris = "TY  - JOUR\nTI  - HARMONIC ANALYSIS FOR TIDE PREDICTION IN PORTS.\nAU  - Port Survey,\nPY  - 2015\nVL  - 7\nER  - \nTY  - JOUR\nER  - \n"
    assert (await shelf.bring(json.dumps([HARMONIC, HARMONIC, BREAD])))["merged"] == 1
    tally = await shelf.bring(ris.replace("\n", "\r\n").encode("utf-16"))
    assert (tally["added"], tally["merged"], tally["problems"]) == (
        0,
        1,
        [{"line": 7, "message": "This entry has no title."}],
    )
    assert (await shelf.papers("title volume doi"))[0] == {
        "title": HARMONIC["title"],
        "volume": "7",
        "doi": HARMONIC["DOI"],
    }
    assert await shelf.get("paperCount") == 2
    assert "isn't BibTeX" in (await shelf.bring("Just words."))["error"]
    assert "isn't BibTeX" in (await refusal(shelf.bring(b"PK\x03\x04\x14\0\0\0\x08\0\xe9\x81", "draft.docx"))).message


async def test_a_record_with_both_identifiers_joins_two_papers(shelf):
    await shelf.bring(json.dumps([HARMONIC]))
    await shelf.bring(PREPRINT)
    [early] = await shelf.papers(search="early")
    await shelf.person.mutate("addLibraryNote", subjectId=early["id"], markdown="Keep me.")
    await shelf.bring(json.dumps([HARMONIC | {"number": "arXiv:2103.00001"}]))
    [paper] = await shelf.papers("arxivId tags notes { edges { node { markdown } } }")
    assert (paper["arxivId"], paper["tags"], nodes(paper["notes"])) == (
        "2103.00001",
        ["early"],
        [{"markdown": "Keep me."}],
    )
    assert await shelf.get("paperCount") == 1


async def test_two_imports_at_once_add_each_paper_once(shelf):
    await asyncio.gather(*(shelf.bring(json.dumps([HARMONIC, BREAD])) for _ in range(2)))
    assert len(await shelf.papers()) == await shelf.get("paperCount") == 2


async def test_an_import_carries_on_where_it_stopped(shelf, monkeypatch):
    monkeypatch.setattr(importing, "AT_A_TIME", 1)
    shelve, calls = shelving.shelve, []

    async def fails_once(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise RuntimeError
        return await shelve(*arguments)

    monkeypatch.setattr(shelving, "shelve", fails_once)
    run = await shelf.do(
        "importReferences", fileId=await shelf.person.upload("a.json", json.dumps([HARMONIC, BREAD]).encode())
    )
    assert (await shelf.tally(run))["status"] == "FAILED"
    tally = await shelf.tally(await shelf.person.act_on("retryRun", run["id"]))
    assert (tally["added"], tally["merged"], len(calls)) == (2, 0, 3)


@pytest.mark.parametrize("suffix", ["bib", "ris", "json"])
async def test_an_export_imports_whole(author, suffix):
    first, second = await Shelf.of(author, HARMONIC, BREAD), await Shelf.of(author)
    inner = await first.do(
        "createCollection", title="Ports / docks", parentId=(await first.do("createCollection", title="Sea"))["id"]
    )
    await first.change({"filter": {"search": "harmonic"}}, status="READ", addTags=["a, b; c"], addTo=inner["id"])
    await author.mutate(
        "addLibraryNote",
        subjectId=(await first.papers())[0]["id"],
        markdown="# So\n\n{ 5% }",
        quote="an error of 12 cm",
    )
    exported = (await author.http.get(f"/libraries/{first.id}/references.{suffix}", headers=author.headers)).content
    for library in (second, first):
        assert (await library.bring(exported))["problems"] == []
    before, after = [
        [e | {"collectionIds": len(e["collectionIds"])} for e in await own.papers(WHOLE)] for own in (first, second)
    ]
    assert before == after
    assert (before[0]["status"], before[0]["collectionIds"], len(before[0]["notes"]["edges"])) == ("READ", 1, 1)
    assert [each["title"] for each in await second.get("collections { title }")] == ["Sea", "Ports / docks"]


async def test_filters_orders_and_bulk_actions(author):
    site = {
        "type": "webpage",
        "title": "Приливы 潮汐表",
        "URL": "javascript:alert(1)",
        "author": [{"family": "Öresund", "given": "A"}],
        "issued": "2020",
    }
    shelf = await Shelf.of(author, HARMONIC, BREAD, site)
    harmonic, bread, tables = HARMONIC["title"], BREAD["title"], site["title"]
    assert await shelf.change({"filter": {"yearFrom": 2015}}, addTags=["sea"], status="READING") == 2
    for wanted, titles in (
        ({"search": "DREDG port"}, [harmonic]),
        ({"search": "oresund прилив 汐"}, [tables]),
        ({"search": "%'_\x00"}, [harmonic, bread, tables]),
        ({"tag": "sea", "kind": "PAPER"}, [harmonic]),
        ({"status": "UNREAD"}, [bread]),
        ({"author": "oresund a"}, [tables]),
        ({"yearTo": 2016}, [harmonic]),
    ):
        assert await shelf.titles(**wanted) == titles
    assert await shelf.titles(order="YEAR") == [tables, harmonic, bread]
    assert await shelf.papers("link", kind="WEBSITE") == [{"link": None}]
    assert await shelf.get("tags { name papers }") == [{"name": "sea", "papers": 2}]
    assert await shelf.get('authors(search: "ores") { name }') == [{"name": "A Öresund"}]
    cursor = (await shelf.get("papers(first: 1, order: AUTHOR) { pageInfo { endCursor } }"))["pageInfo"]["endCursor"]
    assert len((await shelf.get(f'papers(after: "{cursor}", order: AUTHOR) {{ edges {{ cursor }} }}'))["edges"]) == 2
    assert (await shelf.bulk("deletePapers", paperIds=[]), await shelf.bulk("deletePapers", filter={"tag": "sea"})) == (
        0,
        2,
    )
    assert (await shelf.titles(), await shelf.get("paperCount")) == ([bread], 1)


async def test_editing_and_merging_by_hand(author):
    shelf = await Shelf.of(author, HARMONIC)
    typed = await shelf.do(
        "addPaper", "id authors { family }", details={"title": "Ports", "authors": ["Gauge, A."], "pages": "4"}
    )
    assert typed["authors"] == [{"family": "Gauge"}]
    for details, code in (
        ({"doi": "nonsense"}, "INVALID"),
        ({"year": 12345}, "INVALID"),
        ({"doi": HARMONIC["DOI"]}, "CONFLICT"),
    ):
        assert (await refusal(author.mutate("updatePaper", paperId=typed["id"], details=details))).code == code
    kept = await shelf.do("mergePapers", "title pages", paperIds=[each["id"] for each in await shelf.papers()])
    assert (kept, await shelf.get("paperCount")) == ({"title": HARMONIC["title"], "pages": "4"}, 1)


async def test_collections_nest_without_cycles_and_leave_their_papers(author):
    shelf = await Shelf.of(author, HARMONIC, BREAD)
    outer = (await shelf.do("createCollection", title="Sea"))["id"]
    inner = (await shelf.do("createCollection", title="Ports", parentId=outer))["id"]
    await shelf.change({"filter": {"search": "harmonic"}}, addTo=inner)
    assert await shelf.titles(collectionId=outer) == [HARMONIC["title"]]
    assert (
        await refusal(author.mutate("updateCollection", collectionId=outer, title="Sea", parentId=inner))
    ).field == "parentId"
    assert (await refusal(shelf.do("createCollection", title="SEA"))).code == "CONFLICT"
    assert (await refusal((await Shelf.of(author, BREAD)).change({}, addTo=inner))).code == "NOT_FOUND"
    await author.act_on("deleteCollection", outer)
    assert (await shelf.get("collections { id }"), await shelf.get("paperCount")) == ([], 2)


async def test_a_library_is_private_even_from_admins_until_it_is_shared(product, author, student):
    shelf, stranger = await Shelf.of(student, HARMONIC), await product.author()
    theirs, [paper] = Shelf(author, shelf.id), await shelf.papers()
    for attempt in (
        theirs.papers(),
        author.get("paper", paper["id"]),
        author.mutate("startConversation", corpusId=shelf.id),
        shelf.do("shareLibrary", person=stranger.email, role="READER"),
    ):
        assert (await refusal(attempt)).code == "NOT_FOUND"
    assert (await author.http.get(f"/libraries/{shelf.id}/references.bib", headers=author.headers)).status_code == 404
    await shelf.do("shareLibrary", person=author.email.upper(), role="READER")
    assert await theirs.papers() == [paper]
    [news] = nodes(await author.query("{ notifications { edges { node { kind path } } } }"))
    assert news == {"kind": "LIBRARY_SHARED", "path": f"/libraries/{shelf.id}"}
    for attempt in (
        theirs.bulk("deletePapers"),
        theirs.start(),
        author.mutate("addLibraryNote", subjectId=paper["id"], markdown="x"),
    ):
        assert (await refusal(attempt)).code == "FORBIDDEN"
    await shelf.do("shareLibrary", person=author.email, role="AUTHOR")
    assert await theirs.change({}, status="READ") == 1
    assert (await refusal(author.act_on("deleteLibrary", shelf.id))).code == "FORBIDDEN"
    await theirs.do("shareLibrary", person=author.email, role=None)
    assert (await refusal(theirs.papers())).code == "NOT_FOUND"
    told = await student.mutate("startConversation", "safeguard { organizationName }", corpusId=shelf.id)
    assert told["safeguard"] == {"organizationName": "Harbour school"}


async def test_texts_are_quoted_asked_about_by_collection_and_seed_a_course(product, author):
    shelf = await Shelf.of(author, HARMONIC, BREAD)
    harmonic, bread = await shelf.papers()
    await author.mutate("attachPaperFile", paperId=bread["id"], fileId=await author.upload("notes.md", NOTES))
    await shelf.bulk("fetchPaperTexts", "{ id }")
    await shelf.settle()
    assert [each["hasFullText"] for each in await shelf.papers("hasFullText")] == [False, True]

    fields = "id html quote citation { quote material { isInLibrary } }"
    note = await author.mutate(
        "addLibraryNote",
        fields,
        subjectId=harmonic["id"],
        quote="an  error of\n12 cm.",
        markdown="**Good** <script> [x](javascript:y) ![](http://example.org/p.png)",
    )
    assert note["citation"] == {"quote": "an error of 12 cm.", "material": {"isInLibrary": True}}
    assert "<strong>Good</strong> &lt;script&gt; [x]" in note["html"]
    assert "<img" not in note["html"]
    assert (
        await refusal(author.mutate("addLibraryNote", subjectId=harmonic["id"], markdown="", quote="an error of 2 cm"))
    ).field == "quote"
    await author.mutate("updateLibraryNote", noteId=note["id"], markdown="One", revision=1)
    assert (
        await refusal(author.mutate("updateLibraryNote", noteId=note["id"], markdown="Two", revision=1))
    ).code == "CONFLICT"

    collection = (await shelf.do("createCollection", title="Tides"))["id"]
    await shelf.change({"paperIds": [harmonic["id"]]}, addTo=collection)
    for focus, grounding in ((None, "GROUNDED"), (collection, "NOT_COVERED")):
        talk = await author.mutate("startConversation", corpusId=shelf.id, collectionId=focus)
        assert (await author.ask("How much is the mooring fee?", {"conversation": talk["id"]}))[
            "grounding"
        ] == grounding
    assert product.sql("SELECT 1 FROM logged_questions WHERE corpus_id = %s", shelf.id) == []

    author.course = (await author.mutate("seedCourse", collectionId=collection, organizationId=author.organization))[
        "id"
    ]
    await author.act_on("deleteLibrary", shelf.id)
    await Shelf(author, author.course).settle()
    assert "12 cm" in (await author.search("error of the harmonic method"))[0]["text"]


async def test_a_project_keeps_experiments_and_tasks_and_the_feed_tells_of_it(author):
    shelf = await furnished_library(author)
    [project] = nodes(await shelf.get("projects { edges { node { id tasks { id title } } } }"))
    design = {
        "title": "Baseline",
        "configuration": [{"name": "days", "value": "365"}],
        "metrics": [{"name": "RMSE", "value": -0.5}],
    }
    made = await author.mutate("addProjectExperiment", "id", projectId=project["id"], design=design)
    shown = "status design { title configuration { name value } metrics { name value } }"
    assert await author.mutate(
        "updateProjectExperiment", shown, experimentId=made["id"], design=design, status="DONE"
    ) == {"status": "DONE", "design": design}
    twice = design | {"metrics": [{"name": "RMSE"}, {"name": "rmse"}]}
    assert (
        await refusal(author.mutate("addProjectExperiment", projectId=project["id"], design=twice))
    ).code == "INVALID"
    assert (
        await author.mutate("updateProjectTask", "isDone", taskId=project["tasks"][0]["id"], title="Read", isDone=True)
    )["isDone"]
    assert await shelf.titles(projectId=project["id"]) == [HARMONIC["title"]]
    kinds = [each["kind"] for each in nodes(await shelf.get("activity { edges { node { kind } } }"))]
    assert kinds[::-1][:5] == ["IMPORTED", "PROJECT_MADE", "COLLECTION_MADE", "AGENT_STARTED", "PROPOSED"]
    await author.act_on("deleteProject", project["id"])
    assert await shelf.get("paperCount") == 1
