"""The registry of block kinds. A feature adds one with `register`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from pydantic import TypeAdapter

import scene_dsl
from domain.blocks import scenes
from domain.blocks.rich_text import plain_text
from domain.blocks.text_schema import ID, TEXT_SCHEMA
from domain.core.documents import Shape, parsed
from domain.core.errors import Invalid
from domain.core.keys import Keys
from domain.core.text import storable
from domain.embeds import document as embeds
from domain.items import quiz
from domain.widgets import checks, playing
from domain.widgets.dsl import WIDGET

MAX_CHARACTERS = 300_000  # of a document's JSON
MAX_DEPTH = 40

Document = dict[str, Any]
S = TypeVar("S", bound=Shape)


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
    parse: Callable[[Document], Document] | None = None  # in place of the schema; it also fills in the defaults
    view: Callable[[Document, str], Document] | None = None  # what students get, given a secret seed
    keeps_secrets: Callable[[Document], bool] = lambda _document: False  # its text and sources would give them away

    @cached_property
    def validator(self) -> Draft202012Validator:
        return Draft202012Validator(self.schema)


REGISTRY: dict[BlockKind, BlockType] = {}


def register(
    kind: BlockKind,
    schema: dict[str, Any],
    text_of: Callable[[Document], str],
    check: Callable[[Document], None] | None = None,
    **more: Any,
) -> None:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    REGISTRY[kind] = BlockType(dialect | schema, text_of, check, **more)


def register_shape(
    kind: BlockKind,
    adapter: TypeAdapter[S],
    *,
    text_of: Callable[[S], str],
    check: Callable[[S], None],
    view: Callable[[S, str], Document],
    keeps_secrets: Callable[[S], bool],
) -> None:
    """A kind whose documents a pydantic model defines."""

    def parse(document: Document) -> Document:
        check(shape := parsed(adapter, document, field="document"))
        return shape.as_json()

    read = adapter.validate_python
    register(
        kind,
        adapter.json_schema(),
        lambda document: text_of(read(document)),
        parse=parse,
        view=lambda document, seed: view(read(document), seed),
        keeps_secrets=lambda document: keeps_secrets(read(document)),
    )


def checked(kind: BlockKind, document: Any) -> Document:
    """The document as it will be stored."""
    cleaned: Document = _cleaned(document, MAX_DEPTH)
    try:
        size = len(json.dumps(cleaned, ensure_ascii=False, allow_nan=False))
    except ValueError:
        raise _malformed("$", "a number is not finite") from None
    if size > MAX_CHARACTERS:
        raise Invalid("This block is too long. Split it into several.", field="document")
    if parse := REGISTRY[kind].parse:
        return parse(cleaned)
    if fault := best_match(REGISTRY[kind].validator.iter_errors(cleaned)):
        raise _malformed(fault.json_path, fault.message[:200])
    if check := REGISTRY[kind].check:
        check(cleaned)
    return cleaned


def text_of(kind: BlockKind, document: Document) -> str:
    return REGISTRY[kind].text_of(document)


def view_of(kind: BlockKind, document: Document, keys: Keys) -> Document:
    """What anyone but an author gets."""
    view = REGISTRY[kind].view
    return view(document, seed_for(keys, document)) if view else document


def seed_for(keys: Keys, document: Document) -> str:
    return f"{keys.password('sheets')} {document['title']}"


def keeps_secrets(kind: BlockKind, document: Document) -> bool:
    return REGISTRY[kind].keeps_secrets(document)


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
register_shape(
    BlockKind.QUIZ,
    quiz.QUIZ,
    text_of=quiz.text_of,
    check=quiz.check,
    view=lambda each, _seed: each.rules() | {"questionCount": each.question_count},
    keeps_secrets=lambda _each: True,
)
register_shape(
    BlockKind.WIDGET,
    WIDGET,
    text_of=playing.text_of,
    check=checks.check,
    view=playing.view,
    keeps_secrets=playing.keeps_secrets,
)
register_shape(
    BlockKind.EMBED,
    embeds.EMBED,
    text_of=lambda each: f"{each.title}\n{each.url}".strip(),
    check=embeds.check,
    view=lambda each, _seed: embeds.view(each),
    keeps_secrets=lambda _each: False,
)
register(
    BlockKind.SCENE,
    scene_dsl.SCHEMA,
    scenes.text_of,
    parse=scenes.parse,
    view=lambda document, _seed: scenes.cover(document),
    keeps_secrets=lambda _document: True,
)
