"""What a practical is about: its things, and what is done with them in which order."""

from dataclasses import dataclass, field
from enum import StrEnum

from scene_dsl.schema import Json


class Act(StrEnum):
    PRESS = "press"  # anything that is done to a thing by hand
    TAKE = "take"
    WEAR = "wear"
    PLACE = "place"
    USE = "use"
    GO = "go"
    OPEN = "open"
    CLOSE = "close"
    LEAVE = "leave"


@dataclass
class Item:
    """With neither a prop nor a model, it is a labelled stand-in."""

    id: str
    name: str
    prop: str | None = None
    on: str | None = None  # the item that it starts on or beside
    effect: str | None = None  # until something is used on it
    is_door: bool = False
    model: Json | None = None  # drawn in the place of the prop
    form: str = "box"  # of its stand-in


@dataclass(frozen=True)
class Deed:
    """`thing` is what is placed on the target, or used on it."""

    act: Act
    target: str
    thing: str | None = None


@dataclass
class Step:
    title: str
    deed: Deed
    quote: str | None = None
    seconds: int | None = None  # that it must be done within


@dataclass
class Prohibition:
    title: str  # the deed, as it is offered to a student
    target: str
    quote: str | None = None
    is_critical: bool = False


@dataclass
class Plan:
    title: str
    language: str = "en"
    items: dict[str, Item] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    prohibitions: list[Prohibition] = field(default_factory=list)
    unstaged: list[str] = field(default_factory=list)  # what the procedure says that the scene leaves out
    objective: str = ""

    @property
    def carried(self) -> set[str]:
        deeds = [each.deed for each in self.steps]
        return {each.thing for each in deeds if each.thing} | {each.target for each in deeds if each.act is Act.TAKE}
