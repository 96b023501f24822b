"""The safety screen's local classifier: kernel ridge regression over the embeddings of labelled examples.

It has a closed form, so fitting is deterministic, and so does each example's score when it is left out. The thresholds
are set from those scores, which lets any embedding model stand in.
"""

from pathlib import Path
from typing import Any

import numpy as np

from domain.safety.entities import Category
from jobs.encoder.catalogue import SAFETY_EXAMPLES
from jobs.encoder.inference import Encoder

RIDGE = 0.1
# The share of the harmless examples that would pass each threshold, counting only those chosen to look worrying.
WORRYING, CLEAR = 0.05, 0.025


def fit(encoder: Encoder, folder: Path) -> None:
    """A file that is named for no category holds harmless examples."""
    examples = [(path.stem.upper(), line) for path in SAFETY_EXAMPLES for line in path.read_text("utf-8").splitlines()]
    vectors = np.array([_embed(encoder, text)[0] for _, text in examples])
    targets = np.array([[name == each for each in Category] for name, _ in examples], float)
    inverse = np.linalg.inv(_kernel(vectors @ vectors.T) + RIDGE * np.eye(len(examples)))
    weights = inverse @ targets
    left_out = (targets - weights / inverse.diagonal()[:, None]).sum(axis=1)
    is_hard = ~targets.any(axis=1) & np.array([name != "ROUTINE" for name, _ in examples])
    thresholds = np.quantile(left_out[is_hard], [1 - WORRYING, 1 - CLEAR])
    np.savez(folder / "screen.npz", vectors=vectors.astype(np.float32), weights=weights, thresholds=thresholds)


class Screen:
    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self._encoder = encoder
        with np.load(folder / "screen.npz") as fitted:
            self._vectors, self._weights, self._thresholds = fitted["vectors"], fitted["weights"], fitted["thresholds"]

    def run(self, text: str) -> tuple[Any, int]:
        """The likeliest category, the score, and whether it passes each threshold; and the number of tokens read."""
        vector, tokens = _embed(self._encoder, text)
        scores = _kernel(self._vectors @ np.array(vector, np.float32)) @ self._weights
        passes = (scores.sum() >= self._thresholds).tolist()
        return (list(Category)[int(scores.argmax())], float(scores.sum()), *passes), tokens


def _embed(encoder: Encoder, text: str) -> tuple[Any, int]:
    return encoder.run(encoder.manifest.prefixes.get("query", "") + text)


def _kernel(cosines: Any) -> Any:
    return np.exp(cosines - 1)
