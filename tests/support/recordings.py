"""Sample recordings, made with ffmpeg and eSpeak."""

import subprocess
import tempfile
from pathlib import Path

from tests.support.pictures import card
from tests.support.reading import require

CAPTIONS = b"""1
00:00:01,000 --> 00:00:03,000
Welcome to the harbour.

2
00:00:06,000 --> 00:00:08,000
Visiting boats tie up

3
00:00:08,000 --> 00:00:10,000
at the eastern pontoon.
"""
SLIDES = [["Mooring at night"], ["The exam is on Tuesday."], ["The exam is on Tuesday.", "Bring a pencil and a ruler."]]
SLIDE_SECONDS = 4


def made(suffix, *options):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["ffmpeg", "-v", "error", *map(str, options), path := Path(folder) / f"made{suffix}"], check=True
        )
        return path.read_bytes()


def sound(source, seconds, suffix=".wav"):
    return made(suffix, "-f", "lavfi", "-i", source, "-t", seconds)


def lecture(suffix=".mp4", *options):
    """Three slides, the last of them the second with one more line, over a steady tone."""
    with tempfile.TemporaryDirectory() as folder:
        for number, lines in enumerate(SLIDES):
            card(*lines).save(f"{folder}/{number}.png")
        slides = ["-framerate", f"1/{SLIDE_SECONDS}", "-i", f"{folder}/%d.png", "-f", "lavfi", "-i", "sine"]
        return made(suffix, *slides, "-t", len(SLIDES) * SLIDE_SECONDS, "-vf", "fps=10,format=yuv420p", *options)


def speech(sentences, seconds):
    """`sentences` maps the second at which each is said to its text."""
    require("espeak-ng")
    with tempfile.TemporaryDirectory() as folder:
        inputs = []
        for at, text in sentences.items():
            subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", f"{folder}/{at}.wav", text], check=True)
            inputs += ["-i", f"{folder}/{at}.wav"]
        delays = "".join(f"[{n}]adelay={at}s[a{n}];" for n, at in enumerate(sentences))
        mix = "".join(f"[a{n}]" for n in range(len(sentences))) + f"amix={len(sentences)}:normalize=0,apad"
        return made(".flac", *inputs, "-filter_complex", delays + mix, "-t", seconds)
