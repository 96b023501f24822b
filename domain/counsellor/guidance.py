"""The counsellor's own words, for when there is no language model, and for what is never left to one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from pydantic import BaseModel

from domain.ai import encoders
from domain.ai.metering import Meter

CLOSE_ENOUGH = 0.45  # cosine between a message and one of a topic's examples

_vectors: dict[str, list[float]] = {}


class Topic(BaseModel):
    examples: list[str] = []
    advice: list[dict[str, str]]  # each by language
    shows_agenda: bool = False
    is_remembered: bool = True
    is_ours: bool = False  # no model words it


@cache
def topics() -> dict[str, Topic]:
    written = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    return {key: Topic.model_validate(each) for key, each in written.items()}


async def topic_of(meter: Meter, text: str) -> str | None:
    examples = [(key, each) for key, topic in topics().items() for each in topic.examples]
    unknown = [each for _, each in examples if each not in _vectors]
    asked, *known = await encoders.embed_queries(meter, [text, *unknown])
    _vectors.update(zip(unknown, known, strict=True))
    closeness, key = max((float(np.dot(asked, _vectors[each])), key) for key, each in examples)
    return key if closeness >= CLOSE_ENOUGH else None


def advice(topic: Topic, language: str, said_before: Sequence[str], times_raised: int) -> str:
    """One that has not just been given, starting further down for a subject that keeps coming up."""
    start = times_raised % len(topic.advice)
    turned = [each[language] for each in (*topic.advice[start:], *topic.advice[:start])]
    return min(turned, key=lambda each: sum(each in reply for reply in said_before))
