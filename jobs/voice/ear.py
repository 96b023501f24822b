"""Writes down a spoken question with WhisperX. It holds torch, which is why it is a process of its own."""

import base64
import io
import os
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import av
import numpy as np

from jobs.reading.recordings.speech import RATE, SILENT_PEAK, Samples
from jobs.voice.lines import serve

HEAD_START = 1.0  # seconds' worth of evidence for the interface's language
_CONTAINERS = "aac,flac,matroska,mov,mp3,ogg,wav"  # playlists are left out: they name other files and addresses


@cache
def _whisper() -> Any:
    from jobs.reading.recordings.whisper import Whisper

    return Whisper(Path(sys.argv[1]), min(os.cpu_count() or 1, 4))


def hear(asked: dict[str, Any]) -> dict[str, str]:
    """With no sound, it only loads the model."""
    if not asked["sound"]:
        _whisper()
        return {"text": ""}
    try:
        samples = _decoded(base64.b64decode(asked["sound"]), asked["seconds"] + 1)
    except (av.FFmpegError, ValueError, IndexError):
        return {"fault": "unreadable"}
    if len(samples) > (asked["seconds"] + 1) * RATE:
        return {"fault": "long"}
    heard = (
        _whisper().listen(samples, Counter({asked["language"]: HEAD_START})) if abs(samples).max() > SILENT_PEAK else ()
    )
    return {"text": " ".join("".join(each.text for _, words in heard for each in words).split())}


def _decoded(sound: bytes, seconds: int) -> Samples:
    """Up to just past that many seconds."""
    resampler, parts, length = av.AudioResampler("flt", "mono", RATE), [], 0
    with av.open(io.BytesIO(sound), "r", options={"format_whitelist": _CONTAINERS}) as container:
        for frame in container.decode(audio=0):
            for each in resampler.resample(frame):
                parts.append(each.to_ndarray()[0])
                length += each.samples
            if length > seconds * RATE:
                break
    return np.concatenate(parts).astype(np.float32)


if __name__ == "__main__":
    serve(hear)
