import os
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from cli.configuration import as_environment
from cli.problems import NETWORK_ADVICE, Problem
from cli.provision.cache import build_once, is_complete, run_logged
from cli.terminal import mark
from domain.core.settings import NO_MODEL, Settings
from jobs.encoder.catalogue import EncoderModel, encoder_models, pictures_folder, screen_folder

PICTURES_PAUSE_SECONDS = 7 * 86400


def ensure_models(settings: Settings) -> None:
    for model in encoder_models(settings).values():
        build_once(model.folder, f"Downloading and compressing {model.name}", partial(_export, settings, model))
    fitted = screen_folder(settings)
    build_once(
        fitted,
        "Fitting the safety screen",
        partial(prepare_model, settings, "fit-screen", settings.safety_model, fitted),
    )
    if settings.picture_model != NO_MODEL:
        place = settings.picture_model, pictures_folder(settings)
        try_model(settings, "pictures", *place, PICTURES_PAUSE_SECONDS, "3D models are found by their words alone.")


def _export(settings: Settings, model: EncoderModel) -> None:
    prepare_model(settings, model.job, model.name, model.folder)
    shutil.rmtree(model.downloads, ignore_errors=True)


def prepare_model(settings: Settings, job: str, name: str, folder: Path, **environment: str) -> None:
    """In a child, so that torch's memory goes when it is done."""
    telemetry = {"HF_HUB_DISABLE_TELEMETRY": os.environ.get("HF_HUB_DISABLE_TELEMETRY", "1")}
    run_logged(
        [sys.executable, "-P", "-m", "cli", "serve", "export-model", job],
        folder.parent / f"export-{job}.log",
        f"Could not download the model {name}. {NETWORK_ADVICE}",
        cwd=folder,
        env=as_environment(settings) | telemetry | environment,
    )


def try_model(settings: Settings, job: str, name: str, folder: Path, pause: float, consequence: str) -> None:
    """For one that can be done without. After a failure it is not tried again for `pause` seconds."""
    failure = folder.with_name(f"{folder.name}.failed")
    if is_complete(folder) or (failure.exists() and time.time() - failure.stat().st_mtime < pause):
        return
    downloads = settings.cache / "downloads" / job
    try:
        build_once(
            folder,
            f"Downloading {name}",
            partial(prepare_model, settings, job, name, folder, HF_HUB_CACHE=str(downloads)),
        )
    except Problem:
        failure.touch()
        mark("•", "yellow", f"Could not download {name}. {consequence} See {folder.parent / f'export-{job}.log'}")
    else:
        shutil.rmtree(downloads, ignore_errors=True)
