"""Speaks with Piper. Piper is under the GPL, so it is downloaded apart, and runs in no other process than this."""

import base64
import io
import sys
from functools import lru_cache
from typing import Any

import av
import numpy as np

from jobs.voice.lines import serve

BITS_A_SECOND = 48_000


@lru_cache(maxsize=3)
def _voice(path: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(path, include_alignments=True)


def say(asked: dict[str, str]) -> dict[str, Any]:
    voice = _voice(asked["voice"])
    chunks = list(voice.synthesize(asked["text"], include_alignments=True))
    phonemes = [(each.phoneme, int(each.num_samples)) for chunk in chunks for each in chunk.phoneme_alignments or ()]
    samples = np.concatenate([*(each.audio_int16_array for each in chunks), np.zeros(64, np.int16)])
    return {"mp3": base64.b64encode(_as_mp3(samples, voice.config.sample_rate)).decode(), "phonemes": phonemes}


def _as_mp3(samples: Any, rate: int) -> bytes:
    with av.open(written := io.BytesIO(), "w", format="mp3") as container:
        stream = container.add_stream("libmp3lame", rate=rate, layout="mono", bit_rate=BITS_A_SECOND)
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return written.getvalue()


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    serve(say)
