"""Piper, and a voice for each language that is to be spoken."""

import sys

from cli.problems import NETWORK_ADVICE, Problem
from cli.provision.cache import build_once, run_logged
from cli.provision.models import try_model
from cli.terminal import mark
from domain.core.settings import Settings
from jobs.voice.organs import PIPER, piper_folder, voice_folders

PAUSE_SECONDS = 3600


def ensure_voices(settings: Settings) -> None:
    """Everything else works without them."""
    folder, voices = piper_folder(settings), voice_folders(settings)

    def install() -> None:
        command = [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "install",
            "--python",
            sys.executable,
            "--no-deps",
            "--target",
            str(folder),
        ]
        failure = f"Could not download Piper, so there is no local voice. {NETWORK_ADVICE}"
        run_logged([*command, *PIPER], folder.parent / "piper.log", failure, cwd=folder)

    try:
        if voices:
            build_once(folder, "Downloading Piper, which is under the GPL", install)
    except Problem as problem:
        return mark("•", "yellow", str(problem))
    for name, own in voices.items():
        try_model(settings, f"voice-{name}", name, own, PAUSE_SECONDS, "That language won't be spoken.")
    return None
