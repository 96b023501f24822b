"""The registry of block kinds. A feature adds one with `register`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from domain.blocks.rich_text import plain_text
from domain.blocks.text_schema import ID, TEXT_SCHEMA
from domain.core.errors import Invalid
from domain.core.text import storable

MAX_CHARACTERS = 300_000  # of a document's JSON
MAX_DEPTH = 40

Document = dict[str, Any]


class BlockKind(StrEnum):
    TEXT = "TEXT"
    VIDEO = "VIDEO"
    FILE = "FILE"
    QUIZ = "QUIZ"
    WIDGET = "WIDGET"
    SCENE = "SCENE"
    EMBED = "EMBED"


@dataclass(frozen=True)
class BlockType:
    """A document cites with a `citationId` and shows a file with an `attachmentId`, at any depth."""

    schema: dict[str, Any]
    text_of: Callable[[Document], str]
    check: Callable[[Document], None] | None = None  # raises for what a schema cannot express

    @cached_property
    def validator(self) -> Draft202012Validator:
        return Draft202012Validator(self.schema)


REGISTRY: dict[BlockKind, BlockType] = {}


def register(
    kind: BlockKind,
    schema: dict[str, Any],
    text_of: Callable[[Document], str],
    check: Callable[[Document], None] | None = None,
) -> None:
    REGISTRY[kind] = BlockType({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, text_of, check)


def checked(kind: BlockKind, document: Any) -> Document:
    """The document as it will be stored."""
    if kind not in REGISTRY:
        raise Invalid("Blocks of this kind can't be made yet.", field="kind")
    cleaned: Document = _cleaned(document, MAX_DEPTH)
    try:
        size = len(json.dumps(cleaned, ensure_ascii=False, allow_nan=False))
    except ValueError:
        raise _malformed("$", "a number is not finite") from None
    if size > MAX_CHARACTERS:
        raise Invalid("This block is too long. Split it into several.", field="document")
    if fault := best_match(REGISTRY[kind].validator.iter_errors(cleaned)):
        raise _malformed(fault.json_path, fault.message[:200])
    if check := REGISTRY[kind].check:
        check(cleaned)
    return cleaned


def text_of(kind: BlockKind, document: Document) -> str:
    return REGISTRY[kind].text_of(document)


def _cleaned(value: Any, room: int) -> Any:
    if not room:
        raise Invalid("This block is nested too deeply.", field="document")
    if isinstance(value, dict):
        return {storable(name): _cleaned(each, room - 1) for name, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, room - 1) for each in value]
    return (storable(value) or " " * bool(value)) if isinstance(value, str) else value


def _malformed(path: str, reason: str) -> Invalid:
    return Invalid("This block doesn't fit its schema at {path}: {reason}", field="document", path=path, reason=reason)


def _showing_a_file(**more: Any) -> dict[str, Any]:
    properties = {"attachmentId": ID, "title": {"type": "string", "maxLength": 300}, **more}
    return {"type": "object", "properties": properties, "required": ["attachmentId", "title"], **_CLOSED}


def _check_clip(document: Document) -> None:
    if (end := document.get("endSeconds")) and end < (document.get("startSeconds") or 0):
        raise Invalid("A clip has to stop after it starts.", field="document")


_CLOSED = {"additionalProperties": False}
_SECONDS = {"type": ["number", "null"], "minimum": 0, "maximum": 10**6}

register(BlockKind.TEXT, TEXT_SCHEMA, plain_text)
register(BlockKind.FILE, _showing_a_file(), lambda document: document["title"])
register(
    BlockKind.VIDEO,
    _showing_a_file(startSeconds=_SECONDS, endSeconds=_SECONDS, citationId=ID),
    lambda document: document["title"],
    _check_clip,
)
