"""A web page as rich text. Only what the schema has survives, so no script or style comes through."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Protocol

from lxml import etree, html

from domain.blocks import rich_text
from domain.blocks.rich_text import Node, node
from domain.blocks.text_schema import LINK_PATTERN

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
_SKIPPED = {"script", "style", "head", "template", "noscript", "svg", "select", "button", "input"}
_EMBEDDED = {"iframe", "video", "audio", "object", "embed"}
_BREAKING = {"p", "div", "section", "article", "header", "footer", "main", "aside", "figure", "figcaption", "details"}
_BREAKING |= {"summary", "dl", "dt", "dd", "center", "form", "caption", "li", "tr", "td", "th"}
_INLINE = ("text", "hardBreak", "inlineMath")
_BREAK: Node = {"type": "break"}


class Links(Protocol):
    def picture(self, address: str) -> str | None:
        """The id of an attachment, if the picture is in the package."""

    def follow(self, address: str) -> None:
        """A link to something in the package."""

    def embed(self, address: str) -> None:
        """A frame or player, which rich text cannot hold."""


def parse(markup: str) -> Any:
    try:
        return html.document_fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", markup))
    except (etree.ParserError, ValueError):
        return html.document_fromstring("<p></p>")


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
        if isinstance(child.tag, str) and child.tag not in _SKIPPED and child.get("hidden") is None:
            yield from _element(child, links, marks, nesting)
        yield from _words(child.tail, marks)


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
    elif tag == "pre":
        yield node("codeBlock", *([rich_text.text(code)] if (code := element.text_content().strip("\n")) else []))
    elif re.fullmatch("h[1-6]", tag):
        level = min(max(int(tag[1]), 2), 4)
        for each in nodes_of(element, links, nesting):
            yield node("heading", *each["content"], level=level) if each["type"] == "paragraph" else each
    elif tag in ("ul", "ol") and has_room:
        items = [_item(child, links, nesting) for child in element if isinstance(child.tag, str)]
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
        yield from (*edge, *_inside(element, links, _marks_of(element, links, marks), nesting), *edge)


def _marks_of(element: Any, links: Links, marks: Sequence[Node]) -> Sequence[Node]:
    mark = node(_MARKS[element.tag]) if element.tag in _MARKS else None
    if element.tag == "a" and (address := element.get("href", "").strip()):
        mark = next(iter(link_to(" ", address).get("marks", ())), None)
        if mark is None:
            links.follow(address)
    if mark is None or any(each["type"] in ("code", mark["type"]) for each in marks):
        return marks
    return [mark] if mark["type"] == "code" else [*marks, mark]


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
