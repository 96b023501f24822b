from collections.abc import Sequence
from dataclasses import dataclass

from scene_dsl.wording import Sentence


@dataclass(frozen=True)
class Problem:
    path: str  # a JSON Pointer
    sentence: Sentence

    @property
    def message(self) -> str:
        return str(self.sentence)

    def __repr__(self) -> str:
        return f"{self.path}: {self.sentence}"


class Unplayable(ValueError):
    """The document is too broken to run."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(repr(problems[0]))
        self.problems = problems


def pointer(*parts: object) -> str:
    return "".join("/" + str(each).replace("~", "~0").replace("/", "~1") for each in parts)
