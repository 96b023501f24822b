"""The data folder's note of what is running on it, for `doctor` and for recovery after a crash."""

import fcntl
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

from cli.configuration import write_private
from cli.problems import Problem

_FILE = "running.json"


class Child(BaseModel):
    pid: int
    started_at: float  # tells it from a later process with the same pid
    stop_signal: int = signal.SIGTERM

    def find(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if abs(process.create_time() - self.started_at) < 1 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


class Record(BaseModel):
    url: str = ""
    database_url: str | None = None
    redis_url: str | None = None
    children: dict[str, Child] = {}

    def save(self, home: Path) -> None:
        write_private(home / _FILE, self.model_dump_json(indent=2))


def read_record(home: Path) -> Record:
    try:
        return Record.model_validate_json((home / _FILE).read_bytes())
    except (OSError, ValidationError):
        return Record()


@contextmanager
def exclusive_use(home: Path) -> Iterator[None]:
    """Hold the data folder, having stopped whatever a killed predecessor left running on it."""
    with (home / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            where = read_record(home).url or "start-up"
            raise Problem(
                f"Coursewright is already running on {home} (at {where}). "
                "Stop that one, or set COURSEWRIGHT_HOME to another folder."
            ) from None
        stop_all(list(read_record(home).children.values()), patience=10)
        try:
            yield
        finally:
            (home / _FILE).unlink(missing_ok=True)


def stop_all(children: list[Child], *, patience: float) -> None:
    """Ask politely, then insist, with their descendants too."""
    family: list[psutil.Process] = []
    for child in children:
        if process := child.find():
            with suppress(psutil.Error):
                family += [process, *process.children(recursive=True)]
                process.send_signal(child.stop_signal)
    for _ in range(int(patience * 10)):
        if not (family := [process for process in psutil.wait_procs(family, timeout=0.1)[1] if _lives(process)]):
            return
    for process in family:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(family, timeout=2)


def _lives(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
