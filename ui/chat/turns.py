"""A message, in the shape that the page draws."""

from dataclasses import dataclass
from typing import Self

from ui.client.generated.enums import ClaimCheck, MessageStatus, RunStatus, Speaker
from ui.client.generated.fragments import ChatMessage
from ui.sources.places import Place


@dataclass
class Statement:
    text: str
    is_quote: bool
    citations: list[Place]


@dataclass
class Turn:
    id: str
    is_mine: bool
    kind: str  # QUOTED, WRITTEN or HINT for a grounded reply; else its grounding, or nothing
    care: str
    remark: str
    text: str  # without those two
    statements: list[Statement]
    score: int  # per cent
    dropped: int
    hint_step: int
    pinned_question: str
    rating: str
    escalation: str  # its status
    educators_answer: str
    is_open: bool
    ahead: int  # other people's questions, while it waits its turn
    is_stopped: bool
    has_failed: bool
    note: str
    whole: str  # to be read aloud
    attached_kind: str
    attached_query: str

    @classmethod
    def of(cls, message: ChatMessage) -> Self:
        numbers: dict[tuple[str, int, int], int] = {}
        statements = []
        for claim in message.claims:
            cited = [Place.of(each, "" if message.hint_step else each.quote) for each in claim.citations]
            for each in cited:
                each.number = numbers.setdefault((each.edition_id, each.start, each.end), len(numbers) + 1)
            statements.append(Statement(claim.text, claim.check is ClaimCheck.QUOTED or message.model == "none", cited))
        kind = message.grounding.value if message.grounding else ""
        if statements:
            kind = "HINT" if message.hint_step else "QUOTED" if all(s.is_quote for s in statements) else "WRITTEN"
        is_stopped = message.run is not None and message.run.status is RunStatus.CANCELLED
        return cls(
            id=message.id,
            is_mine=message.speaker is Speaker.USER,
            kind=kind,
            care=message.care or "",
            remark=message.remark or "",
            text=message.text.removeprefix(message.care or "").lstrip().removeprefix(message.remark or "").strip(),
            statements=statements,
            score=round(100 * (message.grounding_score or 0)),
            dropped=message.dropped_claims,
            hint_step=message.hint_step or 0,
            pinned_question=message.pinned_question or "",
            rating=message.rating.value if message.rating else "",
            escalation=message.escalation.status.value if message.escalation else "",
            educators_answer=(message.escalation and message.escalation.answer) or "",
            is_open=message.status in (MessageStatus.PENDING, MessageStatus.STREAMING),
            ahead=(message.run and message.run.runs_ahead) or 0,
            is_stopped=is_stopped,
            has_failed=message.status is MessageStatus.FAILED and not is_stopped,
            note=(message.run and message.run.error) or message.notice or "",
            whole=message.text,
            attached_kind=message.attached.kind if message.attached else "",
            attached_query=f"{message.attached.kind.lower()}={message.attached.id}" if message.attached else "",
        )
