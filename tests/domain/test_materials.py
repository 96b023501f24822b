"""A material's life after it is added: twins, hiding, deleting and archiving."""

import asyncio
from functools import partial
from uuid import UUID, uuid4

import pytest
from starlette.responses import HTMLResponse, Response

from bench.servers import serving
from domain.core.principal import GUEST
from domain.files.keeping import collect_garbage
from domain.identity.sign_ins import principal_of
from domain.ingestion.pipeline import ingest
from domain.materials import editing
from jobs.fetching.links import fetch_link
from jobs.reading.isolation import read_in_subprocess
from migrations.runner import all_tables
from tests.support.documents import FUEL, NOTES, handbook
from tests.support.product import nodes, refusal
from tests.support.recordings import CAPTIONS, lecture
from tests.support.servers import Site

FEE = "How much is the mooring fee?"
CLAIMS = "text claims { text citations { quote } }"
WITHHELD = {"text": "", "claims": [{"text": "", "citations": []}]}


@pytest.fixture
def counted():
    """Handlers that note each finished reading."""

    async def read(assignment, listener):
        reading = await read_in_subprocess(assignment, listener)
        handlers["readings"].append(reading)
        return reading

    handlers = {"ingest": partial(ingest, read=read, fetch=fetch_link), "readings": []}
    return handlers


def embedded_tokens(product, author):
    return product.sql(
        "SELECT sum(input_tokens) FROM usage_records WHERE organization_id = %s AND task = 'ingest'",
        author.organization,
    )


async def test_an_identical_file_is_read_and_embedded_once_in_an_organisation(product, author, counted):
    content, stranger = lecture(), await product.author()

    async def add(who):
        material = await who.add("lecture.mp4", content, captionsFileId=await who.upload("a.srt", CAPTIONS))
        await product.do(material["run"]["id"], counted)
        return material["id"]

    first, spent = await add(author), embedded_tokens(product, author)
    author.course = await author.new_course()
    second = await add(author)
    assert (len(counted["readings"]), embedded_tokens(product, author)) == (1, spent)
    await add(stranger)
    assert len(counted["readings"]) == 2

    await author.act_on("deleteMaterial", first)
    await collect_garbage(product.runtime)
    assert (await author.ask("When is the exam?"))["claims"][0]["citations"][0]["material"]["id"] == second
    edition = (await author.get("material", second, "edition { pictures { edges { node { url } } } }"))["edition"]
    assert [
        (await author.http.get(each["url"], headers=author.headers)).content[:2] for each in nodes(edition["pictures"])
    ] == [b"\xff\xd8"] * 3


async def test_two_copies_added_together_are_read_once(product, author, counted):
    content = handbook()
    added = [await author.add(name, content) for name in ("one.pdf", "two.pdf")]
    await asyncio.gather(*(product.do(material["run"]["id"], counted) for material in added))
    found = await author.search("lighthouse lamp", first=2)
    assert (len(counted["readings"]), {passage["material"]["id"] for passage in found}) == (
        1,
        {each["id"] for each in added},
    )


async def test_an_answer_key_reaches_no_student_even_through_an_earlier_answer_or_a_twin(author, student):
    material = await author.ingest("key.md", NOTES)
    reply = await student.ask(FEE)
    await author.mutate("updateMaterial", materialId=material["id"], isAuthorsOnly=True)
    await author.ingest("key.md", NOTES, isAuthorsOnly=True)
    assert await student.get("message", reply["id"], CLAIMS) == WITHHELD
    assert (await student.search("mooring fee"), (await student.ask(FEE))["grounding"]) == ([], "NOT_COVERED")
    assert "18 euros" in (await author.ask(FEE))["text"]
    await author.mutate("updateMaterial", materialId=material["id"], isAuthorsOnly=False)
    assert "18 euros" in (await student.get("message", reply["id"], "text"))["text"]


async def test_deleting_leaves_no_word_or_byte_of_a_material(variant, tmp_path):
    product = variant(fresh=True, home=tmp_path)
    author = await product.author()
    material = await author.ingest("talk.avi", lecture(".avi"), captionsFileId=await author.upload("a.srt", CAPTIONS))
    reply = await author.ask("Where do visiting boats tie up?")
    assert "pontoon" in reply["text"]
    await author.act_on("deleteMaterial", material["id"])
    await collect_garbage(product.runtime)
    assert await author.get("message", reply["id"], CLAIMS) == WITHHELD
    assert [
        table
        for table in all_tables().tables
        if product.sql(f"SELECT 1 FROM {table} AS t WHERE t::text ILIKE '%pontoon%'")
    ] == []
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


async def test_a_material_that_a_publication_cites_is_archived_until_it_is_purged(product, author, student):
    material = await author.ingest("notes.md", NOTES)
    reply = await student.ask(FEE)
    edition_id = reply["claims"][0]["citations"][0]["editionId"]
    async with product.runtime.work(GUEST) as work:
        await work.act_as(await principal_of(work, UUID((await author.query("{ viewer { id } }"))["id"])))
        await editing.hold(work, [UUID(edition_id)], uuid4())

    assert (await author.act_on("deleteMaterial", material["id"], "archivedAt"))["archivedAt"]
    assert (await author.search("fee"), await author.get("course", author.course, "materialCount")) == (
        [],
        {"materialCount": 0},
    )
    assert (await student.http.get(f"/editions/{edition_id}/file", headers=student.headers)).content == NOTES
    assert "18 euros" in (await student.get("message", reply["id"], "text"))["text"]
    await author.act_on("purgeMaterial", material["id"])
    assert await student.get("message", reply["id"], CLAIMS) == WITHHELD
    assert (await refusal(student.get("edition", edition_id))).code == "NOT_FOUND"


async def test_a_link_becomes_a_material_with_its_pages_title_and_can_be_tried_again(variant):
    author, site = await variant(link_networks="127.0.0.1").author(), Site()
    site.pages["/fuel"] = Response(status_code=503)
    async with serving(site) as port:
        url = f"http://127.0.0.1:{port}/fuel"
        material = await author.mutate("addLink", "id title run { id }", corpusId=author.course, url=url)
        assert "error 503" in (await author.finish(material["run"]["id"]))["error"]
        site.pages["/fuel"] = HTMLResponse("<!doctype html><div id=root></div>")
        await author.act_on("retryRun", material["run"]["id"])
        assert "no text" in (await author.finish(material["run"]["id"]))["error"]
        site.pages["/fuel"] = HTMLResponse(f"<title>Buying fuel</title><nav>Home</nav><p>{FUEL}</p>")
        await author.act_on("retryRun", material["run"]["id"])
        await author.finish(material["run"]["id"])
    assert await author.get("material", material["id"], "title sourceUrl") == {"title": "Buying fuel", "sourceUrl": url}
    assert [passage["text"] for passage in await author.search("diesel")] == [FUEL]


async def test_by_default_a_link_to_this_machine_is_refused(author):
    refused = await refusal(author.mutate("addLink", corpusId=author.course, url="http://127.0.0.1:3000/health"))
    assert (refused.code, refused.field) == ("INVALID", "url")
