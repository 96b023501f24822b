"""Rich text, as the JSON that ProseMirror editors read and write."""

from typing import Any

ID = {"type": "string", "pattern": "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", "maxLength": 36}
LINK_PATTERN = r"^(?:[Hh][Tt][Tt][Pp][Ss]?://|mailto:)\S+$"

_LABEL = {"type": ["string", "null"], "maxLength": 1000}
_SPAN = {"type": "integer", "minimum": 1, "maximum": 100}
_LATEX = {"latex": {"type": "string", "maxLength": 5000}}


def _attributes(*required: str, **properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _node(*required: str, **properties: Any) -> dict[str, Any]:
    return _attributes("type", *required, type={"type": "string"}, **properties)


def _one_of(*names: str) -> dict[str, Any]:
    """Chosen by its `type`, so that a fault is reported in the node that has it."""
    choices = [{"if": {"properties": {"type": {"const": name}}}, "then": {"$ref": f"#/$defs/{name}"}} for name in names]
    return {"type": "object", "required": ["type"], "properties": {"type": {"enum": list(names)}}, "allOf": choices}


def _list_of(*names: str, least: int = 1) -> dict[str, Any]:
    return {"type": "array", "items": _one_of(*names), "minItems": least}


_INLINE = _list_of("text", "citation", "inlineMath", "hardBreak", least=0)
_FLOW = {"$ref": "#/$defs/flow"}
_MARKS = _list_of("bold", "italic", "underline", "strike", "code", "link", least=0)
_WIDTHS = {"type": ["array", "null"], "items": {"type": ["number", "null"]}}
_CELL = _node("content", content=_FLOW, attrs=_attributes(colspan=_SPAN, rowspan=_SPAN, colwidth=_WIDTHS, align=_LABEL))
_LINK = {"href": {"type": "string", "pattern": LINK_PATTERN, "maxLength": 2000}, "class": _LABEL, "title": _LABEL}

TEXT_SCHEMA: dict[str, Any] = _attributes("type", "content", type={"const": "doc"}, content=_FLOW) | {
    "$defs": {
        "flow": _list_of(
            *("paragraph", "heading", "bulletList", "orderedList", "blockquote"),
            *("table", "image", "codeBlock", "blockMath", "horizontalRule"),
        ),
        "paragraph": _node(content=_INLINE),
        "heading": _node("attrs", content=_INLINE, attrs=_attributes("level", level={"enum": [2, 3, 4]})),
        "bulletList": _node("content", content=_list_of("listItem")),
        "orderedList": _node(
            "content", content=_list_of("listItem"), attrs=_attributes(start={"type": "integer"}, type=_LABEL)
        ),
        "listItem": _node("content", content=_FLOW),
        "blockquote": _node("content", content=_FLOW),
        "table": _node("content", content=_list_of("tableRow")),
        "tableRow": _node(content=_list_of("tableCell", "tableHeader", least=0)),
        "tableCell": _CELL,
        "tableHeader": _CELL,
        "image": _node("attrs", attrs=_attributes("attachmentId", attachmentId=ID, alt=_LABEL)),
        "codeBlock": _node(content=_list_of("text", least=0), attrs=_attributes(language=_LABEL)),
        "blockMath": _node("attrs", attrs=_attributes("latex", **_LATEX)),
        "horizontalRule": _node(),
        "text": _node("text", text={"type": "string", "minLength": 1}, marks=_MARKS),
        "citation": _node("attrs", attrs=_attributes("citationId", citationId=ID), marks=_MARKS),
        "inlineMath": _node("attrs", attrs=_attributes("latex", **_LATEX), marks=_MARKS),
        "hardBreak": _node(marks=_MARKS),
        **{mark: _node() for mark in ("bold", "italic", "underline", "strike", "code")},
        "link": _node("attrs", attrs=_attributes("href", target=_LABEL, rel=_LABEL, **_LINK)),
    }
}
