"""What a flag or an experiment can vary, and who gets which."""

import hashlib
from enum import StrEnum
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from domain.core.text import within
from domain.search.hybrid import RERANKED, Retrieval

FEWEST_RERANKED, MOST_RERANKED = 4, 40


class Prompt(StrEnum):
    STANDARD = "STANDARD"
    BRIEF = "BRIEF"
    EXPLAINING = "EXPLAINING"


class Tuning(BaseModel):
    model_config = ConfigDict(frozen=True)

    retrieval: Retrieval = Retrieval.HYBRID
    reranked: int = RERANKED
    prompt: Prompt = Prompt.STANDARD

    def stored(self) -> dict[str, object]:
        within(self.reranked, FEWEST_RERANKED, MOST_RERANKED, field="reranked")
        return self.model_dump(mode="json")


def place_of(user_id: UUID, salt: object) -> float:
    """From 0 up to 1. It never changes for a person, and tells nothing of their place under another salt."""
    return int.from_bytes(hashlib.sha256(f"{salt}:{user_id}".encode()).digest()[:6]) / 2**48
