import textwrap
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.conversations import access
from domain.conversations.access import MessageState
from domain.conversations.entities import Conversation, Message, Speaker
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.runs import requests
from domain.runs.entities import Run

MAX_MESSAGE = 2000
REPLY = requests.RunKind("reply", queue="interactive")


async def start(work: UnitOfWork, corpus_id: UUID) -> Conversation:
    corpus = await corpus_to_read(work, corpus_id)
    return await work.add(
        Conversation(organization_id=corpus.organization_id, corpus_id=corpus.id, user_id=work.principal.user_id)
    )


async def send(work: UnitOfWork, conversation_id: UUID, text: str, *, language: str) -> MessageState:
    """Store the person's message and an empty reply, which a run fills in."""
    conversation = await access.get(work, conversation_id, lock=True)
    text = required_text(text, field="text", limit=MAX_MESSAGE)
    place: dict[str, Any] = {"organization_id": conversation.organization_id, "conversation_id": conversation.id}
    await work.add(Message(**place, position=conversation.message_count, speaker=Speaker.USER, text=text))
    reply = Message(**place, position=conversation.message_count + 1, speaker=Speaker.ASSISTANT)
    run = await requests.start(work, REPLY, conversation.organization_id, message_id=str(reply.id), language=language)
    reply.run_id = run.id
    conversation.message_count += 2
    conversation.title = conversation.title or textwrap.wrap(" ".join(text.split()), 100)[0]
    return MessageState(await work.add(reply), run)


async def delete(work: UnitOfWork, conversation_id: UUID) -> Conversation:
    conversation = await access.get(work, conversation_id)
    replies = select(Message.run_id).where(Message.conversation_id == conversation.id)
    await work.execute(sa.delete(Run).where(col(Run.id).in_(replies)))
    await work.session.delete(conversation)
    return conversation
