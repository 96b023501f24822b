import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import httpx

from cli.configuration import keys_of, with_secret, writable_folder
from cli.problems import Problem
from cli.processes.application import encoder_service, web_and_workers
from cli.processes.ports import check_port, free_port
from cli.processes.record import exclusive_use
from cli.processes.stores import STORES, check_storage, migrate, start_stores
from cli.processes.supervisor import Supervisor
from cli.provision import local_model
from cli.provision.fonts import ensure_fonts
from cli.provision.frontend import PROJECT, ensure_frontend
from cli.provision.models import ensure_models
from cli.provision.readers import ensure_readers
from cli.terminal import console, mark, step
from domain.core.settings import LOCAL_MODEL, Settings

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_WATCHED = ("api", "cli", "domain", "jobs", "migrations", "scene_dsl", "ui")


def run_everything(settings: Settings, *, reload: bool, once_ready: Callable[[Settings], None] | None = None) -> None:
    writable_folder(settings.cache, "CACHE")
    with exclusive_use(writable_folder(settings.home, "HOME")):
        check_port(settings.host, settings.port)
        supervisor = Supervisor(settings.home)
        try:
            with _interruptible():
                settings = _start(with_secret(settings), supervisor)
                _greet(settings)
                if once_ready:
                    threading.Thread(target=_reporting, args=(once_ready, settings), daemon=True).start()
                if reload:
                    _tend_and_reload(settings, supervisor)
                while True:
                    supervisor.tend()
                    time.sleep(0.2)
        finally:
            supervisor.stop_everything(last=STORES)
    with suppress(OSError):  # the terminal may have closed
        console.print("\nStopped.")


def _reporting(errand: Callable[[Settings], None], settings: Settings) -> None:
    try:
        errand(settings)
    except Problem as problem:
        mark("✗", "red", str(problem))


def _start(settings: Settings, supervisor: Supervisor) -> Settings:
    check_storage(settings)
    ensure_readers(settings)
    ensure_fonts(settings)
    ensure_frontend(settings)
    if settings.encoder_url is None:
        ensure_models(settings)
        settings = settings.model_copy(update={"encoder_url": f"http://127.0.0.1:{free_port()}"})
        supervisor.start(encoder_service(settings))
    if settings.model == LOCAL_MODEL and settings.model_url is None:
        settings = _start_ollama(settings, supervisor)
    supervisor.record.url = settings.local_url
    settings = start_stores(settings, supervisor)
    with step("Starting the web server, the workers and the encoders"):
        check_port(settings.host, settings.port)  # again, since a first start takes minutes
        for service in web_and_workers(settings):
            supervisor.start(service)
        with httpx.Client(trust_env=False) as client:
            supervisor.wait_until(lambda: _is_healthy(client, settings), "Coursewright")
    return settings


def _start_ollama(settings: Settings, supervisor: Supervisor) -> Settings:
    service, url = local_model.ollama_service(settings)
    supervisor.start(service)
    supervisor.wait_until(lambda: local_model.is_answering(url), "Ollama")
    return settings.model_copy(update={"model_url": url})


def _is_healthy(client: httpx.Client, settings: Settings) -> bool:
    try:
        return client.get(f"{settings.local_url}/health").is_success
    except httpx.TransportError:
        return False


def _greet(settings: Settings) -> None:
    console.print(f"\nCoursewright is ready at {settings.public_url or settings.local_url}", style="bold")
    if settings.is_exposed:
        question = {"query": "{ installation { needsSetup } }"}
        reply = httpx.post(f"{settings.local_url}/graphql", json=question, trust_env=False, timeout=30)
        if reply.json()["data"]["installation"]["needsSetup"]:
            from domain.identity.accounts import setup_token

            console.print(f"To create the first account, enter this set-up token: {setup_token(keys_of(settings))}")
    console.print(f"Your data and logs are in {settings.home}. Press Ctrl-C to stop.")


def _tend_and_reload(settings: Settings, supervisor: Supervisor) -> None:
    import watchfiles

    folders = [PROJECT / name for name in _WATCHED]
    for changes in watchfiles.watch(*folders, rust_timeout=300, yield_on_timeout=True):
        supervisor.tend()
        if not changes:
            continue
        mark("↻", "cyan", ", ".join(sorted({str(Path(path).relative_to(PROJECT)) for _, path in changes})[:3]))
        try:
            ensure_frontend(settings)
            migrate(settings)
        except Problem as problem:
            mark("✗", "red", str(problem))
            continue
        services = web_and_workers(settings)
        if "encoder" in supervisor.record.children and any("/jobs/encoder/" in path for _, path in changes):
            services.append(encoder_service(settings))
        supervisor.stop([service.name for service in services])
        for service in services:
            supervisor.start(service)


@contextmanager
def _interruptible() -> Iterator[None]:
    """The first stop signal ends the block. Later ones are ignored, so that shutting down is never cut short."""

    def interrupt(*_: object) -> NoReturn:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in _STOP_SIGNALS:
        if number is not signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # respect nohup
            signal.signal(number, interrupt)
    with suppress(KeyboardInterrupt):
        yield
