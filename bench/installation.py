"""A real `coursewright up` on a data folder and a port of its own."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import UUID

import httpx
import psutil
import psycopg

from bench.client import Client
from cli.processes.ports import free_port
from cli.processes.record import Record, read_record
from domain.core.principal import GUEST
from domain.core.settings import ENV_PREFIX, Settings
from domain.core.work import UnitOfWork
from domain.identity.sign_ins import principal_of
from jobs.broker import connect

FIRST_START_SECONDS = 1800  # it may have to download everything
_INHERITED = ("COURSEWRIGHT_CACHE", "COURSEWRIGHT_CONDA_CHANNEL")


def clean_environment() -> dict[str, str]:
    """Without the settings of whoever runs this, which might point at a database that matters."""
    return {
        name: value for name, value in os.environ.items() if not name.startswith("COURSEWRIGHT_") or name in _INHERITED
    }


class Installation:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self.home, self._console, port = folder / "home", folder / "console.log", free_port()
        self.url = f"http://127.0.0.1:{port}"
        own = {"COURSEWRIGHT_HOME": str(self.home), "COURSEWRIGHT_PORT": str(port), "COURSEWRIGHT_OPEN_SIGNUP": "true"}
        own["COURSEWRIGHT_PDF_MODELS"] = "false"  # so that results do not depend on what could be downloaded
        own |= {"COURSEWRIGHT_PICTURE_MODEL": "none", "COURSEWRIGHT_ASSET_SOURCES": "none"}
        own |= {"COURSEWRIGHT_RESEARCH_SERVICES": "none", "COURSEWRIGHT_RATE_LIMITS": "false"}
        self.environment = {**clean_environment(), **own, **environment}
        self.http = httpx.AsyncClient(base_url=self.url, timeout=120, trust_env=False)
        self.wrapper: list[str] = []  # a command that runs ours
        self.supervisor: subprocess.Popen[bytes] | None = None

    @property
    def output(self) -> str:
        return self._console.read_text()

    @property
    def record(self) -> Record:
        return read_record(self.home)

    def launch(self, *arguments: str) -> subprocess.Popen[bytes]:
        with self._console.open("wb") as console:
            command = [*self.wrapper, sys.executable, "-m", "cli", *arguments]
            return subprocess.Popen(command, cwd="/", env=self.environment, stdout=console, stderr=console)

    async def run(self, *arguments: str) -> int:
        """A command that is expected to end by itself."""
        process = self.launch(*arguments)
        try:
            return await asyncio.to_thread(process.wait, FIRST_START_SECONDS)
        finally:
            process.terminate()

    async def start(self) -> None:
        self.supervisor = self.launch("up")
        async with asyncio.timeout(FIRST_START_SECONDS):
            while "Ctrl-C" not in self.output:
                if self.supervisor.poll() is not None:
                    raise RuntimeError(f"coursewright up ended:\n{self.output}")
                await asyncio.sleep(0.05)

    async def stop(self, how: signal.Signals = signal.SIGINT) -> int | None:
        if self.supervisor is None:
            return None
        self.supervisor.send_signal(how)
        return await asyncio.to_thread(self.supervisor.wait, 60)

    async def wait_until_healthy(self) -> None:
        async with asyncio.timeout(120):
            while True:
                with suppress(httpx.TransportError):
                    if (await self.http.get("/health")).is_success:
                        return
                await asyncio.sleep(0.2)

    async def kill(self, name: str) -> None:
        """Returns once it has been replaced, and everything answers."""
        victim = self.child(name)
        victim.kill()
        while self.record.children[name].pid == victim.pid:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await self.wait_until_healthy()

    def child(self, name: str) -> psutil.Process:
        return psutil.Process(self.record.children[name].pid)

    @asynccontextmanager
    async def inside(self, author: Client) -> AsyncIterator[UnitOfWork]:
        """The domain's own view, as that author, for what the API does not show."""
        given = self.child("web").environ()
        values = {name: given[key] for name in Settings.model_fields if (key := ENV_PREFIX + name.upper()) in given}
        runtime = connect(Settings.model_validate(values))
        try:
            async with runtime.work(GUEST) as work:
                await work.act_as(await principal_of(work, UUID((await author.query("{ viewer { id } }"))["id"])))
                yield work
        finally:
            await runtime.close()

    def connect_as_owner(self) -> psycopg.Connection[Any]:
        return psycopg.connect((self.record.database_url or "").replace("+psycopg", ""), autocommit=True)

    async def author(self) -> Client:
        return await (await Client(self.http).sign_up()).become_author()


@asynccontextmanager
async def temporary_installation(**environment: str) -> AsyncIterator[Installation]:
    """Not yet started. Everything it ran and stored is gone afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="coursewright-"))
    folder.chmod(0o711)  # under root, Postgres runs as another account
    installation = Installation(folder, environment)
    try:
        yield installation
    finally:
        await installation.http.aclose()
        await installation.stop()
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
