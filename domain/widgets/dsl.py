from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, TypeAdapter

from domain.core.documents import Id, Identified, Line, Picture, Shape, Share, Text

MAX_PARTS = 30
MAX_SCENES = 100


class _Citing(Identified):
    citation_id: UUID | None = None


class Slider(Identified):
    name: Line  # as formulas call it
    label: Line = ""
    unit: Line = ""
    least: float = 0
    most: float = 10
    step: float = 1
    start: float = 0


class Output(_Citing):
    """Its formula may use the sliders and the outputs before it."""

    name: Line
    label: Line = ""
    unit: Line = ""
    formula: Line
    is_plotted: bool = True


class Group(Identified):
    text: Line


class Card(_Citing):
    text: Text
    group_id: Id


class Event(_Citing):
    when: Line = ""
    text: Text


class Pin(_Citing):
    label: Line
    text: Text = ""
    x: Share
    y: Share


class Choice(Identified):
    text: Text
    to: Id
    feedback: Text = ""


class Scene(_Citing):
    """One with a score is an ending."""

    text: Text
    choices: list[Choice] = Field(default=[], max_length=8)
    score: float | None = Field(default=None, ge=0, le=100)


class _Common(Shape):
    version: Literal[1] = 1
    title: Line
    instructions: Text = ""
    is_graded: bool = False


class Sliders(_Common):
    type: Literal["SLIDERS"] = "SLIDERS"
    sliders: list[Slider] = Field(max_length=8)
    outputs: list[Output] = Field(max_length=8)
    across: Line = ""  # the name of the slider along the plot; empty for no plot


class Sorting(_Common):
    type: Literal["SORTING"] = "SORTING"
    groups: list[Group] = Field(max_length=8)
    cards: list[Card] = Field(max_length=MAX_PARTS)


class Timeline(_Common):
    type: Literal["TIMELINE"] = "TIMELINE"
    events: list[Event] = Field(max_length=MAX_PARTS)  # earliest first
    is_exercise: bool = False  # students put the events in order, rather than read them


class Diagram(_Common):
    type: Literal["DIAGRAM"] = "DIAGRAM"
    picture: Picture | None = None
    pins: list[Pin] = Field(max_length=MAX_PARTS)
    is_exercise: bool = False  # students place the labels, rather than explore them


class Scenario(_Common):
    type: Literal["SCENARIO"] = "SCENARIO"
    scenes: list[Scene] = Field(max_length=MAX_SCENES)  # it begins with the first


Widget = Sliders | Sorting | Timeline | Diagram | Scenario
WIDGET: TypeAdapter[Widget] = TypeAdapter(Annotated[Widget, Field(discriminator="type")])
