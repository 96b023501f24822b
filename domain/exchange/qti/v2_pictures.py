"""The QTI 2 interactions that are answered on a picture."""

import posixpath
from dataclasses import replace
from typing import Any

from domain.exchange import answers, reasons
from domain.exchange.collecting import Draft, Fields
from domain.exchange.pictures import Frame
from domain.exchange.qti import v2_rules
from domain.exchange.qti.keys import Key

INTERACTIONS = ("hotspotInteraction", "selectPointInteraction", "graphicGapMatchInteraction")


def question(key: Key, interaction: Any, declaration: Any, *, is_single: bool) -> Fields:
    name, draft = declaration.get("identifier"), key.draft
    picture, frame = _backdrop(draft, interaction)
    if interaction.tag == "graphicGapMatchInteraction":
        return _labelled(key, interaction, name, frame) | {"picture": picture}
    if not is_single and len(key.right(name)) > 1:
        raise reasons.unknown_kind(f"{interaction.tag} (multiple)")
    areas = {each.get("identifier", ""): each for each in interaction.iter("hotspotChoice")}
    areas = areas or {v2_rules.area_name(each): each for each in declaration.iter("areaMapEntry")}
    if any(each.get("shape") == "poly" for each in areas.values()):
        draft.lose(reasons.changed_shape())
    marks = key.menu(name, {value: each.get("hotspotLabel", "") for value, each in areas.items()}, is_alone=True)
    spots = [
        frame.area(*_shape(area, frame))
        | {"text": mark.text, "credit": mark.credit, "feedback": answers.said(draft, mark.feedback)}
        for area, mark in zip(areas.values(), marks, strict=True)
    ]
    are_named = len({each.text for each in marks} - {""}) == len(marks) > 1
    return {"kind": "HOTSPOT", "picture": picture, "spots": spots, "shows_spots": are_named}


def pairs_of(key: Key, name: str) -> list[tuple[str, str]]:
    return [(left, right) for left, _, right in (each.partition(" ") for each in key.right(name))]


def _backdrop(draft: Draft, interaction: Any) -> tuple[Fields, Frame]:
    """Coordinates count in the size at which the picture is shown."""
    shown = next((each for each in interaction if each.tag in ("object", "img")), None)
    if shown is None:
        raise reasons.missing_picture()
    picture, frame = draft.backdrop(shown.get("data") or shown.get("src", ""), shown.get("alt") or draft.words(shown))
    width, height = (answers.number(v) if answers.is_number(v := shown.get(n, "")) else 0 for n in ("width", "height"))
    width, height = width or height * frame.width / frame.height, height or width * frame.height / frame.width
    return picture, replace(frame, width=width, height=height) if width > 0 and height > 0 else frame


def _shape(area: Any, frame: Frame) -> tuple[str, list[float]]:
    if area.get("shape") == "default":
        return "rect", [0, 0, frame.width, frame.height]
    return area.get("shape", ""), [answers.number(each) for each in area.get("coords", "").split(",")]


def _labelled(key: Key, interaction: Any, name: str, frame: Frame) -> Fields:
    labels = {each.get("identifier"): _label(key.draft, each) for each in interaction.iter("gapImg", "gapText")}
    targets, ids = answers.targets(labels.values())
    pairs = [pair if pair[0] in labels else pair[::-1] for pair in pairs_of(key, name)]
    right = {place: labels.get(label, "") for label, place in pairs}
    places = {each.get("identifier"): each for each in interaction.iter("associableHotspot")}
    if len(right) < len(set(pairs)):
        key.draft.lose(reasons.changed_marking())
    if places.keys() - right.keys():
        key.draft.lose(reasons.lost_entries())
    slots = [
        {"text": area.get("hotspotLabel", ""), "target_id": ids.get(right[place], "none")}
        | frame.centre(*_shape(area, frame))
        for place, area in places.items()
        if place in right
    ]
    return {"kind": "DRAG_LABEL", "slots": slots, "targets": targets}


def _label(draft: Draft, choice: Any) -> str:
    """A label that is a picture goes by its description, or else by the name of its file."""
    shown = next(choice.iter("object", "img"), None)
    if shown is None:
        return draft.entry(choice)
    if choice.get("class") != "words":
        draft.lose(reasons.lost_media())
    stem = posixpath.splitext(posixpath.basename(shown.get("data") or shown.get("src", "")))[0]
    return draft.words(shown) or str(choice.get("objectLabel") or shown.get("alt") or stem)
