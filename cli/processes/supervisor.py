import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from cli.problems import Problem
from cli.processes.launcher import AS_IS, launch_command
from cli.processes.record import Child, Record, stop_all
from cli.terminal import mark

STEADY_SECONDS = 20  # a child that lived this long was not failing to start
MAX_PAUSE_SECONDS = 15
MAX_START_FAILURES = 3
MAX_LOG_BYTES = 20 * 2**20


@dataclass
class Service:
    name: str
    command: Sequence[str | Path]
    cwd: Path = Path("/")
    env: Mapping[str, str] | None = None
    identity: str = AS_IS
    stop_signal: signal.Signals = signal.SIGTERM
    before_start: Callable[[], None] = lambda: None

    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    started_at: float = field(default=0, init=False)
    failures: int = field(default=0, init=False)
    restart_at: float = field(default=0, init=False)


class Supervisor:
    """Keeps services running. Use it from the main thread: children are tied to the thread that starts them."""

    def __init__(self, home: Path) -> None:
        self.record = Record()
        self._home, self._logs = home, home / "logs"
        self._logs.mkdir(mode=0o700, exist_ok=True)
        self._services: dict[str, Service] = {}

    def start(self, service: Service) -> None:
        self._services[service.name] = service
        service.before_start()
        with self._log(service).open("ab") as log:
            service.process = subprocess.Popen(
                launch_command(service.command, identity=service.identity, stop_signal=service.stop_signal),
                cwd=service.cwd,
                env=service.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C reaches us alone, and we stop things in order
            )
        service.started_at = time.monotonic()
        pid = service.process.pid
        self.record.children[service.name] = Child(
            pid=pid, started_at=psutil.Process(pid).create_time(), stop_signal=service.stop_signal
        )
        with suppress(OSError):  # a full disk is no reason not to restart
            self.record.save(self._home)

    def wait_until(self, is_ready: Callable[[], bool], what: str, *, seconds: float = 180) -> None:
        deadline = time.monotonic() + seconds
        while not is_ready():
            self.tend()
            for service in self._services.values():
                if service.failures >= MAX_START_FAILURES:
                    last_words = "\n".join(self._log(service).read_text(errors="replace").splitlines()[-8:])
                    raise Problem(f"{service.name} keeps stopping. The end of {self._log(service)}:\n{last_words}")
            if time.monotonic() > deadline:
                raise Problem(f"{what} did not start within {seconds:.0f} s. See the logs in {self._logs}")
            time.sleep(0.1)

    def tend(self) -> None:
        """Restart what has died, pausing longer each time it dies young."""
        now = time.monotonic()
        for service in self._services.values():
            if service.process and (status := service.process.poll()) is not None:
                service.failures = service.failures + 1 if now - service.started_at < STEADY_SECONDS else 0
                service.process = None
                service.restart_at = now + min(0.25 * 2 ** min(service.failures, 10), MAX_PAUSE_SECONDS)
                how = f"signal {-status}" if status < 0 else f"status {status}"
                mark("!", "yellow", f"{service.name} stopped ({how}); restarting it. See {self._log(service)}")
            if service.process is None and now >= service.restart_at:
                self.start(service)
            self._trim_log(service)

    def stop(self, names: Sequence[str]) -> None:
        services = [self._services.pop(name) for name in names if name in self._services]
        stop_all([self.record.children.pop(s.name) for s in services if s.name in self.record.children], patience=15)
        for service in services:
            if service.process:
                service.process.poll()

    def stop_everything(self, *, last: Sequence[str]) -> None:
        self.stop([name for name in self._services if name not in last])
        self.stop(last)

    def _log(self, service: Service) -> Path:
        return self._logs / f"{service.name}.log"

    def _trim_log(self, service: Service) -> None:
        """Copied and emptied in place, because the child keeps the file open."""
        log = self._log(service)
        try:
            if log.stat().st_size > MAX_LOG_BYTES:
                shutil.copy(log, log.with_suffix(".log.1"))
                os.truncate(log, 0)
        except OSError:
            return  # a full disk or a deleted log is no reason to stop serving
