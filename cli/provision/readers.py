"""The programs and models that reading materials needs."""

import os
import shutil
import time
from functools import partial
from pathlib import Path

from cli.problems import Problem
from cli.provision.cache import build_once, is_complete
from cli.provision.models import prepare_model
from cli.provision.programs import FFMPEG, NODE, TESSERACT
from cli.terminal import mark
from domain.core.settings import Settings
from jobs.reading.models import layout_folder, speech_folder

# After a failed download, so that an installation with no internet does not try at every start.
SPEECH_PAUSE_SECONDS = 300
LAYOUT_PAUSE_SECONDS = 7 * 86400


def ensure_readers(settings: Settings) -> str:
    """Returns the PATH on which the programs are found. Everything else works without a model that can't be had."""
    folders = [str(bundle.ensure(settings)) for bundle in (FFMPEG, TESSERACT, NODE)]
    speech = speech_folder(settings.cache, settings.speech_model)
    _try(settings, "speech", settings.speech_model, speech, SPEECH_PAUSE_SECONDS, "Recordings will need captions.")
    if settings.pdf_models:
        layout = layout_folder(settings.cache)
        _try(settings, "layout", "Docling's layout models", layout, LAYOUT_PAUSE_SECONDS, "PDFs are read without.")
    return os.pathsep.join([*folders, os.environ.get("PATH", os.defpath)])


def _try(settings: Settings, job: str, name: str, folder: Path, pause: float, consequence: str) -> None:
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
