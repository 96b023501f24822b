"""A paragraph's words as a line of Markdown, which language models can edit without losing its styling."""

import re
from collections.abc import Collection, Iterator, Sequence

from markdown_it import MarkdownIt

from domain.blocks import rich_text
from domain.blocks.rich_text import Node, node

_FENCES = {"code": "`", "bold": "**", "italic": "*"}
_MARKS = {"strong": "bold", "em": "italic"}
_PARSER = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "escape"])


def as_markdown(line: Sequence[Node]) -> str:
    parts = []
    for each in line:
        words = rich_text.plain_text(each)
        marks = {mark["type"]: mark for mark in each.get("marks", ())} if each["type"] == "text" else {}
        core = words.strip()
        for name in (name for name in _FENCES if name in marks):
            core = f"{_FENCES[name]}{core}{_FENCES[name]}"
        core = f"[{core}]({marks['link']['attrs']['href']})" if "link" in marks else core
        parts.append(words.replace(words.strip(), core) if words.strip() else words)
    return "".join(parts)


def from_markdown(markdown: str, original: Sequence[Node]) -> list[Node]:
    """Only the links and formulas of the original can come back, so a model adds none of its own."""
    formulas = {rich_text.plain_text(each): each for each in original if each["type"] == "inlineMath"}
    links = {m["attrs"]["href"] for each in original for m in each.get("marks", ()) if m["type"] == "link"}
    parts = re.split(f"({'|'.join(map(re.escape, formulas))})", markdown) if formulas else [markdown]
    return [each for part in parts for each in ([formulas[part]] if part in formulas else _styled(part, links))]


def _styled(markdown: str, links: Collection[str]) -> Iterator[Node]:
    marks: list[Node | None] = []
    for token in _PARSER.parseInline(markdown)[0].children or ():
        if token.nesting > 0:
            link = node("link", href=token.attrs["href"]) if token.attrs.get("href") in links else None
            marks.append(node(_MARKS[token.tag]) if token.tag in _MARKS else link)
        elif token.nesting < 0:
            marks.pop()
        elif token.content:
            own = [node("code")] if token.type == "code_inline" else {m["type"]: m for m in marks if m}.values()
            yield rich_text.text(token.content, *own)
