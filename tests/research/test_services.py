import asyncio
import io
import time
from itertools import pairwise

import pytest
from pydantic import SecretStr
from reportlab.pdfgen.canvas import Canvas
from starlette.responses import HTMLResponse, RedirectResponse, Response

from bench.scholarly import EMPTY, Preprint, arxiv_error
from domain.library.services import arxiv
from domain.library.services.web import Service
from jobs.fetching import scholarly
from tests.support.library import KALMAN, TIDENET, Shelf

WORK = {
    "DOI": "10.5555/surge",
    "type": "journal-article",
    "title": ["Surges in <i>narrow</i> straits"],
    "author": [{"name": "Strait Group"}],
    "issued": {"date-parts": [[2019, 2]]},
    "abstract": "<jats:title>Abstract</jats:title><jats:p>Surges grow where a strait narrows.</jats:p>",
    "link": [{"URL": "https://example.org/surge.pdf", "content-type": "application/pdf"}],
}
OPEN = {"license": [{"URL": "https://creativecommons.org/licenses/by/4.0/"}]}
REPOSITORY = {
    "full_name": "port/tides",
    "private": False,
    "description": "Tide tools",
    "owner": {"login": "port"},
    "html_url": "https://github.com/port/tides",
    "created_at": "2020-01-02T00:00:00Z",
    "topics": ["sea"],
}


def pdf(title, *lines):
    page = Canvas(content := io.BytesIO(), invariant=True)
    page.setFont("Helvetica-Bold", 16)
    page.drawString(60, 760, title)
    page.setFont("Helvetica", 10)
    for at, line in enumerate([*lines, *["The gauges were read at every hour of the day and of the night."] * 6]):
        page.drawString(60, 720 - 14 * at, line)
    page.save()
    return content.getvalue()


@pytest.fixture
async def empty(variant, outside):
    keys = {"contact_email": "admin@example.org", "github_token": SecretStr("secret")}
    return await Shelf.of(await variant(**outside.settings, **keys).author())


async def test_every_kind_of_line_imports_with_its_text_and_a_bad_one_is_reported(empty, outside):
    outside.json("api.crossref.org/works/10.5555/surge", {"message": WORK | OPEN})
    outside.json("api.github.com/repositories/7", REPOSITORY)
    outside.pages |= {
        "example.org/surge.pdf": Response(pdf("Surges")),
        "arxiv.org/pdf/2103.00001": Response(pdf("TideNet")),
        "api.github.com/repos/port/tides": RedirectResponse("https://api.github.com/repositories/7", 301),
        "api.github.com/repos/port/tides/readme": Response("# Tides\n\nTools for tides."),
        "example.org/blog": HTMLResponse("<title>Tides &amp; more</title><p>A page about tides."),
    }
    tally = await empty.look_up(
        "https://doi.org/10.5555/SURGE",
        "arXiv:2103.00001v1",
        "",
        KALMAN.id,
        "port/tides",
        "example.org/blog",
        "10.5555/none",
        "what is this",
        "2103.00001",
    )
    assert (tally["status"], tally["added"], tally["merged"]) == ("SUCCEEDED", 5, 1)
    assert [each["line"] for each in tally["problems"]] == [4, 7, 8]
    assert "has no full text yet" in tally["problems"][0]["message"]
    papers = await empty.papers("title kind year hasFullText material { format }", order="ADDED")
    assert [(*list(each.values())[:4], each["material"]["format"]) for each in papers[::-1]] == [
        ("Surges in narrow straits", "PAPER", 2019, True, "PDF"),
        (TIDENET.title, "PAPER", 2021, True, "PDF"),
        (KALMAN.title, "PAPER", 2021, False, "MARKDOWN"),
        ("port/tides", "REPOSITORY", 2020, True, "MARKDOWN"),
        ("Tides & more", "WEBSITE", None, True, "HTML"),
    ]
    assert outside.visits[0].query == {"mailto": "admin@example.org"}
    assert {each.path.partition("/")[0] for each in outside.visits if "authorization" in each.headers} == {
        "api.github.com"
    }


async def test_a_closed_pdf_and_a_private_repository_are_left_alone(empty, outside):
    outside.json("api.crossref.org/works/10.5555/surge", {"message": WORK})
    outside.json(
        "api.crossref.org/works/10.5555/fix",
        {"message": WORK | {"DOI": "10.5555/fix", "update-to": [{"type": "erratum", "DOI": WORK["DOI"]}]}},
    )
    outside.json("api.github.com/repos/port/tides", REPOSITORY | {"private": True})
    tally = await empty.look_up("10.5555/surge", "10.5555/fix", "port/tides")
    assert [each["message"] for each in tally["problems"]] == ["GitHub has no public repository port/tides."]
    assert await empty.papers("isErratum abstract") == [
        {"isErratum": each, "abstract": "Surges grow where a strait narrows."} for each in (False, True)
    ]
    assert len(outside.visits) == 3


async def test_a_publishers_page_gives_the_paper_and_its_pdf_but_no_private_address(empty, outside):
    tags = '<meta name="citation_title" content="{}"><meta name="citation_date" content="2018/05/01"><meta name="citation_pdf_url" content="{}">'
    outside.pages |= {
        "example.org/a": HTMLResponse(tags.format("Seiches", "/a.pdf")),
        "example.org/a.pdf": Response(pdf("Seiches")),
    }
    outside.pages["example.org/b"] = HTMLResponse(tags.format("Swell", "http://127.0.0.3/b.pdf"))
    tally = await empty.look_up("https://example.org/a", "https://example.org/b")
    assert await empty.papers("kind year hasFullText") == [
        {"kind": "PAPER", "year": 2018, "hasFullText": each} for each in (True, False)
    ]
    assert "private address" in tally["problems"][0]["message"]


async def test_a_pdf_is_identified_by_its_first_page_and_not_by_what_it_cites(empty, outside):
    await empty.bring("@misc{a, title = {Early}, eprint = {2103.00001}, archiveprefix = {arXiv}}")
    known, other = (
        pdf(TIDENET.title, "arXiv:2103.00001v2"),
        pdf("Notes on the reading of tide gauges", "We follow arXiv:2103.00001 here."),
    )
    for content in (known, other, other):
        await empty.do("importReferences", fileId=await empty.person.upload("paper.pdf", content))
    await empty.settle()
    assert await empty.papers("title year hasFullText") == [
        {"title": "Early", "year": 2021, "hasFullText": True},
        {"title": "Notes on the reading of tide gauges", "year": None, "hasFullText": True},
    ]
    assert await empty.get("paperCount") == await empty.get("materialCount") == 2


async def test_arxiv_is_asked_a_page_at_a_time_and_never_too_soon_by_any_worker(empty, outside):
    scholarly.GAP_SECONDS[Service.ARXIV] = 0.3
    outside.preprints = [Preprint(f"2103.{n:05}", f"Tides {n}", "") for n in range(23)]

    async def search(*words):
        async with scholarly.open_web(empty.person.product.runtime) as web:
            return await arxiv.search(web, words, 30)

    outside.faults = [EMPTY]
    assert [len(each) for each in await asyncio.gather(search("tides"), search('"tides"'))] == [23, 23]
    assert sorted(each.query["start"] for each in outside.visits) == ["0", "0", "0", "20", "20"]
    assert {each.query["search_query"] for each in outside.visits} == {'all:"tides"'}
    assert min(later.at - earlier.at for earlier, later in pairwise(outside.visits)) >= 0.3


async def test_arxivs_error_entry_is_no_paper(empty, outside):
    outside.faults = [arxiv_error("incorrect id format")]
    assert (await empty.look_up("2103.00001"))["error"] == "arXiv refused the request: incorrect id format"
    assert (await empty.look_up("2103.99999"))["error"] == "arXiv has no paper 2103.99999."
    assert await empty.papers() == []


async def test_github_is_left_in_peace_until_its_limit_is_renewed(empty, outside):
    outside.faults = [
        Response(
            status_code=403, headers={"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 900)}
        )
    ]
    problems = (await empty.look_up("port/tides", "port/other"))["problems"]
    assert [("limiting our requests" in each["message"]) for each in problems] == [True, True]
    assert 800 < int(problems[1]["message"].split()[-2]) <= 901
    assert len(outside.visits) == 1


async def test_crossrefs_advertised_rate_is_kept(empty, outside):
    outside.json(
        "api.crossref.org/works/10.5555/surge", {"message": WORK}, x_rate_limit_limit="1", x_rate_limit_interval="1s"
    )
    await empty.look_up("10.5555/surge", "10.5555/surge")
    assert outside.visits[1].at - outside.visits[0].at >= 1
