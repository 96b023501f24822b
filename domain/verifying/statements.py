from enum import StrEnum
from typing import NamedTuple

from domain.citations.citing import Quote
from domain.search.entities import Chunk

QUOTE_BUDGET = 600  # characters in the quotes behind one answer or sentence


class Check(StrEnum):
    """How a statement is known to follow from its quote."""

    QUOTED = "QUOTED"
    ENTAILED = "ENTAILED"
    JUDGED = "JUDGED"
    HINT = "HINT"


class Statement(NamedTuple):
    text: str
    quote: Quote
    check: Check = Check.QUOTED
    support: float = 1.0


def sentences_of(chunk: Chunk) -> list[Quote]:
    return [
        Quote(chunk.edition_id, chunk.start_offset + start, chunk.text[start:end]) for start, end in chunk.sentences
    ]
