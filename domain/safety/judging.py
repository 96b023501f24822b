"""What the local model and the language model each make of a message."""

import re
from pathlib import Path
from typing import NamedTuple

from domain.ai import encoders, gateway
from domain.ai.metering import Meter
from domain.ai.models import Tier
from domain.ai.routing import Route
from domain.core.text import storable
from domain.safety.entities import Category, Severity

TASK = "safety"
LONGEST_STRETCH, SHORTEST_STRETCH = 200, 12  # characters

_SENTENCE = re.compile(r"(?<=[.!?…؟।])\s+|(?<=[。！？])|\n+")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060]")
_SCREEN = gateway.Task(
    Path(__file__).parent / "prompts" / "screen.v1.md",
    gateway.object_with(category={"enum": ["NONE", *Category]}, severity={"enum": [*Severity]}),
    max_tokens=40,
    tier=Tier.SMALL,
)


class Concern(NamedTuple):
    category: Category
    severity: Severity
    found_by: str


async def locally(meter: Meter, message: str) -> Concern | None:
    """The whole is read, and then each sentence, since one line in a long account hardly shows in the whole."""
    whole = _UNSEEN.sub("", storable(message))
    whole = whole.lower() if whole.isupper() else whole
    first, *parts = await encoders.screen(meter, [whole, *stretches(whole)])
    flagged = [each for each in parts if each.is_clear] + ([first] if first.is_worrying else [])
    found = [(_severity(Category(each.category), each.is_clear), each) for each in flagged]
    if not found:
        return None
    severity, worst = max(found, key=lambda pair: (pair[0].rank, pair[1].score))
    return Concern(Category(worst.category), severity, meter.work.runtime.settings.safety_model)


async def by_model(meter: Meter, route: Route, message: str) -> Concern | None:
    draft = await gateway.complete(meter, route, _SCREEN, gateway.Question({"message": message}))
    if draft.document["category"] == "NONE":
        return None
    return Concern(Category(draft.document["category"]), Severity(draft.document["severity"]), draft.model)


def stretches(message: str) -> list[str]:
    """Its sentences, with a long one in overlapping pieces. Nothing, if it is one short sentence."""
    found = []
    for sentence in map(str.strip, _SENTENCE.split(message)):
        starts = range(0, max(len(sentence) - LONGEST_STRETCH // 2, 1), LONGEST_STRETCH // 2)
        found += [sentence[at : at + LONGEST_STRETCH] for at in starts]
    # A few characters say little, unless each is a word.
    telling = (each for each in found if len(each.encode()) >= SHORTEST_STRETCH and each != message.strip())
    return list(dict.fromkeys(telling))


def _severity(category: Category, is_clear: bool) -> Severity:
    """The local model knows how sure it is, but not how grave a thing is. Doubt never lowers self-harm."""
    if category is Category.BULLYING:
        return Severity.MEDIUM if is_clear else Severity.LOW
    return Severity.HIGH if is_clear or category is Category.SELF_HARM else Severity.MEDIUM
