"""An instruction, taken apart in the same way for every language."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Sense(Enum):
    """What a verb asks for, where that decides how it is staged."""

    WEAR = auto()
    TAKE = auto()
    PLACE = auto()
    USE = auto()
    FILL = auto()
    GO = auto()
    LEAVE = auto()
    OPEN = auto()
    CLOSE = auto()
    LOOK = auto()
    OTHER = auto()


class Role(Enum):
    OBJECT = auto()
    TO = auto()
    AT = auto()  # where it is, unless the verb puts it there
    FROM = auto()
    WITH = auto()
    ASIDE = auto()


@dataclass(frozen=True)
class Phrase:
    """A pronoun has no lemmas."""

    role: Role
    name: str = ""
    lemmas: tuple[str, ...] = ()
    head: str = ""


@dataclass
class Clause:
    text: str
    verb: str
    sense: Sense
    phrases: list[Phrase] = field(default_factory=list)


def by_word(**groups: str) -> dict[str, str]:
    return {word.replace("_", " "): name for name, words in groups.items() for word in words.split()}
