"""The other side of isolation.py. It loads the PDF libraries once, then forks a fresh reader for each assignment.

The worker passes it one end of a new socket. On that, the reader gets its assignment and answers with one event a line.
"""

import errno
import gc
import json
import os
import resource
import signal
import socket
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress

from domain.core.errors import DomainError
from domain.ingestion.reading import Assignment, Lane, NeedsLane
from jobs.reading.desk import Desk
from jobs.reading.documents import read_material

MEMORY_LIMIT_BYTES = 4 * 2**30
PROGRESS_SECONDS = 0.4
BACKGROUND_NICENESS = 19


def main() -> None:
    worker = socket.socket(fileno=int(sys.argv[1]))
    _load_libraries()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that finished readers leave no zombies
    while pipes := socket.recv_fds(worker, 1, 1)[1]:
        if os.fork() == 0:
            try:
                worker.close()
                _serve(pipes[0])
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.close(pipes[0])


def _load_libraries() -> None:
    import jobs.reading.pdf.document  # noqa: F401
    from domain.core.languages import language_of

    language_of("Its model is loaded on first use.")
    gc.freeze()  # or each reader's collector would copy the pages that they share


def _serve(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)
    line = socket.socket(fileno=descriptor)
    assignment = Assignment.model_validate_json(line.makefile("rb").readline())
    _confine(assignment)
    threading.Thread(target=_end_with_worker, args=[line], daemon=True).start()
    telling, reported_at, last_stage = threading.Lock(), time.monotonic(), "READING"

    def tell(event: str, detail: object) -> None:
        nonlocal reported_at, last_stage
        with telling:
            if event == "progress" and isinstance(detail, list):
                if time.monotonic() - reported_at < PROGRESS_SECONDS and detail[1] == last_stage:
                    return
                reported_at, last_stage = time.monotonic(), detail[1]
            line.sendall(json.dumps([event, detail]).encode() + b"\n")

    tell("group", os.getpid())
    try:
        tell("reading", read_material(Desk(assignment, tell)).model_dump(mode="json"))
    except NeedsLane as long_job:
        tell("lane", long_job.lane)
    except DomainError as refusal:
        tell("refusal", refusal.stored())
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        tell("fault", [error.errno, str(error)])  # the server's, and not the file's


def _confine(assignment: Assignment) -> None:
    os.setpgid(0, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.environ["TMPDIR"] = tempfile.tempdir = str(assignment.folder)  # so that what libraries write goes with it
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    if assignment.lane is not Lane.QUICK:
        os.nice(BACKGROUND_NICENESS)


def _end_with_worker(line: socket.socket) -> None:
    with suppress(OSError):
        line.recv(1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
