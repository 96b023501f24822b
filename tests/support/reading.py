"""Runs a reader in this process."""

import os
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from domain.core.settings import Settings
from domain.ingestion.formats import detect_format
from domain.ingestion.reading import Assignment, Lane
from jobs.reading.desk import Desk
from jobs.reading.documents import read_material


def assignment_for(parent, name, content, *, captions=None, **options):
    settings = Settings()
    options = {"lane": Lane.LONG, "cache": settings.cache, "speech_model": settings.speech_model, **options}
    assignment = Assignment(
        folder=Path(tempfile.mkdtemp(dir=parent)),
        format=detect_format(name, content[:4096], len(content)),
        has_captions=captions is not None,
        **options,
    )
    assignment.source.write_bytes(content)
    assignment.captions.write_bytes(captions or b"")
    return assignment


def read_file(parent, name, content, **options):
    assignment = assignment_for(parent, name, content, **options)
    facts = dict(read_material(Desk(assignment)))
    blocks = list(assignment.read_blocks())
    texts, kinds = [block.text for block in blocks], [(block.kind, block.text) for block in blocks]
    return SimpleNamespace(blocks=blocks, texts=texts, kinds=kinds, assignment=assignment, **facts)


def require(program):
    """CI installs every optional program, and there a missing one is a failure."""
    if not shutil.which(program):
        (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"this test needs {program}")
