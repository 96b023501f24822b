"""A question as one student meets it: without its key, and with ids and an order that tell nothing."""

import hmac
from collections.abc import Mapping, Sequence
from typing import Any

from domain.core.errors import Invalid
from domain.items import kinds
from domain.items.kinds import Part, Question
from domain.items.scoring import Response


class Sheet:
    """`seed` must be secret. The same seed gives the same sheet, and an option keeps its alias if others change."""

    def __init__(self, question: Question, seed: str, *, shuffles: bool = True) -> None:
        self.question, self._seed, self._shuffles = question, seed.encode(), shuffles
        self.aliases = {each.id: self._digest(each.id)[:12] for each in kinds.choices_of(question)}

    def view(self) -> dict[str, Any]:
        """Made of what is named here, so a new field of a question stays private until it is added."""
        question = self.question
        pictures = [each.as_json() for each in question.pictures]
        return {"kind": question.kind, "prompt": question.prompt, "pictures": pictures} | self._own()

    def outward(self, response: Response) -> Response:
        return self._renamed(response, self.aliases)

    def inward(self, response: Response) -> Response:
        """With the question's own ids. Anything that the sheet didn't offer is refused."""
        own = self._renamed(response, {alias: real for real, alias in self.aliases.items()})
        if self.outward(own) != response or not self._is_possible(own):
            raise Invalid("That isn't a possible answer to this question.", field="response")
        return own

    def _own(self) -> dict[str, Any]:
        match question := self.question:
            case kinds.SingleChoice() | kinds.MultipleChoice():
                return {"options": self._shown(question.options, mixes=self._shuffles and not question.keeps_order)}
            case kinds.Ordering():
                return {"options": self._out_of_order(question.steps)}
            case kinds.Matching():
                return {"slots": self._shown(question.slots), "options": self._shown(question.targets)}
            case kinds.DragLabel():
                places = sorted(question.slots, key=lambda each: (each.y, each.x))
                slots = [{"id": self.aliases[z.id], "text": z.text, "x": z.x, "y": z.y} for z in places]
                return {"picture": question.picture.as_json(), "slots": slots, "options": self._shown(question.targets)}
            case kinds.FillBlank():
                menus = ((b.id, self._shown(b.options) if b.is_menu else []) for b in question.blanks)
                return {"blanks": [{"id": blank_id, "options": options} for blank_id, options in menus]}
            case kinds.Numeric():
                return {"unit": question.unit}
            case kinds.Essay():
                return {"takesFile": question.takes_file}
            case kinds.Hotspot():
                spots = sorted(question.spots, key=lambda each: (each.y, each.x)) if question.shows_spots else []
                outline = {"text", "x", "y", "width", "height", "is_round"}
                shown = [each.model_dump(by_alias=True, include=outline) for each in spots]
                return {"picture": question.picture.as_json(), "spots": shown}
        return {}

    def _shown(self, parts: Sequence[Part], *, mixes: bool = True) -> list[dict[str, str]]:
        ordered = sorted(parts, key=lambda each: self._digest(f"place {each.id}")) if mixes else parts
        return [{"id": self.aliases[each.id], "text": each.text} for each in ordered]

    def _out_of_order(self, steps: Sequence[Part]) -> list[dict[str, str]]:
        """Two steps may come in the right order, or their being swapped would give it away."""
        shown = self._shown(steps)
        return [*shown[1:], shown[0]] if len(steps) > 2 and shown == self._shown(steps, mixes=False) else shown

    def _renamed(self, response: Response, names: Mapping[str, str]) -> Response:
        if isinstance(self.question, kinds.FillBlank):
            menus = {each.id for each in self.question.blanks if each.is_menu}
            pairs = {key: names.get(each, "") if key in menus else each for key, each in response.pairs.items()}
        else:
            pairs = {names[key]: names.get(each, "") for key, each in response.pairs.items() if key in names}
        chosen = [names[each] for each in dict.fromkeys(response.option_ids) if each in names]
        return response.model_copy(update={"option_ids": chosen, "pairs": pairs})

    def _is_possible(self, response: Response) -> bool:
        given = set(response.model_dump(exclude_defaults=True))
        match question := self.question:
            case kinds.SingleChoice():
                return given <= {"option_ids"} and len(response.option_ids) <= 1
            case kinds.MultipleChoice():
                return given <= {"option_ids"}
            case kinds.Ordering():
                return given <= {"option_ids"} and len(response.option_ids) in (0, len(question.steps))
            case kinds.Matching() | kinds.DragLabel():
                return given <= {"pairs"} and response.pairs.keys() <= {each.id for each in question.slots}
            case kinds.FillBlank():
                return given <= {"pairs"} and response.pairs.keys() <= {each.id for each in question.blanks}
            case kinds.TrueFalse():
                return given <= {"is_true"}
            case kinds.Hotspot():
                return given <= {"point"}
            case kinds.Essay(takes_file=True):
                return given <= {"text", "file_id"}
        return given <= {"text"}

    def _digest(self, name: str) -> str:
        return hmac.digest(self._seed, name.encode(), "sha256").hex()


def grades_the_same_answers(old: Question, new: Question) -> bool:
    """Whether answers given to one can be marked by the other's key."""

    def offered(question: Question) -> set[str]:
        return {each.id for each in (*kinds.choices_of(question), *getattr(question, "blanks", ()))}

    return old.kind == new.kind and offered(old) == offered(new)


def asks_the_same(one: Question, other: Question) -> bool:
    """Whether a student would see no difference."""
    return Sheet(one, "", shuffles=False).view() == Sheet(other, "", shuffles=False).view()
