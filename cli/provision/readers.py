"""The programs and models that reading materials, preparing 3D models and speaking need."""

import os

from cli.provision.modelling import ensure_modelling
from cli.provision.models import try_model
from cli.provision.programs import FFMPEG, NODE, TESSERACT
from cli.provision.voices import ensure_voices
from domain.core.settings import Settings
from jobs.reading.models import layout_folder, speech_folder

# After a failed download, so that an installation with no internet does not try at every start.
SPEECH_PAUSE_SECONDS = 300
LAYOUT_PAUSE_SECONDS = 7 * 86400


def ensure_readers(settings: Settings) -> str:
    """Returns the PATH on which the programs are found. Everything else works without a model that can't be had."""
    folders = [str(bundle.ensure(settings)) for bundle in (FFMPEG, TESSERACT, NODE)]
    ensure_modelling(settings)
    ensure_voices(settings)
    speech = speech_folder(settings.cache, settings.speech_model)
    try_model(settings, "speech", settings.speech_model, speech, SPEECH_PAUSE_SECONDS, "Recordings will need captions.")
    if settings.pdf_models:
        layout = layout_folder(settings.cache)
        try_model(settings, "layout", "Docling's layout models", layout, LAYOUT_PAUSE_SECONDS, "PDFs are read without.")
    return os.pathsep.join([*folders, os.environ.get("PATH", os.defpath)])
