"""Our own processes, as services."""

import sys
from pathlib import Path

from cli.configuration import as_environment
from cli.processes.supervisor import Service
from domain.core.health import QUEUES
from domain.core.settings import Settings


def encoder_service(settings: Settings) -> Service:
    return _service("encoder", settings, "encoder")


def web_and_workers(settings: Settings) -> list[Service]:
    workers = [_service(f"{queue}-worker", settings, "worker", queue) for queue in QUEUES]
    return [_service("web", settings, "web"), *workers]


def _service(name: str, settings: Settings, *arguments: str) -> Service:
    command: list[str | Path] = [sys.executable, "-P", "-m", "cli", "serve", *arguments]
    # Without the arena limit, every thread keeps a heap of its own and idle memory grows.
    return Service(name, command, settings.home, as_environment(settings) | {"MALLOC_ARENA_MAX": "2"})
