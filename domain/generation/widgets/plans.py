"""What a widget will say, before it has ids, places or branches. Rules and models plan in the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from domain.citations.citing import Quote


class WidgetType(StrEnum):
    SLIDERS = "SLIDERS"
    SORTING = "SORTING"
    TIMELINE = "TIMELINE"
    DIAGRAM = "DIAGRAM"
    SCENARIO = "SCENARIO"


@dataclass(frozen=True)
class Item:
    """A result and its formula, a group and a card, a date and an event, a label and its note, or a situation and
    what to do in it."""

    label: str
    text: str
    quote: Quote | None  # none for a formula that the educator gave
    mistakes: Sequence[str] = ()  # what else might be done in the situation


@dataclass(frozen=True)
class Variable:
    name: str
    label: str = ""
    unit: str = ""
    least: float = 0
    most: float = 10
    start: float | None = None


@dataclass(frozen=True)
class Plan:
    type: WidgetType
    title: str
    language: str  # one that we have the wording for
    items: Sequence[Item]
    variables: Sequence[Variable] = ()
