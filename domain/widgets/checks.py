"""What would stop a widget from working, each with a JSON Pointer to its place."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.core.documents import Identified, has_repeats
from domain.core.errors import Invalid
from domain.widgets import dsl, formulas


class Fault(NamedTuple):
    pointer: str
    reason: Invalid


def check(widget: dsl.Widget) -> None:
    for pointer, reason in faults_of(widget):
        raise Invalid(reason.template, field=f"document{pointer}", **reason.values)


def faults_of(widget: dsl.Widget) -> list[Fault]:
    found = [] if widget.title else [Fault("/title", Invalid("Give it a title."))]
    match widget:
        case dsl.Sliders():
            found += _in_sliders(widget)
        case dsl.Sorting():
            found += _in_list("/groups", widget.groups, "text", 2)
            found += _in_list("/cards", widget.cards, "text", 2)
            groups, homeless = {each.id for each in widget.groups}, Invalid("Choose this card's group.")
            found += [Fault(f"/cards/{n}", homeless) for n, c in enumerate(widget.cards) if c.group_id not in groups]
            found += _in_ids("/cards", [*widget.groups, *widget.cards])
        case dsl.Timeline():
            found += _in_list("/events", widget.events, "text", 2)
        case dsl.Diagram():
            found += [] if widget.picture else [Fault("/picture", Invalid("Choose a picture."))]
            found += _in_list("/pins", widget.pins, "label", 2 if widget.is_exercise else 1)
        case dsl.Scenario():
            found += _in_list("/scenes", widget.scenes, "text", 2, may_repeat=True)
            found += _in_scenario(widget.scenes) if widget.scenes else ()
    return found


def _in_list(
    pointer: str, parts: Sequence[Identified], name: str, least: int, *, may_repeat: bool = False
) -> Iterator[Fault]:
    if len(parts) < least:
        yield Fault(pointer, Invalid("This list needs at least {count} entries.", count=least))
    texts = [getattr(each, name) for each in parts]
    for at, text in enumerate(texts):
        if not text:
            yield Fault(f"{pointer}/{at}", Invalid("An entry is empty. Fill it in or remove it."))
        elif text in texts[:at] and not may_repeat:
            yield Fault(f"{pointer}/{at}", Invalid("“{text}” is listed twice.", text=text[:80]))
    yield from _in_ids(pointer, parts)


def _in_ids(pointer: str, parts: Sequence[Identified]) -> Iterator[Fault]:
    if has_repeats(each.id for each in parts):
        yield Fault(pointer, Invalid("Two parts have the same id."))


def _in_sliders(widget: dsl.Sliders) -> Iterator[Fault]:
    yield from _in_list("/sliders", widget.sliders, "name", 1)
    yield from _in_list("/outputs", widget.outputs, "name", 1)
    values: dict[str, float] = {}
    for at, slider in enumerate(widget.sliders):
        yield from _in_name(f"/sliders/{at}", slider.name, {})
        if not (slider.least <= slider.start <= slider.most and 0 < slider.step <= slider.most - slider.least):
            yield Fault(f"/sliders/{at}", Invalid("A slider starts within its range, and its step fits in the range."))
        values[slider.name] = slider.start
    if widget.across and widget.across not in values:
        yield Fault("/across", Invalid("Choose a slider to plot against."))
    for at, output in enumerate(widget.outputs):
        yield from _in_name(f"/outputs/{at}", output.name, values)
        try:
            values[output.name] = formulas.value_of(formulas.parse(output.formula, values), values)
        except Invalid as reason:
            values[output.name] = 1
            yield Fault(f"/outputs/{at}", reason)
        if math.isnan(values[output.name]):
            yield Fault(f"/outputs/{at}", Invalid("This formula has no value where the sliders start."))


def _in_name(pointer: str, name: str, taken: Mapping[str, float]) -> Iterator[Fault]:
    if name and (not formulas.NAME.fullmatch(name) or name in formulas.FUNCTIONS or name in taken):
        yield Fault(pointer, Invalid("A name is one word that starts with a letter, and isn't already in use."))


def _in_scenario(scenes: Sequence[dsl.Scene]) -> Iterator[Fault]:
    leads = {scene.id: {choice.to for choice in scene.choices} for scene in scenes}
    reachable = _closure({scenes[0].id}, leads)
    led_from = {key: {other for other, targets in leads.items() if key in targets} for key in leads}
    can_end = _closure({each.id for each in scenes if each.score is not None}, led_from)
    for at, scene in enumerate(scenes):
        here = f"/scenes/{at}"
        yield from _in_list(f"{here}/choices", scene.choices, "text", 0)
        for number, choice in enumerate(scene.choices):
            if choice.to not in leads:
                yield Fault(f"{here}/choices/{number}", Invalid("This choice leads nowhere."))
        if scene.id not in reachable:
            yield Fault(here, Invalid("No choice leads to this step."))
        elif scene.id not in can_end:
            yield Fault(here, Invalid("This is a dead end: no ending can be reached from here."))
        if scene.score is not None and (scene.choices or not at):
            yield Fault(here, Invalid("An ending has no choices, and can't be the first step."))
    if not any(each.score == 100 for each in scenes if each.id in reachable):
        yield Fault("/scenes", Invalid("No ending gives the full score."))


def _closure(start: set[str], edges: Mapping[str, set[str]]) -> set[str]:
    seen, waiting = set(start), list(start)
    while waiting:
        fresh = edges.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen
