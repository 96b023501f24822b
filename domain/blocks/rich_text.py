"""Making and reading the nodes of text_schema.py."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

Node = dict[str, Any]


def node(kind: str, *content: Node, **attributes: Any) -> Node:
    return {"type": kind} | ({"attrs": attributes} if attributes else {}) | ({"content": [*content]} if content else {})


def text(words: str, *marks: Node) -> Node:
    return {"type": "text", "text": words} | ({"marks": [*marks]} if marks else {})


def citation(citation_id: UUID | str) -> Node:
    """It backs the words between the citation before it and itself."""
    return node("citation", citationId=str(citation_id))


def document(*content: Node) -> Node:
    return node("doc", *(content or [node("paragraph")]))


def passages(parent: Node) -> Iterator[Node]:
    """The paragraphs and headings, in order, wherever they stand."""
    for child in parent.get("content", ()):
        if child["type"] in ("paragraph", "heading"):
            yield child
        else:
            yield from passages(child)


def plain_text(parent: Node) -> str:
    children = [plain_text(child) for child in parent.get("content", ())]
    attributes = parent.get("attrs", {})
    match parent["type"]:
        case "text":
            return str(parent["text"])
        case "hardBreak":
            return "\n"
        case "inlineMath" | "blockMath":
            return f"${attributes['latex']}$"
        case "image":
            return attributes.get("alt") or ""
        case "paragraph" | "heading" | "codeBlock":
            return "".join(children)
        case "tableRow":
            return " | ".join(children)
        case "bulletList":
            return "\n".join(f"• {child}" for child in children)
        case "orderedList":
            return "\n".join(f"{number}. {child}" for number, child in enumerate(children, attributes.get("start", 1)))
        case _:
            return "\n".join(filter(None, children))
