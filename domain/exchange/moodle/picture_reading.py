"""Moodle's two kinds of dragging onto a picture."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from domain.exchange import answers, reasons, trees
from domain.exchange.collecting import Draft, Fields
from domain.exchange.moodle import texts
from domain.exchange.pictures import Frame


def half_a_box(labels: Iterable[str]) -> tuple[int, int]:
    """Moodle places a box by its corner and sizes it to the largest label. This estimates that size, in pixels."""
    wrapped = [each.split("\n") for each in labels] or [[""]]
    return min(60, 6 + 3 * max(len(line) for lines in wrapped for line in lines)), 4 + 8 * min(
        3, max(map(len, wrapped))
    )


def labels(draft: Draft, element: Any) -> Fields:
    picture, frame = _backdrop(draft, element)
    drags = _drags(draft, element)
    across, down = half_a_box(drags.values())
    places = [
        frame.point(answers.number(each.findtext("xleft")) + across, answers.number(each.findtext("ytop")) + down)
        for each in element.iterfind("drop")
    ]
    return _drag_label(draft, element, drags, places) | {"picture": picture}


def markers(draft: Draft, element: Any) -> Fields:
    """One marker is a click on the picture. With more, their zones become places that are in sight."""
    picture, frame = _backdrop(draft, element)
    drags, shapes = _drags(draft, element), [_shape(each) for each in element.iterfind("drop")]
    if len(set(drags.values())) > 1:
        draft.lose(reasons.changed_kind())
        return _drag_label(draft, element, drags, [frame.centre(*each) for each in shapes]) | {"picture": picture}
    if len(shapes) > 1:
        draft.lose(reasons.changed_marking())
    if any(shape == "poly" for shape, _ in shapes):
        draft.lose(reasons.changed_shape())
    return {"kind": "HOTSPOT", "picture": picture, "spots": [frame.area(*each) | {"credit": 1} for each in shapes]}


def _backdrop(draft: Draft, element: Any) -> tuple[Fields, Frame]:
    return draft.backdrop(quote(next((each.get("name", "") for each in element.iterfind("file")), "")))


def _drags(draft: Draft, element: Any) -> dict[str, str]:
    drags = {}
    for place, each in enumerate(element.iterfind("drag"), 1):
        drags[trees.words(each, "no") or str(place)] = text = draft.entry(texts.parsed(each))
        if each.find("file") is not None:
            if not text:
                raise reasons.wordless_answer()
            draft.lose(reasons.lost_media())
    return drags


def _drag_label(draft: Draft, element: Any, drags: dict[str, str], places: list[dict[str, float]]) -> Fields:
    targets, ids = answers.targets(drags.values())
    slots = [
        {
            "text": draft.words(texts.parsed(drop)),
            "target_id": ids.get(drags.get(trees.words(drop, "choice"), ""), "none"),
        }
        | place
        for drop, place in zip(element.iterfind("drop"), places, strict=True)
    ]
    return {"kind": "DRAG_LABEL", "slots": slots, "targets": targets}


def _shape(drop: Any) -> tuple[str, list[float]]:
    shape = trees.words(drop, "shape")
    numbers = [answers.number(each) for each in re.split("[,;]", trees.words(drop, "coords"))]
    if shape == "rectangle" and len(numbers) == 4:
        left, top, width, height = numbers
        return "rect", [left, top, left + width, top + height]
    return "poly" if shape == "polygon" else shape, numbers
