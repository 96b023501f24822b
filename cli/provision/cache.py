import fcntl
import hashlib
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from cli.problems import Problem
from cli.processes.launcher import launch_command
from cli.terminal import step
from jobs.reading.models import COMPLETE


def fingerprint(parts: Iterable[str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:12]


def is_complete(folder: Path) -> bool:
    return (folder / COMPLETE).exists()


def build_once(folder: Path, doing: str, build: Callable[[], None]) -> Path:
    """Fill a folder of the cache unless that is done. An interrupted build starts over; parallel ones take turns."""
    if is_complete(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with step(doing), (folder.parent / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_complete(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build()
            (folder / COMPLETE).touch()
    return folder


def run_logged(
    command: Sequence[str | Path], log: Path, failure: str, *, cwd: Path, env: Mapping[str, str] | None = None
) -> None:
    with log.open("wb") as output:
        finished = subprocess.run(
            launch_command(command), cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    if finished.returncode:
        raise Problem(f"{failure}\nThe details are in {log}")
