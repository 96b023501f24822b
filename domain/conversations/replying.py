import statistics
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.citations.citing import cite
from domain.conversations import access
from domain.conversations.access import MessageState
from domain.conversations.entities import Claim, Conversation, ConversationKind, Grounding, Message
from domain.runs.leases import Lease
from domain.verifying.statements import Statement

REMEMBERED_TURNS = 3

# What a responder writes, and a new attempt must therefore clear.
BLANK: dict[str, Any] = {"text": "", "claims": [], "dropped_claims": 0} | dict.fromkeys(
    ("grounding", "grounding_score", "remark", "notice", "model", "prompt_version", "pinned_question")
)
BLANK |= {"hint_step": None, "held_back": None, "attached": None}


class Turn(NamedTuple):
    question: str
    reply: MessageState


@dataclass
class Reply:
    """A reply being written. Each change is stored, and so streamed, as it is made."""

    lease: Lease
    conversation: Conversation
    message_id: UUID
    question_id: UUID
    question: str
    history: list[Turn]  # oldest first
    is_flagged: bool = False  # by the safety screen
    claims: list[Claim] = field(default_factory=list)
    written: dict[str, Any] = field(
        default_factory=dict
    )  # the message's columns; what is put here goes with the next change

    async def add(self, statements: Sequence[Statement], **values: Any) -> None:
        async with self.lease.work() as work:
            for text, quote, check, support in statements:
                citation = await cite(work, quote)
                self.claims.append(Claim(text=text, citation_ids=[str(citation.id)], check=check, support=support))
            values |= {
                "claims": self.claims,
                "text": " ".join(claim["text"] for claim in self.claims),
                "grounding": Grounding.GROUNDED,
                "grounding_score": statistics.mean(claim["support"] for claim in self.claims),
            }
            await work.execute(self._update(values))

    async def set(self, **values: Any) -> None:
        async with self.lease.work() as work:
            await work.execute(self._update(values))

    def _update(self, values: dict[str, Any]) -> sa.Update:
        self.written |= values
        return sa.update(Message).where(col(Message.id) == self.message_id).values(self.written)


Responder = Callable[[Reply], Awaitable[None]]


async def write_reply(lease: Lease, responders: Mapping[ConversationKind, Responder]) -> None:
    async with lease.work() as work:
        message = (await access.message(work, UUID(lease.run.arguments["message_id"]))).message
        conversation = await access.get(work, message.conversation_id)
        *earlier, asked = await access.before(work, message, 2 * REMEMBERED_TURNS + 1)
        message.sqlmodel_update(BLANK)
    earlier = earlier[len(earlier) % 2 :]  # without an opening message
    history = [Turn(question.text, reply) for question, reply in zip(earlier[::2], earlier[1::2], strict=True)]
    await responders[conversation.kind](Reply(lease, conversation, message.id, asked.message.id, asked.text, history))
