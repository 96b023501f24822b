"""arXiv's query API, which answers in Atom."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lxml import etree

from domain.core.errors import Invalid, NotFound
from domain.library.services.web import Found, Service, Web, senseless
from domain.references.identifiers import arxiv_id_in
from domain.references.markup import folded, from_tex, one_line
from domain.references.record import Name, Reference, date_in

API = "https://export.arxiv.org/api/query"
PAGE = 20
EMPTY_PAGE_TRIES = 2

_SPACES = {
    "a": "http://www.w3.org/2005/Atom",
    "x": "http://arxiv.org/schemas/atom",
    "s": "http://a9.com/-/spec/opensearch/1.1/",
}


class _Page(NamedTuple):
    found: list[Found]
    total: int


async def look_up(web: Web, arxiv_id: str) -> Found:
    for each in (await _page(web, {"id_list": arxiv_id})).found:
        if each.reference.arxiv_id == arxiv_id:
            return each
    raise NotFound("arXiv has no paper {name}.", name=arxiv_id)


async def search(web: Web, words: Sequence[str], most: int) -> list[Found]:
    """Papers that have all the words, which are stripped of anything that arXiv would take for an operator."""
    query = " AND ".join(f'all:"{word}"' for word in filter(None, map(folded, words)))
    found: list[Found] = []
    while query and len(found) < most:
        asked = {"search_query": query, "start": len(found), "max_results": min(PAGE, most - len(found))}
        page = await _page(web, asked | {"sortBy": "relevance"})
        found += page.found
        if not page.found or len(found) >= page.total:
            break
    return found[:most]


def pdf_link(arxiv_id: str) -> str:
    return f"https://arxiv.org/pdf/{arxiv_id}"


async def _page(web: Web, asked: dict[str, Any]) -> _Page:
    """arXiv now and then sends an empty page where it has results, and even a total of none."""
    for _ in range(EMPTY_PAGE_TRIES):
        page = _read((await web.ask(Service.ARXIV, API, asked)).content)
        if page.found:
            break
    return page


def _read(content: bytes) -> _Page:
    try:
        feed = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
        total = int(feed.findtext("s:totalResults", "", _SPACES))
        return _Page([found for each in feed.findall("a:entry", _SPACES) if (found := _found(each))], total)
    except (etree.XMLSyntaxError, ValueError):
        raise senseless(Service.ARXIV) from None


def _found(entry: Any) -> Found | None:
    def text(path: str) -> str:
        return one_line(entry.findtext(path, "", _SPACES))

    if "/api/errors" in text("a:id"):
        raise Invalid("arXiv refused the request: {reason}", reason=text("a:summary")[:200])
    if not (arxiv_id := arxiv_id_in(text("a:id"))) or not text("a:title"):
        return None
    reference = Reference(
        type="article",
        title=from_tex(text("a:title")),
        abstract=from_tex(text("a:summary")),
        authors=[Name.read(from_tex(each.text or "")) for each in entry.findall("a:author/a:name", _SPACES)],
        arxiv_id=arxiv_id,
        doi=text("x:doi"),
        url=f"https://arxiv.org/abs/{arxiv_id}",
        publisher="arXiv",
        note=text("x:journal_ref"),
    )
    subjects = tuple(each.get("term", "")[:100] for each in entry.findall("x:primary_category", _SPACES))
    return Found(reference.but(**date_in(text("a:published"))), subjects, (pdf_link(arxiv_id),))
