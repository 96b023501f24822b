"""Client of the encoder process, which holds the embedding and reranking models."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import httpx

from domain.ai.metering import Meter
from domain.core.errors import Unavailable
from domain.core.runtime import Runtime

RESTART_PATIENCE_SECONDS = 30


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
    vectors: list[list[float]] = await _call(meter, "/embed", texts=[text], role="query", urgent=True)
    return vectors[0]


async def embed_passages(meter: Meter, texts: Sequence[str], *, urgent: bool = False) -> list[list[float]]:
    """Unit vectors. `urgent` means that a person is waiting, and goes ahead of ingestion."""
    vectors: list[list[float]] = await _call(meter, "/embed", texts=texts, role="document", urgent=urgent)
    return vectors


async def rerank(meter: Meter, query: str, texts: Sequence[str]) -> list[float]:
    """How well each text answers the query, as a logit."""
    scores: list[float] = await _call(meter, "/rerank", query=query, texts=texts)
    return scores


async def _call(meter: Meter, path: str, **body: Any) -> Any:
    if not body["texts"]:
        return []
    await meter.work.commit()
    reply = await _post(meter.work.runtime, path, body)
    await meter.record(reply["model"], reply["tokens"])
    return reply["results"]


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
