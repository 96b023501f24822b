import os
import shutil
import sys
from functools import partial
from pathlib import Path

from cli.configuration import as_environment
from cli.problems import NETWORK_ADVICE
from cli.provision.cache import build_once, run_logged
from domain.core.settings import Settings
from jobs.encoder.catalogue import EncoderModel, encoder_models


def ensure_models(settings: Settings) -> None:
    for model in encoder_models(settings).values():
        build_once(model.folder, f"Downloading and compressing {model.name}", partial(_export, settings, model))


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
