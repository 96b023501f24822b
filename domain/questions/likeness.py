"""How alike questions are, on a scale that means the same for any embedding model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.questions.entities import Worded

_UNRELATED = (
    "When is the essay due?",
    "How do volcanoes form?",
    "Who wrote this symphony?",
    "What does a router do?",
    "Why do prices rise?",
    "Which bones make up the wrist?",
)
_baselines: dict[str, float] = {}


async def vectors_of(meter: Meter, rows: Sequence[Worded]) -> Any:
    model = meter.work.runtime.settings.embedding_model
    stale = [row for row in rows if row.embedding_model != model]
    for row, vector in zip(stale, await encoders.embed_queries(meter, [row.question for row in stale]), strict=True):
        row.embedding, row.embedding_model = vector, model
    return np.array([row.embedding for row in rows])


async def likeness(meter: Meter, these: Any, those: Any) -> Any:
    """0 for unrelated questions and 1 for the same one. Some models give any two texts a cosine of 0.7."""
    model = meter.work.runtime.settings.embedding_model
    if model not in _baselines:
        vectors = np.array(await encoders.embed_queries(meter, _UNRELATED))
        _baselines[model] = float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())
    return (these @ those.T - _baselines[model]) / (1 - _baselines[model])
