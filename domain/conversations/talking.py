import textwrap
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.conversations import access, screening
from domain.conversations.access import MessageState, MessageStatus
from domain.conversations.entities import Conversation, ConversationKind, Message, Rating, Speaker
from domain.conversations.replying import BLANK
from domain.core import rations
from domain.core.errors import Conflict, Invalid, RateLimited
from domain.core.text import optional_text, required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.runs import requests
from domain.runs.entities import Run
from domain.safety import contacts

MAX_MESSAGE = 2000
MAX_COMMENT = 1000
REPLY = requests.RunKind("reply", queue="interactive")


async def start(work: UnitOfWork, corpus_id: UUID, kind: ConversationKind = ConversationKind.TUTOR) -> Conversation:
    corpus, told = await corpus_to_read(work, corpus_id), await contacts.safeguard_of(work, corpus_id)
    return await work.add(
        Conversation(
            organization_id=corpus.organization_id,
            corpus_id=corpus.id,
            user_id=work.principal.user_id,
            kind=kind,
            safeguard_id=told.id if told else None,
        )
    )


async def open_with(work: UnitOfWork, conversation: Conversation, text: str, **values: Any) -> None:
    """For a conversation in which the agent speaks first."""
    place: dict[str, Any] = {"organization_id": conversation.organization_id, "conversation_id": conversation.id}
    await work.add(Message(**place, position=0, speaker=Speaker.ASSISTANT, text=text, **values))
    conversation.message_count = 1


async def send(work: UnitOfWork, conversation_id: UUID, text: str, *, language: str) -> MessageState:
    """Store the person's message and an empty reply, which a run fills in."""
    conversation = await access.get(work, conversation_id, lock=True)
    text = required_text(text, field="text", limit=MAX_MESSAGE)
    try:
        await rations.ration_questions(work.runtime, work.principal)
    except RateLimited:
        await screening.require_of_refused(work, conversation, text, language)
        raise
    place: dict[str, Any] = {"organization_id": conversation.organization_id, "conversation_id": conversation.id}
    latest = select(Message.stage).filter_by(conversation_id=conversation.id, position=conversation.message_count - 1)
    place["stage"] = await work.first(latest) if conversation.kind is ConversationKind.REFLECTION else None
    if conversation.safeguard_id not in work.principal.roles:
        conversation.safeguard_id = None
    said = await work.add(Message(**place, position=conversation.message_count, speaker=Speaker.USER, text=text))
    reply = Message(**place, position=conversation.message_count + 1, speaker=Speaker.ASSISTANT)
    run = await requests.start(work, REPLY, conversation.organization_id, message_id=str(reply.id), language=language)
    await screening.require(work, conversation, said.id, text, reply.id, language)
    work.changed(conversation.id)
    reply.run_id = run.id
    conversation.message_count += 2
    conversation.title = conversation.title or textwrap.wrap(" ".join(text.split()), 100)[0]
    return MessageState(await work.add(reply), run)


async def reply_to_change(work: UnitOfWork, message_id: UUID) -> MessageState:
    """Its conversation is locked, so that two clicks take turns."""
    await access.get(work, (await access.message(work, message_id)).message.conversation_id, lock=True)
    state = await access.message(work, message_id)
    if state.message.speaker is not Speaker.ASSISTANT:
        raise Invalid("This is your own message. Choose the tutor's reply to it.", field="messageId")
    return state


async def rewrite(work: UnitOfWork, message_id: UUID, *, language: str, **wishes: Any) -> MessageState:
    """Empty the newest reply, and have a new run fill it in. `wishes` are for the responder."""
    state = await reply_to_change(work, message_id)
    message, conversation = state.message, await access.get(work, state.message.conversation_id)
    if conversation.kind is not ConversationKind.TUTOR:
        raise Conflict("Only the tutor's replies can be written again.")
    if message.position != conversation.message_count - 1:
        raise Conflict("Only the latest reply can be written again, since later ones build on it.")
    if state.status in (MessageStatus.PENDING, MessageStatus.STREAMING):
        raise Conflict("This reply is still being written. Stop it first.")
    await rations.ration_questions(work.runtime, work.principal)
    await work.execute(sa.delete(Run).where(col(Run.id) == message.run_id))
    run = await requests.start(
        work, REPLY, message.organization_id, message_id=str(message.id), language=language, is_repeat=True, **wishes
    )
    message.sqlmodel_update(BLANK | {"run_id": run.id, "is_rating_outdated": message.rating is not None})
    return MessageState(message, run)


async def stop(work: UnitOfWork, message_id: UUID) -> MessageState:
    if run := (await reply_to_change(work, message_id)).run:
        await requests.cancel(work, run.id)
    return await access.message(work, message_id)


async def rate(work: UnitOfWork, message_id: UUID, rating: Rating | None, comment: str | None) -> MessageState:
    state = await reply_to_change(work, message_id)
    state.message.rating, state.message.is_rating_outdated = rating, False
    state.message.rating_comment = optional_text(comment if rating else None, field="comment", limit=MAX_COMMENT)
    return state


async def delete(work: UnitOfWork, conversation_id: UUID) -> Conversation:
    conversation = await access.get(work, conversation_id)
    replies = select(Message.run_id).where(Message.conversation_id == conversation.id)
    await work.execute(sa.delete(Run).where(col(Run.id).in_(replies)))
    await work.session.delete(conversation)
    return conversation
