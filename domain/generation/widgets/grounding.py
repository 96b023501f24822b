"""Whether each part of a model's widget says what its quote does. It is checked anew after every patch."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from domain.citations.citing import Quote
from domain.core.errors import Invalid
from domain.generation.drafting import Fault
from domain.generation.questions import grammar
from domain.generation.questions.studies import Study
from domain.generation.widgets.equations import Equation, equations_in
from domain.verifying import details
from domain.verifying.quantities import keeps_quantities
from domain.widgets import dsl, formulas

MIN_SHARED = 0.7  # of a text's words that its quote must have
UNSPOKEN_NUMBERS = {"2", "3"}  # as in "squared", "half" and "cubed"


class Grounds:
    def __init__(self, studies: Sequence[Study], quotes: Mapping[str, Quote], wish: str) -> None:
        self._studies, self._quotes, self._wish = studies, quotes, wish

    def faults_of(self, widget: dsl.Widget) -> list[Fault]:
        reason = Invalid("The materials don't say this. Keep to the words of its quote.")
        return [(pointer, reason) for pointer, is_backed in self._parts(widget) if not is_backed]

    def _parts(self, widget: dsl.Widget) -> Iterator[tuple[str, bool]]:
        match widget:
            case dsl.Sorting():
                groups = {each.id: each.text for each in widget.groups}
                for at, card in enumerate(widget.cards):
                    is_placed = _is_within(groups.get(card.group_id, ""), self._setting(card.citation_id))
                    yield f"/cards/{at}", is_placed and self._says(card.citation_id, card.text)
            case dsl.Timeline():
                for at, event in enumerate(widget.events):
                    is_dated = _is_within(event.when, self._setting(event.citation_id))
                    yield f"/events/{at}", is_dated and self._says(event.citation_id, event.text)
            case dsl.Diagram():
                for at, pin in enumerate(widget.pins):
                    is_named = _is_within(pin.label, self._setting(pin.citation_id))
                    yield f"/pins/{at}", is_named and (not pin.text or self._says(pin.citation_id, pin.text))
            case dsl.Scenario():
                for at, scene in enumerate(widget.scenes):
                    for number, choice in enumerate(scene.choices):
                        if choice.id == "right":
                            is_backed = self._says(scene.citation_id, choice.text)
                        else:
                            is_backed = not self._says(scene.citation_id, choice.text, share=1)
                        yield f"/scenes/{at}/choices/{number}", is_backed
            case dsl.Sliders():
                for at, output in enumerate(widget.outputs):
                    yield f"/outputs/{at}", _states(self._text(output.citation_id) or self._wish, output)

    def _text(self, citation_id: UUID | None) -> str:
        quote = self._quotes.get(str(citation_id))
        return quote.text if quote else ""

    def _says(self, citation_id: UUID | None, text: str, share: float = MIN_SHARED) -> bool:
        quoted = self._text(citation_id)
        return (
            bool(quoted) and _is_within(text, quoted, share) and details.agrees(text, quoted, self._studies[0].language)
        )

    def _setting(self, citation_id: UUID | None) -> str:
        """The quote, with the headings and the list's lead-in that stand over it."""
        if (quote := self._quotes.get(str(citation_id))) is None:
            return ""
        for study in self._studies:
            if study.source.edition.id == quote.edition_id and any(
                p.start <= quote.start < p.end for p in study.pieces
            ):
                lists = (each for each in study.listings if any(e.quote.start == quote.start for e in each.entries))
                return " ".join(
                    (*study.section.path, *(each.lead_in.text for each in lists if each.lead_in), quote.text)
                )
        return quote.text


def _is_within(text: str, source: str, share: float = MIN_SHARED) -> bool:
    own = grammar.roots(text)
    return len(own & grammar.roots(source)) >= share * len(own) and keeps_quantities(text, source)


def _states(source: str, output: dsl.Output) -> bool:
    """Where the source has equations, one must give the same values. A formula told in words can't be compared."""
    if stated := list(equations_in(source)):
        return any(_is_same(each, output.formula) for each in stated if each.name == output.name)
    numbers = set(re.findall(r"(?<!\w)\d+(?:\.\d+)?", output.formula)) - UNSPOKEN_NUMBERS
    is_named = bool(grammar.roots(f"{output.name.replace('_', ' ')} {output.label}") & grammar.roots(source))
    return is_named and keeps_quantities(" and ".join(numbers), source)


def _is_same(equation: Equation, formula: str) -> bool:
    try:
        trees = [formulas.parse(each, equation.inputs) for each in (equation.formula, formula)]
    except Invalid:
        return False
    points = (
        {name: first * 1.37 ** (turn * at) for at, name in enumerate(equation.inputs)}
        for first in (0.31, 4.7)
        for turn in (1, -1)
    )
    pairs = [[formulas.value_of(tree, point) for tree in trees] for point in points]
    return all(math.isclose(a, b, rel_tol=1e-3) or (math.isnan(a) and math.isnan(b)) for a, b in pairs)
