"""Between the HTML that question files hold and our plain text with LaTeX."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree
from lxml import html as pages
from markdown_it import MarkdownIt

from domain.core.errors import Invalid, TooLarge
from domain.core.text import storable

MAX_TAGS = 20_000
MAX_MARKDOWN = 2_000_000  # characters in a file, since a hostile one can cost 14 µs

Special = Callable[[Any], str | None]  # the words that stand for an element, or None to read it as usual

_BLOCKS = {"p", "div", "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "blockquote", "pre", "hr"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "figure", "figcaption", "center", "prompt"}
_UNSEEN = {"script", "style", "head", "template"}
_RAISED = {"sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"), "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")}
_EDGE, _HARD_SPACE = "\x00", "\xa0"  # the edge of a block, and a space that doesn't collapse
_SURELY_HTML = re.compile(
    r"</(?:[biupa]|em|strong|span|div|su[bp]|li|td|pre|code|font|math|h\d)>|<(?:br\b|img\s)", re.I
)
_BARE_LESS_THAN = re.compile(r'<(?=[a-zA-Z][^<>"]*+(?:<|\Z))')
_ENTITY = re.compile(r"&#?\w{1,10};")
_FORMULA = re.compile(
    r"\\\((?:(?!\\\().)+?\\\)|\$\$(?P<dollars>[^$]+)\$\$|(?<!\\)\\\[(?P<brackets>(?:(?!(?<!\\)\\\[).)+?)\\\]", re.DOTALL
)
_MARKDOWN = MarkdownIt("commonmark").enable("table")


def parsed(text: str, format: str = "auto") -> Any:
    """Formats have Moodle's names. Any but these three is text that may have HTML in it."""
    if format == "markdown":
        if _table_cells(text) > 2 * len(text):
            raise too_intricate()
        text = _MARKDOWN.render(_FORMULA.sub(lambda found: re.sub(r"[\\*_`<&[]", r"\\\g<0>", found[0]), text))
    elif format != "html":
        is_plain = format in ("plain", "plain_text")
        if is_plain or not _SURELY_HTML.search(text):
            (element := etree.Element("pre")).text = storable(text if is_plain else unescaped(text))
            return element
        text = re.sub(r"(?<!>)\n(?!\s{0,40}<)", "<br>", text)
    parser = pages.HTMLParser(huge_tree=True)  # for pictures that are written into their address
    if text.count("<") <= MAX_TAGS:
        page = pages.document_fromstring(f"<body>{_BARE_LESS_THAN.sub('&lt;', text)}", parser)
        if not any(fault.level == etree.ErrorLevels.FATAL for fault in parser.error_log):
            return page
    raise too_intricate()


def check_markdown_size(texts: Iterable[str]) -> None:
    if sum(map(len, texts)) > MAX_MARKDOWN:
        raise TooLarge("This file has more than {limit} characters of Markdown. Split it.", limit=MAX_MARKDOWN)


def too_intricate() -> Invalid:
    return Invalid("Its markup is too long or too deeply nested to be read.")


def unescaped(text: str) -> str:
    """Only whole entities: `html.unescape` alone would read the “&para” in “x&param”."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).replace(_HARD_SPACE, " ")


def flattened(element: Any, special: Special) -> str:
    joined = "".join(_inside(element, special, element.tag == "pre"))
    text = re.sub(f"\n?(?:{_EDGE} ?)+", "\n", re.sub(" {2,}", " ", joined))
    lines = (line.strip(" ").replace(_HARD_SPACE, " ").rstrip() for line in text.split("\n"))
    return _FORMULA.sub(_inline, storable("\n".join(lines))).strip()


def as_html(text: str) -> str:
    return "<br>".join(html.escape(line, quote=False) for line in lines_of(text)).replace(_HARD_SPACE, "&nbsp;")


def lines_of(text: str) -> list[str]:
    """With hard spaces where HTML would collapse them, so that code keeps its indentation."""
    return re.sub("(?<=[ \n]) ", _HARD_SPACE, text.expandtabs(4)).split("\n")


def _table_cells(markdown: str) -> int:
    """At most. Short rows are filled out to the header's width, so a small text can ask for a vast table."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", markdown):
        if not line.strip():
            width = 0
        elif not line.strip("|:-> \t"):
            width = max(width, line.count("|"))
        cells += width
    return cells


def _inline(found: re.Match[str]) -> str:
    return rf"\({latex.strip()}\)" if (latex := found["dollars"] or found["brackets"]) else found[0]


def _inside(element: Any, special: Special, is_verbatim: bool) -> Iterator[str]:
    yield _spaced(element.text, is_verbatim)
    items = 0
    for child in element:
        if isinstance(child.tag, str) and child.tag not in _UNSEEN:
            items += child.tag == "li"
            words = special(child)
            yield _element(child, special, is_verbatim or child.tag == "pre", items) if words is None else words
        yield _spaced(child.tail, is_verbatim)


def _spaced(text: str | None, is_verbatim: bool) -> str:
    return (text or "").replace(" ", _HARD_SPACE) if is_verbatim else re.sub(r"[ \t\r\n]+", " ", text or "")


def _element(element: Any, special: Special, is_verbatim: bool, place: int) -> str:
    tag, inner = element.tag, "".join(_inside(element, special, is_verbatim))
    bare = inner.strip(f" \n{_EDGE}{_HARD_SPACE}")
    if tag == "br":
        return "\n"
    if tag in _RAISED:
        return _raised(tag, bare)
    if tag == "u" and bare:  # questions ask about “the underlined word”
        return inner.replace(bare, f"_{bare}_", 1)
    if tag == "a" and (address := element.get("href", "")).startswith(("http:", "https:")) and address != bare:
        return f"{inner} ({address})"
    if tag in ("td", "th"):
        return bare.replace(_EDGE, " ") + " | " * (element.getnext() is not None)
    if tag == "li":
        inner = f"{_bullet(element.getparent(), place)} {bare}"
    return f"{_EDGE}{inner}{_EDGE}" if tag in _BLOCKS else inner


def _bullet(holder: Any, place: int) -> str:
    if holder.tag != "ol":
        return "•"
    first = holder.get("type")
    return f"{chr(ord(first) + place - 1)}." if first in ("a", "A") and place <= 26 else f"{place}."


def _raised(tag: str, text: str) -> str:
    sign, glyphs = _RAISED[tag]
    if not text.strip("0123456789+-−"):
        return text.translate(str.maketrans("0123456789+-−", glyphs))
    if text in ("st", "nd", "rd", "th", "®", "™"):
        return text
    return sign + (text if len(text) == 1 else f"({text})")
