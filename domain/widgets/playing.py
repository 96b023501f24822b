"""A widget as a student meets it. Its exercises are questions in another dress, and are scored as those are."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, TypeAdapter

from domain.core.documents import Id
from domain.core.errors import Invalid
from domain.items import kinds, scoring
from domain.items.presenting import Sheet
from domain.items.scoring import Response
from domain.widgets import dsl, formulas

MAX_CHOICES = 1000  # a scenario may lead round in a circle


class Moves(Response):
    option_ids: list[Id] = Field(default=[], max_length=MAX_CHOICES)


MOVES = TypeAdapter(Moves)


@dataclass(frozen=True)
class Outcome:
    share: float | None  # None until a scenario has ended
    shown: dict[str, Any] = field(default_factory=dict)


def exercise_in(widget: dsl.Widget) -> kinds.Question | None:
    match widget:
        case dsl.Sorting():
            slots = [kinds.Slot(id=each.id, text=each.text, target_id=each.group_id) for each in widget.cards]
            return kinds.Matching(prompt="", slots=slots, targets=[kinds.Part(**g.model_dump()) for g in widget.groups])
        case dsl.Timeline(is_exercise=True):
            return kinds.Ordering(prompt="", steps=[kinds.Part(id=each.id, text=each.text) for each in widget.events])
        case dsl.Diagram(is_exercise=True) if widget.picture:
            pins = list(enumerate(widget.pins))
            zones = [kinds.Zone(id=f"z{at}", text=p.text, x=p.x, y=p.y, target_id=f"t{at}") for at, p in pins]
            labels = [kinds.Part(id=f"t{at}", text=pin.label) for at, pin in pins]
            return kinds.DragLabel(prompt="", picture=widget.picture, slots=zones, targets=labels)
    return None


def keeps_secrets(widget: dsl.Widget) -> bool:
    return isinstance(widget, dsl.Scenario) or exercise_in(widget) is not None


def view(widget: dsl.Widget, seed: str) -> dict[str, Any]:
    opening = widget.model_dump(by_alias=True, include={"version", "type", "title", "instructions", "is_graded"})
    if exercise := exercise_in(widget):
        return opening | {"exercise": Sheet(exercise, seed).view()}
    if isinstance(widget, dsl.Scenario):
        return opening | {"scene": _scene(widget.scenes[0], seed)}
    shown = widget.as_json()
    if isinstance(widget, dsl.Sliders):
        names = [each.name for each in widget.sliders]
        for output in shown["outputs"]:
            output["tree"] = formulas.parse(output["formula"], names)
            names.append(output["name"])
    return shown


def play(widget: dsl.Widget, seed: str, response: Response) -> Outcome:
    """For a scenario, the response's options are the choices made so far. Exploring a widget completes it."""
    if isinstance(widget, dsl.Scenario):
        return _walk(widget, seed, response.option_ids)
    if (exercise := exercise_in(widget)) is None:
        return Outcome(1)
    sheet = Sheet(exercise, seed)
    mark = scoring.mark(exercise, sheet.inward(response))
    shown: dict[str, Any] = {"parts": {sheet.aliases[key]: share for key, share in mark.parts.items()}}
    if mark.share == 1 and isinstance(widget, dsl.Timeline):
        shown["events"] = [each.as_json() for each in widget.events]
    return Outcome(mark.share, shown)


def _walk(widget: dsl.Scenario, seed: str, path: list[str]) -> Outcome:
    scenes, scene, feedback = {each.id: each for each in widget.scenes}, widget.scenes[0], ""
    for alias in path:
        aliases = _choices(scene, seed).aliases
        if (choice := next((each for each in scene.choices if aliases[each.id] == alias), None)) is None:
            raise Invalid("That isn't a possible answer to this question.", field="response")
        scene, feedback = scenes[choice.to], choice.feedback
    shown = {"scene": _scene(scene, seed), "feedback": feedback}
    return Outcome(None if scene.score is None else scene.score / 100, shown)


def _choices(scene: dsl.Scene, seed: str) -> Sheet:
    options = [kinds.Option(id=each.id, text=each.text) for each in scene.choices]
    return Sheet(kinds.SingleChoice(prompt=scene.text, options=options), f"{seed} {scene.id}")


def _scene(scene: dsl.Scene, seed: str) -> dict[str, Any]:
    return {"text": scene.text, "choices": _choices(scene, seed).view()["options"]}


def text_of(widget: dsl.Widget) -> str:
    match widget:
        case dsl.Sliders():
            lines = [f"{each.name} = {each.formula}" for each in widget.outputs]
        case dsl.Sorting():
            lines = [f"{g.text}: {c.text}" for g in widget.groups for c in widget.cards if c.group_id == g.id]
        case dsl.Timeline():
            lines = [f"{each.when} {each.text}".strip() for each in widget.events]
        case dsl.Diagram():
            lines = [f"{each.label} {each.text}".strip() for each in widget.pins]
        case dsl.Scenario():
            lines = [line for each in widget.scenes for line in (each.text, *(f"• {c.text}" for c in each.choices))]
    return "\n".join(filter(None, (widget.title, widget.instructions, *lines)))
