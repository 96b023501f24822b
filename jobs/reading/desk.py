"""What a reader works with: its assignment, the facts that it has found, and a line to the worker."""

import json
import os
from collections.abc import Callable
from typing import TypeVar

from pydantic import TypeAdapter

from domain.ingestion.reading import Assignment, Lane, NeedsLane, Reading

T = TypeVar("T")

MAX_CORES = 4


class Desk:
    def __init__(self, assignment: Assignment, tell: Callable[[str, object], None] = lambda *_: None) -> None:
        self.assignment = assignment
        self.reading = Reading(format=assignment.format)
        available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.cores = min(available, MAX_CORES)
        self._tell = tell

    def progress(self, share: float, stage: str = "READING") -> None:
        self._tell("progress", [min(share, 1), stage])

    def needs(self, lane: Lane) -> None:
        """Say so before slow work. The reading then starts again in that lane, unless it is out of the quick one."""
        if self.assignment.lane is Lane.QUICK:
            raise NeedsLane(lane)

    def remember(self, key: str, shape: TypeAdapter[T], work_out: Callable[[], T]) -> T:
        """Do a piece of slow work, unless an interrupted attempt has done it."""
        path = self.assignment.piece(key)
        if not path.exists():
            path.write_bytes(shape.dump_json(work_out()))
            self._tell("piece", key)
        return shape.validate_python(json.loads(path.read_bytes()))
