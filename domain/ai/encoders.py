"""Client of the encoder process, which holds the small local models."""

import asyncio
import base64
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

import httpx

from domain.ai.metering import PAUSED_TASKS, Meter
from domain.core.errors import Unavailable
from domain.core.runtime import Runtime
from domain.core.settings import NO_MODEL

RESTART_PATIENCE_SECONDS = 30
MARKER_TOKENS = 8  # that a tokeniser puts around a text

# What each model was trained on, by its own card. Any other is taken for English unless a setting says more.
_TRAINED_LANGUAGES = {
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": (
        "ar bn de en es fa fr he hi id it ja ko mr nl pl ps pt ru sv sw ta tr uk ur vi zh"
    )
}


class Answer(NamedTuple):
    start: int
    end: int
    log_odds: float  # against there being no answer


class Reading(NamedTuple):
    """What the safety screen's classifier makes of a text."""

    category: str
    score: float
    is_worrying: bool
    is_clear: bool  # past the higher threshold


@dataclass(frozen=True)
class Ruler:
    """Measures texts in the embedding model's tokens."""

    runtime: Runtime
    window: int  # how many of a passage's tokens the model reads

    async def count(self, texts: Sequence[str]) -> list[int]:
        """A text that overflows the window may be undercounted, but never so as to fit."""
        counts: list[int] = (await _post(self.runtime, "/count", {"texts": texts}))["results"] if texts else []
        return counts


async def ruler(runtime: Runtime) -> Ruler:
    return Ruler(runtime, (await _post(runtime, "/count", {"texts": []}))["window"])


async def embed_query(meter: Meter, text: str) -> list[float]:
    return (await embed_queries(meter, [text]))[0]


async def embed_queries(meter: Meter, texts: Sequence[str]) -> list[list[float]]:
    vectors: list[list[float]] = await _call(meter, "/embed", texts=texts, role="query", urgent=True)
    return vectors


async def embed_passages(meter: Meter, texts: Sequence[str], *, urgent: bool = False) -> list[list[float]]:
    """Unit vectors. `urgent` means that a person is waiting, and goes ahead of ingestion."""
    vectors: list[list[float]] = await _call(meter, "/embed", texts=texts, role="document", urgent=urgent)
    return vectors


async def embed_pictures(meter: Meter, pictures: Sequence[bytes]) -> list[list[float]]:
    """Unit vectors, or none at all where there is no picture model."""
    encoded = [base64.b64encode(each).decode() for each in pictures]
    vectors: list[list[float]] = await _call(meter, "/pictures", texts=encoded, role="document")
    return vectors


async def imagine(meter: Meter, words: str) -> list[float] | None:
    """The vector that a picture of them would have."""
    return next(iter(await _call(meter, "/pictures", texts=[words], role="query")), None)


async def speak(meter: Meter, text: str, language: str) -> dict[str, Any] | None:
    """An `mp3`, and its `phonemes` with their lengths. None if no voice is installed for the language."""
    return next(iter(await _call(meter, "/speak", texts=[text], language=language)), None)


async def hear(meter: Meter, sound: bytes, language: str, seconds: int) -> dict[str, Any]:
    """The `text`, or a `fault`."""
    encoded = base64.b64encode(sound).decode()
    return dict((await _call(meter, "/hear", texts=[encoded], language=language, seconds=seconds))[0])


async def rerank(meter: Meter, query: str, texts: Sequence[str]) -> list[float]:
    """How well each text answers the query, as a logit."""
    scores: list[float] = await _call(meter, "/rerank", query=query, texts=texts)
    return scores


async def screen(meter: Meter, texts: Sequence[str]) -> list[Reading]:
    return [Reading(*each) for each in await _call(meter, "/screen", texts=texts)]


def can_read(runtime: Runtime, *languages: str | None) -> bool:
    return _knows(runtime.settings.reader_model, runtime.settings.reader_languages, languages)


async def read(meter: Meter, query: str, texts: Sequence[tuple[str, Sequence[tuple[int, int]]]]) -> list[list[Answer]]:
    """For each text and each of its spans, the words that come closest to answering the query."""
    return [[Answer(*each) for each in found] for found in await _call(meter, "/read", query=query, texts=texts)]


def can_entail(runtime: Runtime, *languages: str | None) -> bool:
    return _knows(runtime.settings.entailment_model, runtime.settings.entailment_languages, languages)


async def entail(meter: Meter, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """The probability that each pair's second text follows from its first."""
    chances: list[float] = await _call(meter, "/entail", texts=pairs)
    return chances


def _knows(model: str, stated: str | None, languages: Sequence[str | None]) -> bool:
    known = (stated or _TRAINED_LANGUAGES.get(model, "en")).replace(",", " ").split()
    return model != NO_MODEL and all(language in known for language in languages)


async def _call(meter: Meter, path: str, **body: Any) -> Any:
    if not body["texts"]:
        return []
    await meter.work.commit()
    async with meter.reserving(_most_tokens(body)) if meter.task in PAUSED_TASKS else nullcontext():
        reply = await _post(meter.work.runtime, path, body)
        if reply["results"]:
            await meter.record(reply["model"], reply["tokens"])
    return reply["results"]


def _most_tokens(body: dict[str, Any]) -> int:
    """No token is shorter than a byte, and a query is read once with each text."""
    return sum(len(f"{body.get('query', '')}{each}".encode(errors="replace")) + MARKER_TOKENS for each in body["texts"])


async def _post(runtime: Runtime, path: str, body: dict[str, Any]) -> Any:
    for _ in range(RESTART_PATIENCE_SECONDS):
        try:
            response = await runtime.encoder.post(path, json=body)
        except httpx.ReadTimeout:
            break
        except httpx.TransportError:
            await asyncio.sleep(1)
        else:
            return response.raise_for_status().json()
    raise Unavailable("The search models aren't answering. Try again in a moment.")
