"""A message, in the shape that the page draws."""

from dataclasses import dataclass
from typing import Self

from ui.client.generated.enums import Grounding, MaterialFormat, MessageStatus, Speaker
from ui.client.generated.fragments import ChatMessage, ChatMessageClaimsCitations


@dataclass
class Cited:
    number: int
    title: str
    unit: str  # what `at` counts: "page", "slide", "second", or nothing
    at: int
    quote: str
    edition_id: str
    start: int
    end: int


@dataclass
class Statement:
    text: str
    citations: list[Cited]


@dataclass
class Turn:
    id: str
    is_mine: bool
    text: str
    statements: list[Statement]
    is_quoted: bool
    is_declined: bool
    is_open: bool
    has_failed: bool
    note: str
    run_id: str

    @classmethod
    def of(cls, message: ChatMessage) -> Self:
        numbers: dict[tuple[str, int, int], int] = {}
        statements = []
        for claim in message.claims:
            cited = []
            for each in claim.citations:
                place = each.edition_id, each.start_offset, each.end_offset
                number = numbers.setdefault(place, len(numbers) + 1)
                unit, at = _whereabouts(each)
                cited.append(Cited(number, each.material.title, unit, at, each.quote, *place))
            statements.append(Statement(claim.text, cited))
        return cls(
            id=message.id,
            is_mine=message.speaker is Speaker.USER,
            text=message.text,
            statements=statements,
            is_quoted=message.model == "none",
            is_declined=message.grounding is Grounding.NOT_COVERED,
            is_open=message.status in (MessageStatus.PENDING, MessageStatus.STREAMING),
            has_failed=message.status is MessageStatus.FAILED,
            note=(message.run and message.run.error) or message.notice or "",
            run_id=message.run.id if message.run else "",
        )


def _whereabouts(citation: ChatMessageClaimsCitations) -> tuple[str, int]:
    if citation.start_seconds is not None:
        return "second", int(citation.start_seconds)
    is_deck = citation.material.format is MaterialFormat.PPTX
    return ("slide" if is_deck else "page", citation.page) if citation.page else ("", 0)
