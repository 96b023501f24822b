"""What a web page says of itself. Publishers' pages carry the citation_ tags that Google Scholar reads."""

from collections import defaultdict
from urllib.parse import urljoin, urlsplit

from lxml import etree, html

from domain.ingestion.decoding import decode_text
from domain.library.services.web import Found, Saved
from domain.references.markup import from_html
from domain.references.record import Name, Reference, date_in

_READ_BYTES = 2**21


def described(page: Saved) -> Found:
    said = _said_by(page)

    def first(*names: str) -> str:
        return next((said[each][0][:2000] for each in names if said[each]), "")

    is_paper = bool(said["citation_title"])
    reference = Reference(
        type="article-journal" if is_paper else "webpage",
        title=first("citation_title", "og:title", "title") or page.url[:300],
        authors=[Name.read(each[:500]) for each in said["citation_author"] or said["author"]],
        container=first("citation_journal_title", "citation_conference_title", "og:site_name"),
        publisher=first("citation_publisher") or ("" if is_paper else urlsplit(page.url).hostname or ""),
        abstract=first("citation_abstract", "description", "og:description"),
        doi=first("citation_doi"),
        arxiv_id=first("citation_arxiv_id"),
        url=page.url[:2000],
    )
    date = date_in(first("citation_publication_date", "citation_date", "article:published_time"))
    return Found(reference.but(**date), (), tuple(urljoin(page.url, each) for each in said["citation_pdf_url"][:1]))


def _said_by(page: Saved) -> defaultdict[str, list[str]]:
    said: defaultdict[str, list[str]] = defaultdict(list)
    with page.path.open("rb") as file:
        text = decode_text(file.read(_READ_BYTES))
    try:
        root = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return said
    for tag in root.iter("meta", "title"):
        name = "title" if tag.tag == "title" else tag.get("name") or tag.get("property") or ""
        if value := from_html(tag.get("content") or tag.text or ""):
            said[name.lower()].append(value)
    return said
