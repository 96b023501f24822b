"""XML as programs and people really write it. Nothing is fetched and no entity is expanded."""

import html
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lxml import etree

from domain.core.errors import Invalid, TooLarge
from domain.core.text import storable

MAX_MARKS = 3_000_000  # tags and attributes: each takes over 100 bytes once it is parsed
MAX_CHUNKS = 20_000

Decode = Callable[[bytes], str]

_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_PROLOGUE = re.compile(r"(?>(?:\s+|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*)<(?:\w+:)?([\w-]+)", re.S)
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(#?\w{1,10};)?", re.DOTALL)
_OPENING = re.compile(r"<(question|item)(?=[\s>])")
_NAME = re.compile(r"""<name>\s*<text>(?:<!\[CDATA\[)?([^<\]]{1,300})|<item[^<>]{0,300}\stitle="([^"]{1,300})""")


def text_of(content: bytes, decode: Decode) -> str:
    """A file that was saved again keeps its old declaration, so valid UTF-8 goes first."""
    codecs = ["utf-8-sig", *([declared[1].decode()] if (declared := _DECLARED.match(content)) else [])]
    for codec in codecs if b"\0" not in content[:200] else ():
        with suppress(UnicodeError, LookupError):
            return content.decode(codec)
    return decode(content)


def root_name(text: str) -> str | None:
    found = _PROLOGUE.match(text[:20_000].lstrip("\ufeff"))
    return _camel(found[1]) if found else None


def parse(name: str, text: str) -> Any:
    """Without namespaces. A question that isn't well-formed is left as an empty element for `check_whole`."""
    if "<!ENTITY" in text[:20_000].partition("<![CDATA[")[0]:
        raise Invalid("This XML file declares entities of its own, which we don't read.")
    if text.count("<") + text.count('="') + text.count("='") > MAX_MARKS:
        raise TooLarge("This file has too many elements to be read. Split it.")
    text = storable(text).replace("\r\n", "\n").replace("\r", "\n")
    text = _AMPERSAND.sub(_escaped, re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text))
    try:
        root = _parsed(text)
    except etree.XMLSyntaxError as error:
        root = _salvaged(name, text, error.lineno)
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter():
        element.tag = tag = element.tag.rpartition("}")[2].rpartition(":")[2]
        if tag.startswith("qti-"):  # QTI 3 is QTI 2 under other names
            element.tag = _camel(tag)
            element.attrib.update({_camel(key): value for key, value in element.items() if "{" not in key})
    return root


def check_whole(element: Any) -> None:
    if line := element.get("damagedAt"):
        raise Invalid("Its XML is damaged at line {line}.", line=line[:10])


def words(element: Any, path: str) -> str:
    return str(element.findtext(path) or "").strip()


def _camel(name: str) -> str:
    return re.sub(r"-([a-z])", lambda found: found[1].upper(), name.removeprefix("qti-"))


def _escaped(found: re.Match[str]) -> str:
    if found[0].startswith("<"):
        return found[0]
    meant = storable(html.unescape(found[0]))
    return html.escape(meant) if meant == found[0] else "".join(f"&#{ord(each)};" for each in meant)


def _parsed(text: str, *, recovers: bool = False) -> Any:
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # a picture in base64 can pass the usual limit on one text
        recover=recovers,
    )
    return etree.fromstring(text.encode(), parser)


def _salvaged(name: str, text: str, line: int) -> Any:
    """Tries each question alone, since a parser that recovers would guess at where the damaged one ends."""
    damaged = Invalid("{name} is damaged at line {line}.", name=name, line=line)
    openings = list(_OPENING.finditer(text))
    if not 0 < len(openings) <= MAX_CHUNKS:
        raise damaged from None
    pieces, start_line = [head := text[: openings[0].start()]], head.count("\n")
    for opening, end in zip(openings, [*(each.start() for each in openings[1:]), len(text)], strict=True):
        chunk = text[opening.start() : end]
        body, closing, rest = chunk.partition(f"</{opening[1]}>")
        pieces += [_checked(body + closing, opening[1], start_line), rest]
        start_line += chunk.count("\n")
    with suppress(etree.XMLSyntaxError):
        root = _parsed("".join(pieces), recovers=True)
        if root is not None and sum(1 for _ in root.iter("{*}question", "{*}item")) == len(openings):
            return root
    raise damaged from None


def _checked(chunk: str, tag: str, start_line: int) -> str:
    try:
        _parsed(chunk)
    except etree.XMLSyntaxError as error:
        title = html.escape(html.unescape(found[1] or found[2])) if (found := _NAME.search(chunk)) else ""
        breaks = "\n" * (chunk.count("\n") - title.count("\n"))
        return f'<{tag} damagedAt="{start_line + error.lineno}" title="{title}"/>{breaks}'
    return chunk
