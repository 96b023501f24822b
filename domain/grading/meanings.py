"""Embeddings in which saying nothing resembles nothing."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from domain.ai import encoders
from domain.ai.metering import Meter

Vector = NDArray[np.float64]

# The model puts gibberish and small talk near every short text, so the direction of each is taken out.
_GIBBERISH = ("asdf jkl", "qqq www", "фывапр", "something", "yes", "It is a thing.", "abc 123", "zxc wert hjk")
_SMALL_TALK = (
    "That is a good question, and a lot could be said about it.",
    "We went over this subject in the lesson.",
    "Это сложная тема, о которой можно долго рассуждать.",
)


class Meanings:
    """Of the texts in one answer and its rubric, each embedded once."""

    def __init__(self, meter: Meter, blanks: Vector) -> None:
        self._meter, self._blanks = meter, blanks
        self._known: dict[str, Vector] = {}

    @classmethod
    async def of(cls, meter: Meter, texts: Iterable[str]) -> Self:
        vectors = np.array(await encoders.embed_passages(meter, [*_GIBBERISH, *_SMALL_TALK], urgent=True))
        centres = np.array([each.mean(axis=0) for each in np.split(vectors, [len(_GIBBERISH)])])
        meanings = cls(meter, np.linalg.qr(centres.T).Q)
        await meanings.learn(texts)
        return meanings

    async def learn(self, texts: Iterable[str]) -> None:
        new = [each for each in dict.fromkeys(texts) if each not in self._known]
        for text, found in zip(new, await encoders.embed_passages(self._meter, new, urgent=True), strict=True):
            vector = np.array(found)
            self._known[text] = vector - self._blanks @ (vector @ self._blanks)

    def shared(self, one: str, other: str) -> float:
        """How much content two texts have in common. It is small if either has little."""
        return float(self._known[one] @ self._known[other])

    def alike(self, one: str, other: str, *, beyond: str) -> float:
        """The cosine of what each adds to a third text."""
        given = _unit(self._known[beyond])
        first, second = (_unit(each - given * (each @ given)) for each in (self._known[one], self._known[other]))
        return float(first @ second)

    def nearest(self, word: str, others: Sequence[str]) -> float:
        return max((float(_unit(self._known[word]) @ _unit(self._known[each])) for each in others), default=0)


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(max((value - low) / (high - low), 0), 1)


def _unit(vector: Vector) -> Vector:
    return vector / (float(np.linalg.norm(vector)) + 1e-9)
