"""The child's side of isolation.py: `python -m jobs.reading.child FORMAT PATH` prints one event a line."""

import json
import os
import resource
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from domain.core.errors import DomainError
from domain.materials.entities import Format

MEMORY_LIMIT_BYTES = 4 * 2**30
PROGRESS_SECONDS = 0.4


def main() -> None:
    # Native parsers print to standard output, so events get a private copy of it.
    events = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread's buffers would count against the limit
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()
    reported_at = time.monotonic()

    def progress(share: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > PROGRESS_SECONDS:
            reported_at = time.monotonic()
            events.write(f"progress {share}\n")

    from jobs.reading.documents import read_document

    try:
        events.write(f"reading {read_document(Path(sys.argv[2]), Format(sys.argv[1]), progress).model_dump_json()}\n")
    except DomainError as refusal:
        events.write(f"refusal {json.dumps(refusal.stored())}\n")


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main()
