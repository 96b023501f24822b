"""An answer's share of its question's points."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, Field, TypeAdapter

from domain.core.documents import Id, Line, Shape, Share
from domain.core.text import storable
from domain.items import kinds, typed
from domain.items.kinds import MAX_PARTS, Option, Question

MAX_ANSWER = 50_000  # characters


class Response(Shape):
    """Each kind of question reads the one field that is meant for it."""

    option_ids: list[Id] = Field(default=[], max_length=MAX_PARTS)  # chosen, or in order
    pairs: dict[Id, Line] = Field(default={}, max_length=MAX_PARTS)  # by slot or blank
    is_true: bool | None = None
    text: Annotated[str, Field(max_length=MAX_ANSWER), AfterValidator(storable)] = ""
    file_id: UUID | None = None
    point: tuple[Share, Share] | None = None

    @property
    def is_empty(self) -> bool:
        has_words = self.text.strip() or any(self.pairs.values())
        return not (has_words or self.option_ids or self.is_true is not None or self.file_id or self.point)


RESPONSE = TypeAdapter(Response)


@dataclass(frozen=True)
class Mark:
    share: float | None  # None if no key can settle it
    feedback: Sequence[str] = ()
    parts: dict[str, float] = field(default_factory=dict)  # the share of each slot, blank or step


def mark(question: Question, response: Response) -> Mark:
    if response.is_empty:
        return Mark(0)
    match question:
        case kinds.SingleChoice():
            return _by(next((each for each in question.options if [each.id] == response.option_ids), None))
        case kinds.MultipleChoice():
            return _several(question.options, set(response.option_ids))
        case kinds.TrueFalse():
            is_right = response.is_true == question.is_true
            return Mark(float(is_right), _said(question.feedback_if_right if is_right else question.feedback_if_wrong))
        case kinds.Ordering():
            return _order([each.id for each in question.steps], response.option_ids)
        case kinds.Matching() | kinds.DragLabel():
            parts = {each.id: float(response.pairs.get(each.id) == each.target_id) for each in question.slots}
            return Mark(sum(parts.values()) / len(parts), parts=parts)
        case kinds.FillBlank():
            return _blanks(question.blanks, response.pairs)
        case kinds.Numeric():
            numbers = typed.readings(typed.in_digits(response.text), question.unit)
            return _best([each for each in question.ranges if typed.is_within(numbers, each.value, each.tolerance)])
        case kinds.ShortAnswer():
            known = _known(question.options, response.text, question.is_case_sensitive)
            return _by(known) if known or not question.rubric else Mark(None)
        case kinds.Hotspot():
            return _best([each for each in question.spots if response.point and holds(each, *response.point)])
        case kinds.Essay():
            return Mark(None)


def key_of(question: Question) -> Response:
    """An answer that earns full marks. For an open question, it is the model answer."""
    match question:
        case kinds.SingleChoice():
            return Response(option_ids=[_right(question.options).id])
        case kinds.MultipleChoice():
            return Response(option_ids=[each.id for each in question.options if each.credit > 0])
        case kinds.TrueFalse():
            return Response(is_true=question.is_true)
        case kinds.Ordering():
            return Response(option_ids=[each.id for each in question.steps])
        case kinds.Matching() | kinds.DragLabel():
            return Response(pairs={each.id: each.target_id for each in question.slots})
        case kinds.FillBlank():
            pairs = {b.id: _right(b.options).id if b.is_menu else _spelled(b.options)[:300] for b in question.blanks}
            return Response(pairs=pairs)
        case kinds.Numeric():
            return Response(text=repr(max(question.ranges, key=lambda each: each.credit).value).removesuffix(".0"))
        case kinds.Hotspot():
            spot = max(question.spots, key=lambda each: each.credit)
            return Response(point=(min(spot.x + spot.width / 2, 1), min(spot.y + spot.height / 2, 1)))
        case kinds.ShortAnswer() if question.options:
            return Response(text=_spelled(question.options))
        case kinds.ShortAnswer() | kinds.Essay():
            return Response(text=question.rubric.model_answer if question.rubric else "")


def answer_words(question: Question) -> str:
    """Whatever words or numbers would give its key away."""
    key = key_of(question)
    named = {each.id: each.text for each in kinds.choices_of(question)}
    rubric = kinds.rubric_of(question)
    chosen = (named.get(each, each) for each in (*key.option_ids, *key.pairs.values()))
    return " ".join((key.text, *chosen, *(each.text for each in (rubric.criteria if rubric else ()))))


def holds(spot: kinds.Spot, x: float, y: float) -> bool:
    across, down = 2 * (x - spot.x) / spot.width - 1, 2 * (y - spot.y) / spot.height - 1
    return (math.hypot(across, down) if spot.is_round else max(abs(across), abs(down))) <= 1 + 1e-9


def _several(options: Sequence[Option], chosen: set[str]) -> Mark:
    """A wrong option with no penalty of its own costs enough that ticking everything earns nothing."""
    whole, wrong = sum(max(each.credit, 0) for each in options), sum(each.credit <= 0 for each in options)
    ticked = [each for each in options if each.id in chosen]
    share = sum(each.credit / whole if each.credit > 0 else each.credit or -1 / wrong for each in ticked)
    return Mark(min(1, max(0, round(share, 9))), _said(*(each.feedback for each in ticked)))


def _order(right: Sequence[str], given: Sequence[str]) -> Mark:
    """By the longest run that is in order, so that one misplaced step doesn't spoil those after it."""
    ends: list[int] = []
    for place in (right.index(each) for each in dict.fromkeys(given) if each in right):
        ends[(at := bisect_left(ends, place)) : at + 1] = [place]
    parts = {step: float(list(given[at : at + 1]) == [step]) for at, step in enumerate(right)}
    return Mark(max(0, len(ends) - 1) / (len(right) - 1), parts=parts)


def _blanks(blanks: Sequence[kinds.Blank], given: dict[str, str]) -> Mark:
    marks = {
        blank.id: _by(
            next((each for each in blank.options if each.id == given.get(blank.id)), None)
            if blank.is_menu
            else _known(blank.options, given.get(blank.id, ""), blank.is_case_sensitive, blank.tolerance)
        )
        for blank in blanks
    }
    parts = {blank_id: each.share or 0 for blank_id, each in marks.items()}
    share = sum(parts[each.id] * each.weight for each in blanks) / sum(each.weight for each in blanks)
    return Mark(share, [line for each in marks.values() for line in each.feedback], parts)


def _known(options: Sequence[Option], text: str, keeps_case: bool, tolerance: float = 0) -> Option | None:
    """An answer that is spelled out goes before a pattern, and a better one before a worse."""
    fitting = (each for each in options if typed.fits(text, each.text, keeps_case=keeps_case, tolerance=tolerance))
    return max(fitting, key=lambda each: ("*" not in each.text.replace("\\*", ""), each.credit), default=None)


def _best(fitting: Sequence[Option | kinds.Range]) -> Mark:
    return _by(max(fitting, key=lambda each: each.credit, default=None))


def _by(option: Option | kinds.Range | None) -> Mark:
    return Mark(max(option.credit, 0), _said(option.feedback)) if option else Mark(0)


def _right(options: Sequence[Option]) -> Option:
    return max(options, key=lambda each: each.credit)


def _spelled(options: Sequence[Option]) -> str:
    return "*".join(each.replace("*", "") for each in _right(options).text.split("\\*"))


def _said(*lines: str) -> list[str]:
    return [line for line in lines if line]
