"""What a thing is made of when no built-in prop is: a few primitives of about the right form, or a library's model."""

import zlib
from dataclasses import replace

from scene_dsl import catalogue, shapes
from scene_dsl.catalogue import Prop
from scene_dsl.composing.plans import Item
from scene_dsl.schema import Json
from scene_dsl.shapes import Triple

FITS_A_TABLE, FITS_A_ROOM = 0.6, 2.2  # metres

_COLOURS = ("#5f86b8", "#5c9c85", "#c9834a", "#b55d5d", "#8570b0", "#c2a63f")
_PALE, _DARK, _STEEL = "#f3f1ec", "#30353b", "#b9c0c7"


def _part(shape: str, size: Triple, at: Triple, colour: str | None = None, **more: object) -> Json:
    return {"shape": shape, "size": [*size], "at": [*at], **({"colour": colour} if colour else {}), **more}


FORMS: dict[str, list[Json]] = {
    "box": [
        _part("box", (0.26, 0.16, 0.2), (0, 0.08, 0), round=0.015),
        _part("box", (0.16, 0.07, 0.204), (0, 0.08, 0), _PALE),
    ],
    "bottle": [
        _part("cylinder", (0.1, 0.18, 0.1), (0, 0.09, 0), finish="gloss"),
        _part("cylinder", (0.104, 0.08, 0.104), (0, 0.09, 0), _PALE),
        _part("cylinder", (0.1, 0.04, 0.1), (0, 0.2, 0), finish="gloss", taper=0.4),
        _part("cylinder", (0.045, 0.03, 0.045), (0, 0.235, 0), _DARK),
    ],
    "vessel": [
        _part("cylinder", (0.22, 0.14, 0.22), (0, 0.07, 0), finish="gloss", taper=1.25),
        _part("cylinder", (0.195, 0.004, 0.195), (0, 0.141, 0), _DARK),
    ],
    "sack": [
        _part("box", (0.22, 0.26, 0.14), (0, 0.13, 0), round=0.04, taper=0.85),
        _part("box", (0.19, 0.03, 0.02), (0, 0.27, 0)),
        _part("box", (0.11, 0.09, 0.136), (0, 0.13, 0), _PALE),
    ],
    "tool": [
        _part("box", (0.13, 0.035, 0.04), (-0.085, 0.0175, 0), round=0.012),
        _part("box", (0.13, 0.014, 0.014), (0.04, 0.0175, 0), _STEEL, finish="metal"),
        _part("box", (0.05, 0.024, 0.06), (0.125, 0.0175, 0), _STEEL, finish="metal"),
    ],
    "sheet": [
        _part("box", (0.21, 0.006, 0.3), (0, 0.003, 0), _PALE),
        _part("box", (0.17, 0.002, 0.04), (0, 0.007, -0.11)),
        _part("box", (0.17, 0.002, 0.008), (0, 0.007, -0.05), _DARK, repeat=[6, 0, 0, 0.03]),
    ],
    "cloth": [
        _part("box", (0.3, 0.025, 0.22), (0, 0.0125, 0), round=0.012, repeat=[3, 0, 0.024, 0]),
        _part("box", (0.03, 0.072, 0.224), (0.08, 0.038, 0), _PALE),
    ],
    "coil": [_part("ring", (0.26, 0.022, 0.26), (0, 0.011, 0), repeat=[3, 0, 0.02, 0])],
    "part": [
        _part("cylinder", (0.16, 0.025, 0.16), (0, 0.0125, 0), _STEEL, finish="metal"),
        _part("cylinder", (0.09, 0.07, 0.09), (0, 0.06, 0), sides=6),
        _part("cylinder", (0.035, 0.04, 0.035), (0, 0.115, 0), _STEEL, finish="metal"),
    ],
    "lump": [
        _part("cylinder", (0.26, 0.015, 0.26), (0, 0.0075, 0), _PALE, taper=1.3),
        _part("dome", (0.17, 0.09, 0.15), (0, 0.06, 0), "#d2a566"),
    ],
    "device": [
        _part("box", (0.3, 0.2, 0.22), (0, 0.1, -0.003), round=0.015),
        _part("box", (0.14, 0.08, 0.006), (-0.05, 0.125, 0.11), "#bfe8d2", finish="glow"),
        _part("box", (0.028, 0.028, 0.006), (-0.1, 0.045, 0.11), _PALE, repeat=[3, 0.05, 0, 0]),
        _part("cylinder", (0.055, 0.006, 0.055), (0.09, 0.125, 0.11), _DARK, turn=[90, 0, 0]),
    ],
    "machine": [
        _part("box", (0.84, 0.1, 0.6), (0, 0.05, 0), _DARK),
        _part("box", (0.9, 0.85, 0.66), (0, 0.525, 0), round=0.03),
        _part("box", (0.9, 0.35, 0.25), (0, 1.125, -0.205), _STEEL, round=0.02),
        _part("box", (0.3, 0.16, 0.01), (-0.2, 1.14, -0.078), "#bfe8d2", finish="glow"),
        _part("box", (0.06, 0.06, 0.02), (0.1, 1.14, -0.075), "#c0392b", repeat=[3, 0.1, 0, 0]),
        _part("box", (0.6, 0.025, 0.664), (0, 0.3, 0), _DARK, repeat=[4, 0, 0.06, 0]),
    ],
}


def sized(size: Triple) -> Prop:
    """All that a layout needs to know of something that is no prop."""
    is_small = max(size) <= FITS_A_TABLE
    return Prop("", "", {}, size, _COLOURS[0], ["surface" if is_small else "floor"], 0, is_small, [], [])


def fitted(model: Json, longest: float = FITS_A_ROOM) -> Json:
    share = min(longest / max(model["size"]), 1)
    return model | {"size": [max(round(each * share, 4), 0.001) for each in model["size"]]}


def shape_of(item: Item, *, is_carried: bool = False) -> tuple[Prop, Json]:
    """What to lay out, and the entity's components that draw it."""
    prop = catalogue.props().get(item.prop or "")
    if item.model:
        model = fitted(item.model, max(prop.size) if prop else FITS_A_TABLE if is_carried else FITS_A_ROOM)
        size = tuple(model["size"])
        return replace(prop, id="", size=size, surfaces=[]) if prop else sized(size), {"model": model}
    if prop:
        return prop, {"prop": {"type": prop.id}}
    colour = _COLOURS[zlib.crc32(item.name.encode()) % len(_COLOURS)]
    parts = [{"colour": colour} | each for each in FORMS[item.form]]
    box = shapes.extent(parts)
    width, height, depth = box.overlaps(box)
    return sized((width, height, depth)), {"primitives": parts, "label": {"text": item.name}}
