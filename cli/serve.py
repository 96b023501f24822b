"""One process each. `up` starts these; a larger deployment runs them by itself.

Imports sit inside the commands, so that no process loads what another needs.
"""

import asyncio
import gc
import os
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from cli.configuration import keys_of, load_settings, with_secret
from cli.priority import give_way_to_pages
from cli.problems import Problem
from domain.core.logs import configure_logging
from domain.core.settings import ENV_PREFIX, LOCAL_MODEL, Settings

app = typer.Typer(help="Run one of Coursewright's processes alone.", no_args_is_help=True)

_ADDRESSES = ("database_url", "redis_url", "encoder_url")


@app.command()
def web() -> None:
    """The pages and the API."""
    from cli.provision.frontend import ensure_frontend

    settings = _prepare("web", *_ADDRESSES)
    os.chdir(ensure_frontend(settings))  # Reflex looks for its configuration and pages here
    os.environ.update(
        {"REFLEX_ENV_MODE": "prod", "__REFLEX_SKIP_COMPILE": "1", "__REFLEX_MOUNT_FRONTEND_COMPILED_APP": "1"}
    )
    from cli.listening import listen
    from cli.web import create_web_app

    application = create_web_app(settings, Path(".web/build/client"))
    _spare_the_collector()
    listen(application, settings.host, settings.port, drain_seconds=settings.drain_seconds)


@app.command()
def worker(queue: Annotated[str, typer.Argument(help="interactive or ingestion")]) -> None:
    """A worker for one queue."""
    from cli.provision.readers import ensure_readers
    from domain.core.health import QUEUES
    from jobs.worker import work_until_stopped

    if queue not in QUEUES:
        raise Problem(f"There is no queue named {queue}. Choose {' or '.join(QUEUES)}.")
    settings = _prepare(f"{queue}-worker", *_ADDRESSES)
    if queue == "ingestion":
        os.environ["PATH"] = ensure_readers(settings)
    give_way_to_pages()
    _spare_the_collector()
    asyncio.run(work_until_stopped(settings, queue))


@app.command()
def encoder() -> None:
    """The search and checking models, at COURSEWRIGHT_ENCODER_URL."""
    from cli.listening import listen
    from cli.provision.models import ensure_models
    from jobs.encoder.server import create_app

    settings = _prepare("encoder", "encoder_url")
    ensure_models(settings)
    address = urlsplit(settings.encoder_url or "")
    give_way_to_pages()
    listen(create_app(settings, keys_of(settings).password("encoder")), address.hostname or "", address.port or 80)


@app.command(hidden=True)
def export_model(job: str) -> None:
    from jobs.encoder.catalogue import encoder_models, pictures_folder
    from jobs.reading import models

    settings = load_settings()
    if job == "speech":
        models.prepare_speech_model(settings.cache, settings.speech_model)
    elif job == "layout":
        models.prepare_layout_models(settings.cache)
    elif job == "pictures":
        from jobs.encoder.export_pictures import export_pictures

        export_pictures(settings.picture_model, pictures_folder(settings))
    elif job == "fit-screen":
        from jobs.encoder import inference, screen

        screen.fit(inference.Encoder(encoder_models(settings)["screen"].folder), Path.cwd())
    elif job.startswith("voice-"):
        from jobs.voice.organs import download_voice

        download_voice(job.removeprefix("voice-"), Path.cwd())
    elif job == "language":
        from cli.provision.local_model import download_weights

        download_weights(settings, Path.cwd())
    else:
        from jobs.encoder.export import export

        export(next(model for model in encoder_models(settings).values() if model.job == job))


def _prepare(process: str, *needed: str) -> Settings:
    settings = with_secret(load_settings())
    if missing := [ENV_PREFIX + name.upper() for name in needed if getattr(settings, name) is None]:
        raise Problem(f"Set {', '.join(missing)} to run this process alone, or use `coursewright up`.")
    if settings.model == LOCAL_MODEL and settings.model_url is None and process != "encoder":
        raise Problem("Only `coursewright up` starts Ollama. Set COURSEWRIGHT_MODEL_URL to the one that it runs.")
    configure_logging(process, settings.log_level)
    return settings


def _spare_the_collector() -> None:
    """What start-up made lives for ever, and going through it again stalls every request under way."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
