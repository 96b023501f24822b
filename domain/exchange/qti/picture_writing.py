"""Questions on a picture as QTI 2.1 interactions."""

import hashlib
import html
from typing import Any

from domain.exchange import reasons
from domain.exchange.outgoing import Enclosure
from domain.exchange.pictures import Frame
from domain.exchange.qti.item_parts import Item, Q, compared
from domain.items import kinds

MAX_LABEL = 256  # QTI's limit
PLACE_RADIUS = 14  # pixels


def hotspot(item: Item, name: str, asked: kinds.Hotspot) -> Any:
    """The best area goes first, since a point counts for the first one that holds it."""
    picture = item.out.backdrop(asked.picture)
    spots = {f"c{n}": each for n, each in enumerate(sorted(asked.spots, key=lambda each: -each.credit), 1)}
    shapes = {key: _shape(picture.frame, each) for key, each in spots.items()}
    if asked.shows_spots:
        item.declare(
            name, "single", "identifier", ["c1"], item.mapping(name, ((k, s.credit) for k, s in spots.items()))
        )
        item.first_of(
            [(compared("match", name, key, "identifier"), None, each.feedback) for key, each in spots.items()]
        )
        in_place = sorted(spots, key=lambda key: (spots[key].y, spots[key].x))
        choices = (Q.hotspotChoice(identifier=key, **_named(item, spots[key]), **shapes[key]) for key in in_place)
        return Q.hotspotInteraction(_object(picture), *choices, responseIdentifier=name, maxChoices="1")
    if any(each.text for each in asked.spots):
        item.out.lose(reasons.lost_descriptions())
    left, top, width, height = picture.frame.pixels(spots["c1"])
    entries = (Q.areaMapEntry(mappedValue=item.points(each.credit), **shapes[key]) for key, each in spots.items())
    mapping = Q.areaMapping(*entries, lowerBound="0", defaultValue="0")
    item.declare(name, "single", "point", [f"{left + width // 2} {top + height // 2}"], mapping)
    item.add_mapped(name, "mapResponsePoint")
    item.first_of([(Q.inside(Q.variable(identifier=name), **shapes[k]), None, s.feedback) for k, s in spots.items()])
    return Q.selectPointInteraction(_object(picture), responseIdentifier=name, maxChoices="1")


def labels(item: Item, name: str, asked: kinds.DragLabel) -> Any:
    picture = item.out.backdrop(asked.picture)
    names = {each.id: f"c{n}" for n, each in enumerate([*asked.slots, *asked.targets], 1)}
    pairs = [f"{names[each.target_id]} {names[each.id]}" for each in asked.slots]
    item.declare(
        name, "multiple", "directedPair", pairs, item.mapping(name, ((each, 1 / len(pairs)) for each in pairs))
    )
    drags = (
        Q.gapImg(_drawn(item, each.text), {"class": "words"}, identifier=names[each.id], matchMax="0")
        for each in asked.targets
    )
    places = (
        Q.associableHotspot(
            identifier=names[each.id],
            matchMax="1",
            shape="circle",
            coords=f"{round(each.x * picture.frame.width)},{round(each.y * picture.frame.height)},{PLACE_RADIUS}",
            **_named(item, each),
        )
        for each in asked.slots
    )
    return Q.graphicGapMatchInteraction(_object(picture), *drags, *places, responseIdentifier=name)


def _named(item: Item, part: kinds.Part) -> dict[str, str]:
    if len(part.text) > MAX_LABEL:
        item.out.lose(reasons.lost_descriptions())
    return {"hotspotLabel": part.text[:MAX_LABEL]} if part.text else {}


def _shape(frame: Frame, spot: kinds.Spot) -> dict[str, str]:
    left, top, width, height = frame.pixels(spot)
    if not spot.is_round:
        return {"shape": "rect", "coords": f"{left},{top},{left + width},{top + height}"}
    radii = [max(1, each // 2) for each in dict.fromkeys((width, height))]
    coords = ",".join(map(str, [left + width // 2, top + height // 2, *radii]))
    return {"shape": "circle" if width == height else "ellipse", "coords": coords}


def _object(picture: Enclosure) -> Any:
    size = {"width": str(round(picture.frame.width)), "height": str(round(picture.frame.height))}
    return Q.object(picture.alt, data=f"pictures/{picture.name}", type=picture.frame.media_type, **size)


def _drawn(item: Item, text: str) -> Any:
    """In QTI 2.1 only a picture can be dragged onto a picture, so a label's words are drawn."""
    line = " ".join(text.split())
    width = 16 + 9 * len(line)
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="28">'
        f'<rect width="{width}" height="28" fill="white" stroke="gray"/>'
        f'<text x="8" y="19" font-family="sans-serif" font-size="14">{html.escape(line)}</text></svg>'
    ).encode()
    item.out.enclosed[name := f"label-{hashlib.sha256(drawing).hexdigest()[:16]}.svg"] = drawing
    return _object(Enclosure(name, drawing, Frame("svg", width, 28), text))
