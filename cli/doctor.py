"""Looks an installation over, and changes nothing."""

import os
import platform
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import httpx
import psutil

from cli.problems import Problem
from cli.processes.ports import check_port
from cli.processes.postgres import connection_fault
from cli.processes.record import read_record
from cli.processes.stores import bucket_fault, redis_fault
from cli.provision import programs
from cli.provision.cache import is_complete
from cli.provision.frontend import build_folder
from cli.provision.local_model import OLLAMA
from cli.terminal import mark
from domain.core.settings import LOCAL_MODEL, Settings
from jobs.encoder.catalogue import encoder_models
from jobs.reading.models import layout_folder, speech_folder
from jobs.reading.office import libreoffice

Finding = tuple[Literal["fine", "note", "fault"], str]

GB = 2**30
_MARKS = {"fine": ("✓", "green"), "note": ("•", "yellow"), "fault": ("✗", "red")}


def examine(settings: Settings) -> bool:
    """Print each finding, and return whether none was a fault."""
    is_well = True
    for check in (_machine, _downloads, _services):
        for verdict, text in check(settings):
            mark(*_MARKS[verdict], text)
            is_well &= verdict != "fault"
    return is_well


def _machine(settings: Settings) -> Iterator[Finding]:
    yield "fine", f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    memory = psutil.virtual_memory().total / GB
    if memory < 3.5:
        yield "note", f"{memory:.1f} GB of memory. The first start needs about 4 GB."
    else:
        yield "fine", f"{memory:.0f} GB of memory"
    for label, setting, folder in (("Data", "HOME", settings.home), ("Cache", "CACHE", settings.cache)):
        existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
        free = shutil.disk_usage(existing).free / GB
        if not (existing.is_dir() and os.access(existing, os.W_OK)):
            yield "fault", f"{label} folder {folder} can't be written. Change its owner, or set COURSEWRIGHT_{setting}."
        elif free < 1:
            yield "fault", f"{label} folder {folder} has only {free:.1f} GB free. Make some room."
        else:
            yield "fine", f"{label} folder {folder}, {free:.0f} GB free"


def _downloads(settings: Settings) -> Iterator[Finding]:
    bundles = [programs.NODE, programs.FFMPEG, programs.TESSERACT]
    bundles += [programs.POSTGRES] * (not settings.database_url) + [programs.REDIS] * (not settings.redis_url)
    bundles += [OLLAMA] * (settings.model == LOCAL_MODEL and not settings.model_url)
    needed: dict[str, Path] = {bundle.label: bundle.prefix(settings) for bundle in bundles}
    needed |= {model.name: model.folder for model in encoder_models(settings).values() if not settings.encoder_url}
    needed[settings.speech_model] = speech_folder(settings.cache, settings.speech_model)
    needed["Web pages"] = build_folder(settings)
    for label, folder in needed.items():
        yield ("fine", f"{label}: ready") if is_complete(folder) else ("note", f"{label}: the next start prepares this")
    if settings.pdf_models and not is_complete(layout_folder(settings.cache)):
        yield "note", "Docling's layout models are not downloaded, so PDFs are read without them"
    if not libreoffice.find():
        yield "note", "LibreOffice is not installed, so slides are drawn plainly and older office formats are refused"


def _services(settings: Settings) -> Iterator[Finding]:
    for name, url, probe in (
        ("COURSEWRIGHT_DATABASE_URL", settings.database_url, connection_fault),
        ("COURSEWRIGHT_REDIS_URL", settings.redis_url, redis_fault),
    ):
        if url:
            fault = probe(url)
            yield ("fault", f"{name} doesn't answer: {fault}") if fault else ("fine", f"{name} answers")
    if settings.s3_bucket:
        fault = bucket_fault(settings)
        yield (
            ("fault", f"COURSEWRIGHT_S3_BUCKET can't be used: {fault}") if fault else ("fine", "The S3 bucket answers")
        )
    record = read_record(settings.home)
    if any(child.find() for child in record.children.values()):
        yield from _health(record.url, settings.home / "logs")
        return
    try:
        check_port(settings.host, settings.port)
    except Problem as problem:
        yield "fault", str(problem)
    else:
        yield "fine", f"Not running, and port {settings.port} is free"


def _health(url: str, logs: Path) -> Iterator[Finding]:
    try:
        parts = httpx.get(f"{url}/health", trust_env=False, timeout=10).json()["parts"]
    except (httpx.HTTPError, ValueError, KeyError):
        yield "fault", f"Started, but {url} doesn't answer. Wait if it is still starting, or see {logs}"
        return
    yield "fine", f"Running at {url}"
    for part, is_up in parts.items():
        yield ("fine", f"{part} answers") if is_up else ("fault", f"{part} doesn't answer. See {logs}")
