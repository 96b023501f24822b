"""The child's side of isolation.py: `python -m jobs.reading.child ASSIGNMENT` prints one event a line."""

import json
import os
import resource
import signal
import sys
import threading
import time
from contextlib import suppress

from domain.core.errors import DomainError
from domain.ingestion.reading import Assignment, Lane, NeedsLane
from jobs.reading.desk import Desk
from jobs.reading.documents import read_material

MEMORY_LIMIT_BYTES = 4 * 2**30
PROGRESS_SECONDS = 0.4
BACKGROUND_NICENESS = 19


def main() -> None:
    assignment = Assignment.model_validate_json(sys.argv[1])
    # Native parsers print to standard output, so events get a private copy of it.
    events = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)
    _confine(assignment)
    telling, reported_at, last_stage = threading.Lock(), time.monotonic(), "READING"

    def tell(event: str, detail: object) -> None:
        nonlocal reported_at, last_stage
        with telling:
            if event == "progress" and isinstance(detail, list):
                if time.monotonic() - reported_at < PROGRESS_SECONDS and detail[1] == last_stage:
                    return
                reported_at, last_stage = time.monotonic(), detail[1]
            events.write(json.dumps([event, detail]) + "\n")

    try:
        tell("reading", read_material(Desk(assignment, tell)).model_dump(mode="json"))
    except NeedsLane as long_job:
        tell("lane", long_job.lane)
    except DomainError as refusal:
        tell("refusal", refusal.stored())
    except OSError as error:
        if error.errno is None:
            raise
        tell("fault", [error.errno, str(error)])  # the server's, such as a full disk, and not the file's


def _confine(assignment: Assignment) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread's buffers would count against the limit
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    if assignment.lane is not Lane.QUICK:
        os.nice(BACKGROUND_NICENESS)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
