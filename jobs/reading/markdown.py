import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from domain.ingestion.decoding import tidy
from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.punctuation import lowered, raised
from jobs.reading.tables import named_rows

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_HIDDEN_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Only real elements: in "List<String>" the brackets are the author's text.
_TAG = re.compile(
    r"</?(?:(a|b|i|u|s|em|strong|code|kbd|span|sub|sup|mark|small|font|abbr)"
    r"|br|hr|p|div|img|h[1-6]|ul|ol|li|pre|table|thead|tbody|tr|td|th|details|summary|center|blockquote|figure|figcaption)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
# Control characters, which no decoded text has, stand in for these tags until their content is known.
_SCRIPT_MARKS = {"<sup>": "\x01", "<sub>": "\x02", "</sup>": "\x03", "</sub>": "\x03"}
_SCRIPT = re.compile("([\x01\x02])([^\x01-\x03]*)\x03")


def read_markdown(text: str) -> Iterator[ReadBlock]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tree = SyntaxTreeNode(parser.parse(_FRONT_MATTER.sub("", text)))
    return _blocks(tree)


def _blocks(parent: SyntaxTreeNode) -> Iterator[ReadBlock]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield ReadBlock(kind=BlockKind.HEADING, text=tidy(_words(node)), level=int(node.tag[1]))
            case "paragraph" if parent.type == "list_item" and node.previous_sibling is None:
                text = tidy(f"{_marker(parent)} {_words(node)}")
                yield ReadBlock(kind=BlockKind.LIST_ITEM, text=text, depth=(parent.level + 1) // 2)
            case "paragraph":
                yield ReadBlock(kind=BlockKind.PARAGRAPH, text=tidy(_words(node)))
            case "fence" | "code_block":
                lines = (line.rstrip() for line in node.content.split("\n"))
                yield ReadBlock(kind=BlockKind.CODE, text="\n".join(lines).strip("\n"))
            case "html_block":
                yield ReadBlock(kind=BlockKind.PARAGRAPH, text=tidy(html.unescape(_without_tags(node.content))))
            case "table":
                yield from _rows(node)
            case _:
                yield from _blocks(node)


def _marker(item: SyntaxTreeNode) -> str:
    """Ordered items are numbered as a renderer would, whatever digits were typed."""
    if item.parent is None or item.parent.type != "ordered_list":
        return "•"
    item.meta["number"] = (
        item.previous_sibling.meta.get("number", 0) + 1 if item.previous_sibling else int(item.info or 1)
    )
    return f"{item.meta['number']}."


def _rows(table: SyntaxTreeNode) -> Iterator[ReadBlock]:
    names, *rows = ([tidy(_words(cell)) for cell in row.children] for part in table.children for row in part.children)
    return named_rows(names, rows)


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "html_inline":
        return _SCRIPT_MARKS.get(node.content.lower()) or _without_tags(node.content)
    if node.type in ("text", "code_inline"):
        return node.content
    words = "".join(map(_words, node.children))
    return _SCRIPT.sub(lambda found: (raised if found[1] == "\x01" else lowered)(found[2]), words)


def _without_tags(markup: str) -> str:
    return _TAG.sub(lambda tag: "" if tag[1] else " ", _HIDDEN_HTML.sub("", markup))
