"""A web page as rich text. Only what the schema has survives, so no script or style comes through."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Protocol

from lxml import etree, html

from domain.blocks import rich_text
from domain.blocks.rich_text import Node, node
from domain.blocks.text_schema import LINK_PATTERN
from domain.core.errors import Invalid

MAX_NESTING = 6  # of lists, quotes and tables; deeper ones are flattened

_MARKS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "s": "strike",
    "del": "strike",
}
_MARKS |= {"code": "code", "kbd": "code"}
_SKIPPED = {"script", "style", "head", "template", "noscript", "select", "button", "input"}
_EMBEDDED = {"iframe", "video", "audio", "object", "embed"}
_BREAKING = {"p", "div", "section", "article", "header", "footer", "main", "aside", "figure", "figcaption", "details"}
_BREAKING |= {"summary", "dl", "dt", "dd", "center", "form", "caption", "li", "tr", "td", "th"}
_RAISED = {"sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"), "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_INLINE = ("text", "hardBreak", "inlineMath")
_BREAK: Node = {"type": "break"}


class Links(Protocol):
    def picture(self, address: str) -> str | None:
        """The id of an attachment, if the picture is in the package."""

    def follow(self, address: str) -> None:
        """A link to something in the package."""

    def embed(self, address: str) -> None:
        """A frame or player, which rich text cannot hold."""

    def drop(self, tag: str) -> None:
        """A drawing, or a formula that has no LaTeX."""


def parse(markup: str) -> Any:
    """Font tags go first: old editors leave hundreds unclosed, and the parser stops at a depth of 256."""
    parser = html.HTMLParser()
    try:
        page = html.document_fromstring(re.sub(r"(?i)^\s*<\?xml[^>]*>|</?font\b[^<>]*>", "", markup), parser)
    except (etree.ParserError, ValueError):
        return html.document_fromstring("<p></p>")
    if any(fault.level == etree.ErrorLevels.FATAL for fault in parser.error_log):
        raise Invalid("Its page is nested too deeply to be read whole.")
    return page


def nodes_of(element: Any, links: Links, nesting: int = 0) -> list[Node]:
    found: list[Node] = []
    for is_inline, run in groupby(_inside(element, links, (), nesting), lambda each: each["type"] in _INLINE):
        if not is_inline:
            found += [each for each in run if each is not _BREAK]
        elif line := _trimmed(list(run)):
            found.append(node("paragraph", *line))
    return found


def link_to(words: str, address: str) -> Node:
    address = address.strip().replace(" ", "%20")
    return rich_text.text(words, *([node("link", href=address)] if is_link(address) else []))


def is_link(address: str) -> bool:
    return bool(re.match(LINK_PATTERN, address)) and len(address) <= 2000


def _inside(element: Any, links: Links, marks: Sequence[Node], nesting: int) -> Iterator[Node]:
    yield from _words(element.text, marks)
    for child in element:
        if _is_shown(child):
            yield from _element(child, links, marks, nesting)
        yield from _words(child.tail, marks)


def _is_shown(element: Any) -> bool:
    is_content = isinstance(element.tag, str) and element.tag not in _SKIPPED
    return is_content and element.get("hidden") is None and not _HIDDEN.search(element.get("style", ""))


def _element(element: Any, links: Links, marks: Sequence[Node], nesting: int) -> Iterator[Node]:
    tag, has_room = element.tag, nesting < MAX_NESTING
    if tag in ("br", "hr"):
        yield node("hardBreak" if tag == "br" else "horizontalRule")
    elif tag == "img":
        yield from _picture(element, links)
    elif tag in _EMBEDDED:
        address = next(iter(element.xpath("@src | @data | source/@src")), "")
        links.embed(address)
        yield from [node("paragraph", link_to(element.get("title") or address, address))] * is_link(address)
    elif tag in ("math", "svg"):
        yield from _drawn(element, links)
    elif tag in _RAISED:
        yield from _words(_raised(tag, element.text_content().strip()), marks)
    elif tag == "pre":
        code = "".join(each if isinstance(each, str) else "\n" for each in element.xpath(".//text() | .//br")).strip(
            "\n"
        )
        yield node("codeBlock", *([rich_text.text(code)] if code else []))
    elif re.fullmatch("h[1-6]", tag):
        level = min(max(int(tag[1]), 2), 4)
        for each in nodes_of(element, links, nesting):
            yield node("heading", *each["content"], level=level) if each["type"] == "paragraph" else each
    elif tag in ("ul", "ol") and has_room:
        yield from _words(element.text, marks)
        items = [_item(child, links, nesting) for child in element if _is_shown(child)]
        start = {"start": int(first) if re.fullmatch("[0-9]{1,6}", first := element.get("start", "")) else 1}
        yield from [node("bulletList", *items) if tag == "ul" else node("orderedList", *items, **start)] * bool(items)
    elif tag == "blockquote" and has_room:
        yield from [node("blockquote", *inner)] if (inner := nodes_of(element, links, nesting + 1)) else []
    elif tag == "table" and has_room:
        yield from nodes_of(caption, links, nesting) if (caption := element.find("caption")) is not None else ()
        rows = [[_cell(c, links, nesting) for c in row.xpath("td | th")] for row in element.xpath("tr | */tr")]
        yield from [node("table", *(node("tableRow", *row) for row in rows if row))] * any(rows)
    else:
        edge = [_BREAK] * (tag in _BREAKING)
        inner = [*_inside(element, links, _marks_of(element, links, marks), nesting)]
        address = element.get("href", "") if tag == "a" and any(each["type"] not in _INLINE for each in inner) else ""
        yield from (*edge, *inner, *[link_to(address, address)] * is_link(address), *edge)


def _marks_of(element: Any, links: Links, marks: Sequence[Node]) -> Sequence[Node]:
    mark = node(_MARKS[element.tag]) if element.tag in _MARKS else None
    if element.tag == "a" and (address := element.get("href", "").strip()):
        mark = next(iter(link_to(" ", address).get("marks", ())), None)
        if mark is None:
            links.follow(address)
    if mark is None or any(each["type"] in ("code", mark["type"]) for each in marks):
        return marks
    return [mark] if mark["type"] == "code" else [*marks, mark]


def _raised(tag: str, text: str) -> str:
    sign, glyphs = _RAISED[tag]
    if re.fullmatch("[0-9+−-]*", text):
        return text.translate(str.maketrans("0123456789+−-", glyphs))
    return text if text in ("st", "nd", "rd", "th", "®", "™") else f"{sign}({text})"


def _drawn(element: Any, links: Links) -> Iterator[Node]:
    if latex := "".join(element.xpath("(@alttext | .//annotation[contains(@encoding, 'tex')]/text())[last()]")):
        yield node("inlineMath", latex=latex[:5000])
    else:
        links.drop(element.tag)
        yield rich_text.text("[…]")


def _picture(element: Any, links: Links) -> Iterator[Node]:
    address, alt = element.get("src", "").strip(), element.get("alt", "")[:1000]
    if latex := element.get("data-equation-content"):  # Canvas shows formulas as pictures
        yield node("inlineMath", latex=latex[:5000])
    elif attachment_id := links.picture(address):
        yield node("image", attachmentId=attachment_id, alt=alt)
    elif is_link(address):
        yield link_to(alt or address, address)


def _item(element: Any, links: Links, nesting: int) -> Node:
    inner = (
        nodes_of(element, links, nesting + 1) if element.tag == "li" else [*_element(element, links, (), nesting + 1)]
    )
    inner += _words((element.tail or "").strip(), ())
    inner = [node("paragraph", each) if each["type"] in _INLINE else each for each in inner if each is not _BREAK]
    return node("listItem", *([] if inner and inner[0]["type"] == "paragraph" else [node("paragraph")]), *inner)


def _cell(element: Any, links: Links, nesting: int) -> Node:
    spans = {n: int(v) for n in ("colspan", "rowspan") if re.fullmatch("[1-9][0-9]?", v := element.get(n, ""))}
    inner = nodes_of(element, links, nesting + 2) or [node("paragraph")]
    return node("tableHeader" if element.tag == "th" else "tableCell", *inner, **spans)


def _words(text: str | None, marks: Sequence[Node]) -> Iterator[Node]:
    if text:
        yield rich_text.text(re.sub(r"\s+", " ", text), *marks)


def _trimmed(line: list[Node]) -> list[Node]:
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while line and line[end]["type"] != "inlineMath" and not line[end].get("text", "").strip():
            del line[end]
        if line and "text" in line[end]:
            line[end]["text"] = strip(line[end]["text"])
    return line
