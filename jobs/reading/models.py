"""The models that readers use: where each lies in the cache, and how it gets there."""

import shutil
from pathlib import Path

COMPLETE = ".complete"

_PINNED_REVISIONS = {"openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d"}


def speech_folder(cache: Path, name: str) -> Path:
    return cache / "models" / f"{name.strip('/').replace('/', '--')}-int8"


def layout_folder(cache: Path) -> Path:
    return cache / "models" / "docling-layout-and-tables"


def is_ready(folder: Path) -> bool:
    return (folder / COMPLETE).exists()


def prepare_speech_model(cache: Path, name: str) -> None:
    """Converts a Whisper checkpoint, from Hugging Face or a folder, to the int8 form that WhisperX runs."""
    from ctranslate2.converters import TransformersConverter

    folder = speech_folder(cache, name)
    extras = ["tokenizer.json", "preprocessor_config.json"]
    converter = TransformersConverter(name, copy_files=extras, revision=_PINNED_REVISIONS.get(name))
    converter.convert(str(folder / "converted"), quantization="int8")
    for path in (folder / "converted").iterdir():
        shutil.move(path, folder)


def prepare_layout_models(cache: Path) -> None:
    from docling.utils.model_downloader import download_models

    download_models(layout_folder(cache), with_code_formula=False, with_picture_classifier=False, with_rapidocr=False)
