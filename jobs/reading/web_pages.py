"""A web page's main text. We choose the part and Docling takes it apart."""

import email
import io
import re
from collections.abc import Iterator

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from domain.ingestion.decoding import decode_text, tidy
from domain.ingestion.formats import MAX_TEXT_MB, too_much_text
from domain.ingestion.reading import Lane, ReadBlock
from domain.ingestion.text_formats import WEB_ARCHIVE
from jobs.reading.desk import Desk
from jobs.reading.docling_items import document_blocks, without_torch
from jobs.reading.formulas import linear
from jobs.reading.punctuation import lowered, raised

MANY_LINKS = 15
LONG_PAGE = 500_000  # characters

_UNSEEN = """//head | //script | //style | //noscript | //template | //svg | //iframe | //object | //img | //video
    | //audio | //canvas | //select | //textarea | //input | //dialog | //del | //s | //strike
    | //button[not(@aria-expanded or ancestor::h2 or ancestor::h3 or ancestor::h4 or ancestor::dt)]
    | //*[(@hidden and @hidden != 'until-found') or @aria-hidden='true']
    | //*[contains(translate(@style, ' ', ''), 'display:none')]
    | //*[contains(translate(@style, ' ', ''), 'visibility:hidden')]"""
_CHROME = """//nav | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search']
    | (//header[not(.//h1)] | //footer | //aside[.//a])[not(ancestor::article or ancestor::main or ancestor::section)]
    | //a[normalize-space() = '¶' or normalize-space() = '#']"""
_INLINE = """a abbr b bdi bdo big button cite code data dfn em font i ins kbd label mark math nobr q samp small span
    strong sub sup time tt u var wbr"""
_BLOCKS = "p div h1 h2 h3 h4 h5 h6 ul ol dl table pre blockquote section article"


def read_html(desk: Desk, text: str) -> Iterator[ReadBlock]:
    desk.reading.reader = "docling-html"
    if WEB_ARCHIVE.match(text):
        text = _archived_page(text)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = lxml.html.document_fromstring(text.encode(), parser)
    except etree.ParserError:
        return
    desk.reading.title = tidy(page.findtext(".//title") or "") or None
    for formula in list(page.iter("math")):
        text, wrapper = linear(formula), formula.getparent()
        formula.clear(keep_tail=True)
        formula.text = text
        if wrapper is not None and wrapper.tag == "span":  # Wikipedia hides it, and shows a picture of it
            wrapper.attrib.pop("style", None)
    for element in [*page.xpath(_UNSEEN), *page.xpath(_CHROME)]:
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()
    if (size := _size(page)) > MAX_TEXT_MB * 2**20:
        raise too_much_text()
    if size > LONG_PAGE:
        desk.needs(Lane.LONG)
    main = _main_part(page)
    _flatten(main)
    yield from _convert(
        b'<!doctype html><meta charset="utf-8">' + lxml.html.tostring(main, encoding="utf-8", with_tail=False)
    )


def _archived_page(archive: str) -> str:
    """From a browser's "single file", which is an email in form."""
    parts = email.message_from_bytes(archive.encode()).walk()
    content = next((part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"), b"")
    return decode_text(content) if isinstance(content, bytes) else ""


def _main_part(page: HtmlElement) -> HtmlElement:
    """The part that the page marks as its content. Unmarked, a page full of links is left to trafilatura."""
    prose = _prose(page)
    for path in ("//article", "//main | //*[@role='main']"):
        marked = max(page.xpath(path), key=_prose, default=None)
        if marked is not None and _prose(marked) > (0.8 if path == "//article" else 0.3) * prose:
            return marked
    if len(page.xpath("//a[@href]")) >= MANY_LINKS:
        _keep_main_text(page)
    return page


def _keep_main_text(page: HtmlElement) -> None:
    """Only trafilatura's choice is used, since its own markup would lose lists' numbers and tables' shapes."""
    import trafilatura

    chosen = _letters(trafilatura.extract(lxml.html.tostring(page, encoding="unicode"), favor_recall=True) or "")
    if len(chosen) < 0.4 * _prose(page):
        return
    for element in list(page.iter("div", "ul", "td", "p", "section", "form")):
        pieces = [letters for piece in element.itertext() if len(letters := _letters(piece)) > 3]
        kept = sum(len(piece) for piece in pieces if piece in chosen)
        if pieces and kept < 0.3 * sum(map(len, pieces)) and not element.xpath(".//h1"):
            element.clear(keep_tail=True)


def _flatten(root: HtmlElement) -> None:
    """Docling cuts text at each inline mark and forgets the spaces, so it is given none."""
    for element in list(root.iter("sup", "sub")):
        is_reference = element.tag == "sup" and re.fullmatch(r"\s*\[.{1,20}\]\s*", element.text_content())
        text = "" if is_reference else (raised if element.tag == "sup" else lowered)(element.text_content())
        element.clear(keep_tail=True)
        element.text = text
    etree.strip_attributes(root, "hidden")  # what is left of it is a folded panel
    for element in root.iter("br"):
        element.tag, element.text = "span", "\n"
    for table in list(root.iter("table")):
        if table.xpath(".//table | .//h1 | .//h2 | .//h3"):  # it is there for the layout
            for part in [table, *table.xpath("tbody | thead | tr | */tr | tr/* | */tr/*")]:
                part.tag = "div"
    for element in list(root.iter(*_INLINE.split(), "header", "footer")):
        if element.tag in ("header", "footer") or next(element.iterdescendants(*_BLOCKS.split()), None) is not None:
            element.tag = "div"
    etree.strip_tags(root, *_INLINE.split())


def _convert(markup: bytes) -> Iterator[ReadBlock]:
    with without_torch():
        from docling.backend.html_backend import HTMLDocumentBackend
        from docling.datamodel.backend_options import HTMLBackendOptions
        from docling.datamodel.base_models import InputFormat
        from docling.datamodel.document import InputDocument

    # It would flatten dashes and quotation marks, and drop the joiners that Persian and emoji are spelled with.
    HTMLDocumentBackend._clean_unicode = staticmethod(str)  # type: ignore[assignment]
    options = HTMLBackendOptions(add_title=False, infer_furniture=False)
    source = InputDocument(io.BytesIO(markup), InputFormat.HTML, HTMLDocumentBackend, options, filename="page.html")
    return document_blocks(source._backend.convert())  # type: ignore[attr-defined]


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)


def _size(element: HtmlElement) -> int:
    return len(_letters(element.text_content()))


def _prose(element: HtmlElement) -> int:
    return _size(element) - sum(map(_size, element.xpath(".//a[@href]")))
