"""A question, with its key. Its texts are plain, with line breaks, and LaTeX between \\( and \\)."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from domain.core.documents import Cited, Id, Identified, Line, LongText, Picture, Shape, Share, Text

MAX_PARTS = 50
BLANK = re.compile(r"\[\[([0-9]{1,2})\]\]")  # in a prompt, [[1]] stands for the first blank


class QuestionKind(StrEnum):
    SINGLE_CHOICE = "SINGLE_CHOICE"
    MULTIPLE_CHOICE = "MULTIPLE_CHOICE"
    TRUE_FALSE = "TRUE_FALSE"
    ORDERING = "ORDERING"
    MATCHING = "MATCHING"
    FILL_BLANK = "FILL_BLANK"
    NUMERIC = "NUMERIC"
    SHORT_ANSWER = "SHORT_ANSWER"
    ESSAY = "ESSAY"
    HOTSPOT = "HOTSPOT"
    DRAG_LABEL = "DRAG_LABEL"


class Difficulty(StrEnum):
    EASY = "EASY"
    MEDIUM = "MEDIUM"
    HARD = "HARD"


class Part(Identified):
    text: Text = ""


class Option(Part):
    credit: float = Field(default=0, ge=-1, le=1)
    feedback: Text = ""


class Slot(Part):
    target_id: Id


class Zone(Slot):
    """Its centre, as shares of the picture. Its text describes the place to those who cannot see it."""

    x: Share
    y: Share


class Spot(Option):
    """From its top left corner, as shares of the picture."""

    x: Share
    y: Share
    width: Share
    height: Share
    is_round: bool = False


class Blank(Identified):
    """Its options are a menu, or else the typed answers that it knows."""

    options: list[Option] = Field(max_length=MAX_PARTS)
    is_menu: bool = False
    is_case_sensitive: bool = False
    tolerance: float = Field(default=0, ge=0)  # for answers that are numbers
    weight: float = Field(default=1, gt=0, le=1000)


class Range(Identified):
    value: float
    tolerance: float = Field(default=0, ge=0)
    credit: Share = 1
    feedback: Text = ""


class Criterion(Part):
    """Its text is what a good answer says or does."""

    weight: float = Field(default=1, gt=0, le=1000)


class Rubric(Shape):
    model_answer: LongText = ""
    criteria: list[Criterion] = Field(default=[], max_length=12)
    is_approved: bool = False


class _Common(Shape):
    name: Line = ""
    prompt: LongText
    pictures: list[Picture] = Field(default=[], max_length=10)
    points: float = Field(default=1, ge=0, le=1000)
    explanation: LongText = ""  # shown with the answer
    tags: list[Line] = Field(default=[], max_length=20)
    difficulty: Difficulty = Difficulty.MEDIUM
    citations: list[Cited] = Field(default=[], max_length=MAX_PARTS)


class SingleChoice(_Common):
    kind: Literal["SINGLE_CHOICE"] = "SINGLE_CHOICE"
    options: list[Option] = Field(max_length=MAX_PARTS)
    keeps_order: bool = False  # for "none of the above" and scales


class MultipleChoice(_Common):
    """The options with a positive credit are right, and share the mark in that proportion."""

    kind: Literal["MULTIPLE_CHOICE"] = "MULTIPLE_CHOICE"
    options: list[Option] = Field(max_length=MAX_PARTS)
    keeps_order: bool = False


class TrueFalse(_Common):
    kind: Literal["TRUE_FALSE"] = "TRUE_FALSE"
    is_true: bool
    feedback_if_right: Text = ""
    feedback_if_wrong: Text = ""


class Ordering(_Common):
    kind: Literal["ORDERING"] = "ORDERING"
    steps: list[Part] = Field(max_length=MAX_PARTS)  # in the right order


class Matching(_Common):
    """A target may fit several slots, or none."""

    kind: Literal["MATCHING"] = "MATCHING"
    slots: list[Slot] = Field(max_length=MAX_PARTS)
    targets: list[Part] = Field(max_length=MAX_PARTS)


class FillBlank(_Common):
    kind: Literal["FILL_BLANK"] = "FILL_BLANK"
    blanks: list[Blank] = Field(max_length=MAX_PARTS)


class Numeric(_Common):
    kind: Literal["NUMERIC"] = "NUMERIC"
    ranges: list[Range] = Field(max_length=MAX_PARTS)
    unit: Line = ""


class ShortAnswer(_Common):
    """In an option, * stands for anything and \\* for an asterisk. An answer that fits none goes to the rubric."""

    kind: Literal["SHORT_ANSWER"] = "SHORT_ANSWER"
    options: list[Option] = Field(default=[], max_length=MAX_PARTS)
    is_case_sensitive: bool = False
    rubric: Rubric | None = None


class Essay(_Common):
    kind: Literal["ESSAY"] = "ESSAY"
    rubric: Rubric | None = None
    takes_file: bool = False


class Hotspot(_Common):
    kind: Literal["HOTSPOT"] = "HOTSPOT"
    picture: Picture
    spots: list[Spot] = Field(max_length=MAX_PARTS)
    shows_spots: bool = False  # as named buttons, which a screen reader can use


class DragLabel(_Common):
    kind: Literal["DRAG_LABEL"] = "DRAG_LABEL"
    picture: Picture
    slots: list[Zone] = Field(max_length=MAX_PARTS)
    targets: list[Part] = Field(max_length=MAX_PARTS)


Question = (
    SingleChoice
    | MultipleChoice
    | TrueFalse
    | Ordering
    | Matching
    | FillBlank
    | Numeric
    | ShortAnswer
    | Essay
    | Hotspot
    | DragLabel
)
QUESTION: TypeAdapter[Question] = TypeAdapter(Annotated[Question, Field(discriminator="kind")])


def rubric_of(question: Question) -> Rubric | None:
    return question.rubric if isinstance(question, ShortAnswer | Essay) else None


def choices_of(question: Question) -> list[Part]:
    """Whatever a student picks from, and so names by id."""
    match question:
        case SingleChoice() | MultipleChoice():
            return list(question.options)
        case Ordering():
            return question.steps
        case Matching() | DragLabel():
            return [*question.slots, *question.targets]
        case FillBlank():
            return [option for blank in question.blanks if blank.is_menu for option in blank.options]
    return []
