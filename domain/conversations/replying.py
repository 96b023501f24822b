from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.citations.citing import Quote, cite
from domain.conversations import access
from domain.conversations.entities import Claim, Conversation, ConversationKind, Grounding, Message
from domain.runs.leases import Lease


@dataclass
class Reply:
    """A reply being written. Each change is stored, and so streamed, as it is made."""

    lease: Lease
    conversation: Conversation
    message_id: UUID
    question: str
    language: str
    claims: list[Claim] = field(default_factory=list)

    async def add_claim(self, text: str, quote: Quote) -> None:
        async with self.lease.work() as work:
            citation = await cite(work, quote)
            self.claims.append(Claim(text=text, citation_ids=[str(citation.id)]))
            whole = " ".join(claim["text"] for claim in self.claims)
            await work.execute(self._update(claims=self.claims, text=whole, grounding=Grounding.GROUNDED))

    async def set(self, **values: Any) -> None:
        async with self.lease.work() as work:
            await work.execute(self._update(**values))

    def _update(self, **values: Any) -> sa.Update:
        return sa.update(Message).where(col(Message.id) == self.message_id).values(**values)


Responder = Callable[[Reply], Awaitable[None]]


async def write_reply(lease: Lease, responders: Mapping[ConversationKind, Responder]) -> None:
    async with lease.work() as work:
        message = (await access.message(work, UUID(lease.run.arguments["message_id"]))).message
        conversation = await access.get(work, message.conversation_id)
        asked = select(Message.text).filter_by(conversation_id=conversation.id, position=message.position - 1)
        question = (await work.session.exec(asked)).one()
        # An interrupted attempt may have left half a reply.
        message.sqlmodel_update({"text": "", "claims": [], "grounding": None, "notice": None})
    await responders[conversation.kind](
        Reply(lease, conversation, message.id, question, lease.run.arguments["language"])
    )
