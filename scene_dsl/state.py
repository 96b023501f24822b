"""Everything about an attempt that can change."""

from typing import NamedTuple

from scene_dsl.schema import Json

HOME, HELD = "", "*"  # where a portable thing is, if not in a socket
CLOSED, OPEN, LOCKED = range(3)
IDLE, RUNNING, EXPIRED = range(3)
COMPLETED, FAILED = "completed", "failed"


class State(NamedTuple):
    """`values` and `places` are in the order of the world's slots and portable things. Sets are bits."""

    cell: int
    values: tuple[int, ...]
    places: tuple[str, ...]
    deadlines: tuple[float, ...]  # by timer, and of meaning only while it runs
    done: int = 0
    made: int = 0
    hurried: int = 0  # steps that were tried too early
    clock: float = 0
    ending: str = ""

    def as_json(self) -> Json:
        return self._asdict()

    @classmethod
    def from_json(cls, stored: Json) -> "State":
        return cls(**{name: tuple(each) if isinstance(each, list) else each for name, each in stored.items()})  # type: ignore[arg-type]
