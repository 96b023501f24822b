"""A model's plan and its repairs. An item whose quote is not in the material is dropped."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from domain.ai import gateway
from domain.citations.citing import Quote
from domain.generation import drafting
from domain.generation.author import Author
from domain.generation.drafting import Fault, Json, Operation
from domain.generation.questions import passages
from domain.generation.questions.passages import Passage
from domain.generation.questions.studies import Study
from domain.generation.widgets.plans import Item, Plan, Variable, WidgetType

ROOM = 8000  # characters of the material that a model is given
MAX_ITEMS, MAX_MISTAKES = 16, 3

_PROMPTS = Path(__file__).parent / "prompts"
_TEXT, _NUMBER = {"type": "string"}, {"type": "number"}
_ITEM = gateway.object_with(quote=_TEXT, label=_TEXT, text=_TEXT, mistakes={"type": "array", "items": _TEXT})
_VARIABLE = gateway.object_with(name=_TEXT, label=_TEXT, unit=_TEXT, least=_NUMBER, most=_NUMBER)
PLAN = gateway.Task(
    _PROMPTS / "plan.v1.md",
    gateway.object_with(
        type={"type": "string", "enum": list(WidgetType)},
        title=_TEXT,
        items={"type": "array", "items": _ITEM},
        variables={"type": "array", "items": _VARIABLE},
    ),
    max_tokens=2500,
)
PATCH = gateway.Task(_PROMPTS / "patch.v1.md", drafting.PATCH_SCHEMA, max_tokens=1500)


async def plan(author: Author, shown: Sequence[Passage], types: Sequence[WidgetType], wish: str) -> Plan | None:
    study = shown[0].study
    asked = {"language": study.language, "types": types, "wish": wish, "sections": passages.shown(shown)}
    reply = await author.ask(PLAN, asked)
    if reply is None or reply["type"] not in types:
        return None
    kind = WidgetType(reply["type"])
    items = [item for each in reply["items"][:MAX_ITEMS] if (item := _item(each, shown, kind))]
    if kind is WidgetType.TIMELINE:
        items = _in_order(items)
    variables = [Variable(**each) for each in reply["variables"][:MAX_ITEMS]]
    return Plan(kind, reply["title"].strip() or study.topic, study.wording, items, variables) if items else None


async def repair(
    author: Author, document: Json, faults: Sequence[Fault], quotes: Mapping[str, Quote]
) -> list[Operation]:
    texts = {key: quote.text for key, quote in quotes.items()}
    reply = await author.ask(PATCH, {"draft": document, "faults": drafting.described(faults), "quotes": texts})
    return drafting.operations_in(reply) if reply else []


def _item(written: Mapping[str, Any], shown: Sequence[Passage], kind: WidgetType) -> Item | None:
    place = passages.located(written["quote"], shown)
    if place is None and kind is not WidgetType.SLIDERS:
        return None
    quote = _whole_sentences(*place) if place else None
    return Item(written["label"].strip(), written["text"].strip(), quote, written["mistakes"][:MAX_MISTAKES])


def _whole_sentences(study: Study, quote: Quote) -> Quote:
    """A part of a sentence could leave out its "never"."""
    piece = next(each for each in study.pieces if each.start <= quote.start < each.end)
    touched = [each for each in study.sentences if each.start < quote.end and quote.start < each.end]
    start, end = (touched[0].start, touched[-1].end) if touched else (piece.start, piece.end)
    return Quote(quote.edition_id, start, piece.text[start - piece.start : end - piece.start])


def _in_order(items: Sequence[Item]) -> list[Item]:
    """By their years, or else as the material has them."""
    years = {each.label: found[0] for each in items if (found := re.search(r"\b\d{4}(?!\d| BC| до н)", each.label))}
    is_dated = all(each.label in years for each in items)
    return sorted(
        items, key=lambda each: (years[each.label] if is_dated else "", each.quote.start if each.quote else 0)
    )
