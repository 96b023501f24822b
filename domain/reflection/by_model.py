"""The language model's two jobs: reporting on criteria, and wording a question that the protocol has chosen."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from domain.ai import encoders, gateway
from domain.ai.metering import Meter
from domain.ai.models import Tier
from domain.ai.routing import Route
from domain.core.languages import language_of
from domain.core.text import storable
from domain.reflection.protocol import Stage

NAME = "[name]"
LONGEST_LINE = 300
SAME_QUESTION = 0.5  # cosine, below which the model has asked something else

_PROMPTS = Path(__file__).parent / "prompts"
_CRITERIA = _PROMPTS / "criteria.v1.md"
_WORD = gateway.Task(
    _PROMPTS / "peer.v1.md",
    gateway.object_with(reaction={"type": "string"}, question={"type": "string"}),
    max_tokens=220,
)
_QUESTION_MARK = re.compile("[?？؟]")

PROMPT_VERSION = f"{_CRITERIA.stem}+{_WORD.prompt.stem}"


async def judge(meter: Meter, route: Route, stage: Stage, question: str, answer: str) -> tuple[list[str], str]:
    """The criteria that are met, and the model that says so. The schema has no place for a stage."""
    schema = gateway.object_with(**{each.key: {"type": "boolean"} for each in stage.criteria})
    criteria = {each.key: each.description for each in stage.criteria}
    asked = gateway.Question({"criteria": criteria, "question": question, "answer": answer})
    draft = await gateway.complete(meter, route, gateway.Task(_CRITERIA, schema, 160, Tier.SMALL), asked)
    return [key for key in criteria if draft.document[key]], draft.model


async def word(meter: Meter, route: Route, given: Mapping[str, Any], earlier: Sequence[str]) -> tuple[str, str] | None:
    """The reply and its model. None unless it asks one thing, the right thing, and something new."""
    draft = await gateway.complete(meter, route, _WORD, gateway.Question(given))
    reaction, question = (" ".join(storable(draft.document[key]).split()) for key in ("reaction", "question"))
    if (
        len(_QUESTION_MARK.findall(question)) != 1
        or len(question) > LONGEST_LINE
        or any(question in each for each in earlier)
    ):
        return None
    if _QUESTION_MARK.search(reaction) or len(reaction) > LONGEST_LINE or any(reaction in each for each in earlier):
        reaction = ""
    text = f"{reaction} {question}".strip()
    if await asyncio.to_thread(language_of, text, [given["language"]]) != given["language"]:
        return None
    meant, written = await encoders.embed_queries(meter, [given["question"], question])
    return (text, draft.model) if np.dot(meant, written) >= SAME_QUESTION else None
