"""A plan as the DSL's JSON. Ids, places and branches are made here, so that a model never has to get them right."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from domain.core.documents import Picture
from domain.core.errors import Invalid
from domain.core.i18n import translate
from domain.generation.drafting import Json
from domain.generation.typesetting import Typesetter
from domain.generation.widgets.plans import Item, Plan, Variable, WidgetType
from domain.widgets import formulas

SLIDER_STEPS = 100
SCORE_AFTER_A_MISTAKE = 60
PIN_MARGIN = 0.12


def compiled(plan: Plan, setter: Typesetter, picture: Picture | None) -> Json:
    cited = [(item, setter.cite(item.quote)["attrs"] if item.quote else {}) for item in plan.items]
    language = plan.language
    match plan.type:
        case WidgetType.SLIDERS:
            own = _sliders(plan, cited)
        case WidgetType.SORTING:
            groups = {label: f"g{at}" for at, label in enumerate(dict.fromkeys(each.label for each in plan.items))}
            own = {
                "instructions": translate("Put each card into its group.", language),
                "groups": [{"id": key, "text": label} for label, key in groups.items()],
                "cards": [
                    {"id": f"c{at}", "text": i.text, "groupId": groups[i.label], **c} for at, (i, c) in enumerate(cited)
                ],
            }
        case WidgetType.TIMELINE:
            is_exercise = not any(each.label for each in plan.items)  # dates would give the order away
            own = {
                "instructions": translate("Put these steps in order.", language) if is_exercise else "",
                "events": [{"id": f"e{at}", "when": i.label, "text": i.text, **c} for at, (i, c) in enumerate(cited)],
                "isExercise": is_exercise,
            }
        case WidgetType.DIAGRAM:
            own = {
                "instructions": translate("Choose a label to read about it.", language),
                "picture": picture.as_json() if picture else None,
                "pins": [  # down one edge, from where the educator moves them to their places
                    {
                        "id": f"p{at}",
                        "label": i.label,
                        "text": i.text,
                        "x": PIN_MARGIN,
                        "y": round((at + 1) / (len(cited) + 1), 3),
                        **c,
                    }
                    for at, (i, c) in enumerate(cited)
                ],
            }
        case WidgetType.SCENARIO:
            own = {"scenes": list(_scenes(cited, language))}
    return {"type": plan.type.value, "title": plan.title[:300], **own}


def _sliders(plan: Plan, cited: Sequence[tuple[Item, Json]]) -> Json:
    named = {each.name: each for each in plan.variables}
    inputs = [each for each in named.values() if each.name not in {item.label for item in plan.items}]
    starts = next((each for each in _starts(inputs) if _has_values(plan.items, each)), next(_starts(inputs)))
    sliders = [
        {"id": f"s{at}", "name": v.name, "label": v.label, "unit": v.unit, "least": v.least, "most": v.most}
        | {"step": _step(v), "start": starts[v.name]}
        for at, v in enumerate(inputs)
    ]
    outputs = []
    for at, (item, citation) in enumerate(cited):
        result = named.get(item.label, Variable(item.label))
        described = {"name": item.label, "label": result.label, "unit": result.unit}
        outputs.append({"id": f"o{at}", **described, "formula": item.text, **citation})
    usual = [each.name for each in inputs if each.name in ("x", "t")]
    return {
        "instructions": translate("Move the sliders and watch the result change.", plan.language),
        "sliders": sliders,
        "outputs": outputs,
        "across": [*usual, *(each.name for each in inputs), ""][0],
    }


def _step(variable: Variable) -> float:
    span = variable.most - variable.least
    return float(10.0 ** math.floor(math.log10(span / SLIDER_STEPS))) if 1e-200 < span < math.inf else 1.0


def _starts(inputs: Sequence[Variable]) -> Iterator[dict[str, float]]:
    """Several, since a formula may have no value in the middle of its ranges."""
    for first, change in ((0.5, 0), (0.6, -0.1), (0.1, 0.1), (0.1, 0.8), (0.05, 0)):
        shares = ((first + at * change) % 1 for at in range(len(inputs)))
        yield {
            v.name: v.least + round(share * (v.most - v.least), 9) if v.start is None else v.start
            for v, share in zip(inputs, shares, strict=True)
        }


def _has_values(items: Sequence[Item], starts: dict[str, float]) -> bool:
    values = dict(starts)
    try:
        for each in items:
            values[each.label] = formulas.value_of(formulas.parse(each.text, values), values)
    except Invalid:
        return False
    return not any(map(math.isnan, values.values()))


def _scenes(cited: Sequence[tuple[Item, Json]], language: str) -> Iterator[Json]:
    """Two tracks: a first mistake leads from the clean one to the other, and a second ends the attempt."""
    decisions = [(item, citation) for item, citation in cited if item.mistakes]
    for track in ("clean", "slipped"):
        for at, (item, citation) in enumerate(decisions):
            onward = f"{track}{at + 1}" if at + 1 < len(decisions) else f"{track}-end"
            choices: list[dict[str, Any]] = [{"id": "right", "text": item.text, "to": onward}]
            feedback = translate("Not that. Think again.", language)
            if track == "slipped":
                feedback = translate("The right thing to do was: {step}", language, step=item.text)
            astray = f"slipped{at}" if track == "clean" else "failed"
            choices += [
                {"id": f"wrong{n}", "text": text, "to": astray, "feedback": feedback}
                for n, text in enumerate(item.mistakes)
            ]
            yield {"id": f"{track}{at}", "text": item.label, "choices": choices, **citation}
    # The last step of a procedure is no decision, as nothing is left to confuse it with.
    last, citation = cited[-1] if cited and not cited[-1][0].mistakes else (None, {})
    closing = translate("The last step: {step}.", language, step=last.text) + "\n" if last else ""
    yield {"id": "clean-end", "text": closing + translate("You made no mistakes.", language), "score": 100, **citation}
    text = closing + translate("You got there, with one mistake.", language)
    yield {"id": "slipped-end", "text": text, "score": SCORE_AFTER_A_MISTAKE, **citation}
    yield {
        "id": "failed",
        "text": translate("That was a second mistake. Read the lesson and try again.", language),
        "score": 0,
    }
