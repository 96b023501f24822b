"""Planning sliders for the equations in the educator's wish, or else in the text."""

import re
from collections.abc import Sequence

from domain.citations.citing import Quote
from domain.generation.questions.studies import Study
from domain.generation.widgets.equations import Equation, equations_in, variable
from domain.generation.widgets.plans import Item, Plan, WidgetType

MAX_VARIABLES, MAX_RESULTS = 8, 4


def plan(studies: Sequence[Study], wish: str) -> Plan | None:
    wished = list(equations_in(wish))
    for study in studies:
        stated = [(e, quote) for quote in study.sentences if "=" in quote.text for e in equations_in(quote.text)]
        found = [(each, next((q for e, q in stated if e == each), None)) for each in wished] or [*stated]
        if any(quote for _, quote in found):
            return _planned(found, study.topic, study.wording, study.section.text, wish)
    if not wished:
        return None
    language = studies[0].wording if studies else "ru" if re.search("[а-я]", wish) else "en"
    return _planned([(each, None) for each in wished], f"{wished[0].name} = {wished[0].formula}", language, wish, wish)


def _planned(found: Sequence[tuple[Equation, Quote | None]], title: str, language: str, text: str, wish: str) -> Plan:
    """The first equation, and those after it that use one of its names."""
    inputs: list[str] = []
    items: list[Item] = []
    for equation, quote in found:
        known = [*inputs, *(each.label for each in items)]
        fresh = [each for each in equation.inputs if each not in known]
        is_related = len(fresh) < len(equation.inputs) and len(inputs + fresh) <= MAX_VARIABLES
        if not items or (is_related and equation.name not in known and len(items) < MAX_RESULTS):
            inputs += fresh
            items.append(Item(equation.name, equation.formula, quote))
    variables = [variable(name, text, wish) for name in (*inputs, *(each.label for each in items))]
    return Plan(WidgetType.SLIDERS, title, language, items, variables)
