"""WhisperX: its voice detector finds the speech, and its Whisper writes it down.

Words are timed by Whisper's own attention. WhisperX's aligner would need another large model for each language, and
take as long again.
"""

import os
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from domain.ingestion.decoding import tidy
from jobs.reading.recordings.speech import RATE, Samples
from jobs.reading.recordings.transcript import Spoken

os.environ["PYANNOTE_METRICS_ENABLED"] = "0"  # or it reports each use to its makers
with warnings.catch_warnings(action="ignore"):  # about a decoder that we do not use
    import torch
    from faster_whisper.tokenizer import Tokenizer
    from whisperx.asr import WhisperModel, load_model

WINDOW_SECONDS = 30
SURE_OF_LANGUAGE = 0.9
MIN_LOG_PROBABILITY = -1.3  # below it, Whisper is making words out of music or noise
MAX_COMPRESSION = 2.4  # above it, Whisper is stuck in a loop


class _Model(WhisperModel):  # type: ignore[misc]
    """Encoding is most of the work, and the language, the words and their times all need it."""

    _last: tuple[Any, Any] = (None, None)

    def encode(self, features: Any) -> Any:
        if self._last[0] is not features:
            self._last = features, super().encode(features)
        return self._last[1]


class Whisper:
    def __init__(self, folder: Path, threads: int) -> None:
        torch.set_num_threads(threads)
        self._model = _Model(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        self._pipeline = load_model(
            folder.name, "cpu", compute_type="int8", model=self._model, asr_options={"beam_size": 2}
        )

    def listen(self, samples: Samples, languages: Counter[str]) -> Iterator[tuple[str, list[Spoken]]]:
        """Each stretch of speech, with its language. `languages` weighs those heard so far."""
        detector = self._pipeline.vad_model
        voiced = detector({"waveform": detector.preprocess_audio(samples), "sample_rate": RATE})
        stretches = detector.merge_chunks(voiced, WINDOW_SECONDS, onset=0.5, offset=0.363)
        if stretches and not languages:  # an opening "Right." says little
            self._language(self._features(samples, max(stretches, key=_length)), WINDOW_SECONDS, languages)
        for stretch in stretches:
            features = self._features(samples, stretch)
            language = self._language(features, _length(stretch), languages)
            tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", language)
            if words := self._timed(self._write(features, tokenizer), features, tokenizer, stretch):
                yield language, words

    def _features(self, samples: Samples, stretch: dict[str, float]) -> Any:
        speech = samples[int(stretch["start"] * RATE) : int(stretch["end"] * RATE)][: WINDOW_SECONDS * RATE]
        return self._pipeline.preprocess({"inputs": speech})["inputs"].unsqueeze(0)

    def _language(self, features: Any, seconds: float, languages: Counter[str]) -> str:
        """A speaker may switch, but only a long and clear stretch is believed against what came before."""
        if not self._model.model.is_multilingual:
            return "en"
        token, probability = self._model.model.detect_language(self._model.encode(features))[0][0]
        languages[token[2:-2]] += probability * seconds
        return str(token[2:-2] if probability > SURE_OF_LANGUAGE and seconds > 8 else languages.most_common(1)[0][0])

    def _write(self, features: Any, tokenizer: Tokenizer) -> str:
        usual = self._pipeline.options
        for options in (usual, replace(usual, beam_size=5, no_repeat_ngram_size=4)):
            written = self._model.generate_segment_batched(features, tokenizer, options)
            text: str = written["text"][0]
            if len(text.encode()) < MAX_COMPRESSION * len(zlib.compress(text.encode())):
                break
        return text if written["avg_logprob"][0] > MIN_LOG_PROBABILITY else ""

    def _timed(self, text: str, features: Any, tokenizer: Tokenizer, stretch: dict[str, float]) -> list[Spoken]:
        if not any(map(str.isalnum, text)):
            return []
        tokens = tokenizer.encode(" " + tidy(text))[: self._model.max_length - 8]
        frames = max(16, min(int(_length(stretch) * 100), WINDOW_SECONDS * 100))
        words: list[Spoken] = []
        for each in self._model.find_alignment(tokenizer, [tokens], self._model.encode(features), frames)[0]:
            piece, start, end = each["word"], *(float(each[edge]) + stretch["start"] for edge in ("start", "end"))
            is_new_word = piece.startswith(" ") or (piece[0].isalpha() and piece[0] >= "\u0e00")
            if words and not (is_new_word and piece.strip()):
                words[-1] = words[-1]._replace(
                    text=words[-1].text + piece
                )  # punctuation, or the rest of "self-evident"
            else:
                words.append(Spoken(piece, start, end))
        return [*words[:-1], words[-1]._replace(ends_cue=True)] if words else []


def _length(stretch: dict[str, float]) -> float:
    return stretch["end"] - stretch["start"]
