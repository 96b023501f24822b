"""A recording's words, a few minutes at a time, so that memory is flat and a restart carries on."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, TypeAdapter

from domain.core.errors import Unavailable
from jobs.reading.desk import Desk
from jobs.reading.models import is_ready, speech_folder
from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.bounds import MAX_SECONDS
from jobs.reading.recordings.ffmpeg import Recording
from jobs.reading.recordings.transcript import Spoken

if TYPE_CHECKING:
    from jobs.reading.recordings.whisper import Whisper

RATE = 16_000
PIECE_SECONDS = 120
CUT_WITHIN_SECONDS = 15
SILENT_PEAK = 0.002  # of full scale, or -54 dB

Samples = np.typing.NDArray[np.float32]


class Heard(BaseModel):
    words: list[Spoken] = []
    languages: dict[str, float] = {}  # and the seconds spoken in each
    has_sound: bool = False


_HEARD = TypeAdapter(Heard)


def decode_sound(desk: Desk, recording: Recording) -> Path:
    """Mono 16-bit samples on disk. Gaps are filled, so that a sample's place is its time."""
    assert recording.sound
    path = desk.assignment.folder / "sound"
    options = ["-map", f"0:{recording.sound['index']}", "-t", str(MAX_SECONDS), "-ac", "1", "-f", "s16le"]
    ffmpeg.convert(
        recording, path, lambda _: desk.progress(0), *options, "-af", f"aresample={RATE}:async=1:first_pts=0"
    )
    return path


def transcribe(desk: Desk, sound: Path, share: float) -> Heard:
    whole, total = Heard(), sound.stat().st_size // 2
    languages: Counter[str] = Counter()

    @cache
    def whisper() -> "Whisper":
        folder = speech_folder(desk.assignment.cache, desk.assignment.speech_model)
        if not is_ready(folder):
            raise Unavailable("The server has no speech model. Its administrator can restart it online to get one.")
        from jobs.reading.recordings.whisper import Whisper

        return Whisper(folder, desk.cores)

    def hear(first: int, samples: Samples) -> Heard:
        heard = Heard(has_sound=bool(np.abs(samples).max() > SILENT_PEAK))
        for language, words in whisper().listen(samples, Counter(languages)) if heard.has_sound else ():
            heard.words += [
                word._replace(start=word.start + first / RATE, end=word.end + first / RATE) for word in words
            ]
            heard.languages[language] = heard.languages.get(language, 0) + words[-1].end - words[0].start
            desk.progress(share * heard.words[-1].end * RATE / total, "TRANSCRIBING")
        return heard

    for first, samples in _pieces(sound, total):
        desk.progress(share * first / total, "TRANSCRIBING")
        piece = desk.remember(f"speech-{first}", _HEARD, partial(hear, first, samples))
        whole.words += piece.words
        whole.has_sound |= piece.has_sound
        languages.update(piece.languages)
    whole.languages = dict(languages)
    return whole


def _pieces(sound: Path, total: int) -> Iterator[tuple[int, Samples]]:
    """Each ends at the quietest moment near its full length, so that no word is cut."""
    first, frame = 0, RATE // 4
    while first < total:
        longest = (PIECE_SECONDS + CUT_WITHIN_SECONDS) * RATE
        samples: Samples = (np.fromfile(sound, np.int16, longest, offset=2 * first) / 2**15).astype(np.float32)
        if first + len(samples) < total:
            ending = samples[(PIECE_SECONDS - CUT_WITHIN_SECONDS) * RATE : PIECE_SECONDS * RATE]
            quietest = int(np.square(ending).reshape(-1, frame).sum(axis=1).argmin())
            samples = samples[: (PIECE_SECONDS - CUT_WITHIN_SECONDS) * RATE + quietest * frame + frame // 2]
        yield first, samples
        first += len(samples)
