import asyncio
from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Any, Self
from uuid import UUID

import strawberry

from api.citations import Citation
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.core.watching import watch
from api.runs import Run
from domain.citations import citing
from domain.conversations import access, entities, talking
from domain.conversations.access import MessageState, MessageStatus
from domain.conversations.entities import Grounding, Speaker
from domain.core.errors import stored_sentence
from domain.core.paging import DEFAULT_PAGE, Slice

strawberry.enum(Speaker, description="Who wrote a message.")
strawberry.enum(MessageStatus, description="How far a reply has got. A person's own message is always COMPLETE.")
strawberry.enum(Grounding, description="Whether a reply rests on the materials, or says that they don't cover it.")


@strawberry.type(description="One statement of a reply, with the words that back it.")
class Claim:
    text: str = about("The statement. With no language model it is the quote itself. Empty when `citations` is.")
    citation_ids: strawberry.Private[list[str]]

    @strawberry.field(description="Its quotes. Empty only if the material has since been deleted or hidden.")
    async def citations(self, info: Info) -> list[Citation]:
        rows = await asyncio.gather(*(info.context.load(citing.by_id, UUID(each)) for each in self.citation_ids))
        return [Citation.of(row) for row in rows if row]


@strawberry.type(description="A person's message or the reply to it.")
class Message:
    id: strawberry.ID = about("The message's id.")
    speaker: Speaker = about("Who wrote it.")
    status: MessageStatus = about("How far it has got.")
    text: str = about("The whole message so far, as plain text.")
    grounding: Grounding | None = about("Null where it doesn't apply, or is not yet known.")
    claims: list[Claim] = about("A grounded reply, statement by statement.")
    model: str | None = about("The language model that worded it, or `none` if it quotes the sources.")
    run: Run | None = about("The run that writes a reply. Cancel it to stop; retry it after a failure.")
    created_at: datetime = about("When it was begun.")
    stored_notice: strawberry.Private[dict[str, Any] | None]

    @classmethod
    def of(cls, state: MessageState) -> Self:
        row = state.message
        return cls(
            id=as_id(row.id),
            status=state.status,
            claims=[Claim(**claim) for claim in state.claims],
            text=state.text,
            run=Run.of(state.run) if state.run else None,
            stored_notice=row.notice,
            **row.model_dump(include={"speaker", "grounding", "model", "created_at"}),
        )

    @strawberry.field(description="What went wrong with the language model, if the reply had to do without it.")
    def notice(self, info: Info) -> str | None:
        return stored_sentence(self.stored_notice, info.context.caller.language) if self.stored_notice else None


@strawberry.type(description="A person's private exchange with the tutor about one corpus.")
class Conversation:
    id: strawberry.ID = about("The conversation's id.")
    corpus_id: strawberry.ID = about("The corpus that it is about.")
    title: str | None = about("The beginning of its first message.")
    created_at: datetime = about("When it was started.")

    @classmethod
    def of(cls, row: entities.Conversation) -> Self:
        return cls(id=as_id(row.id), corpus_id=as_id(row.corpus_id), title=row.title, created_at=row.created_at)

    @strawberry.field(description="Its messages, newest first.")
    async def messages(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Message]:
        async with info.context.work() as work:
            return connection(await access.messages(work, UUID(self.id), Slice(first, after)), Message.of)


@strawberry.input(description="A new conversation.")
class StartConversationInput:
    corpus_id: strawberry.ID = about("The corpus to ask about.")


@strawberry.input(description="A message to send.")
class SendMessageInput:
    conversation_id: strawberry.ID = about("One of the caller's conversations.")
    text: str = about(f"Up to {talking.MAX_MESSAGE} characters.")


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's conversations.")
    async def conversation(self, info: Info, id: strawberry.ID) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await access.get(work, parse_id(id)))

    @strawberry.field(description="The caller's conversations about a corpus, newest first, leaving out empty ones.")
    async def conversations(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Conversation]:
        async with info.context.work() as work:
            return connection(await access.in_corpus(work, parse_id(corpus_id), Slice(first, after)), Conversation.of)

    @strawberry.field(description="A message in one of the caller's conversations.")
    async def message(self, info: Info, id: strawberry.ID) -> Message:
        async with info.context.work() as work:
            return Message.of(await access.message(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Start a conversation with the tutor.")
    async def start_conversation(self, info: Info, input: StartConversationInput) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await talking.start(work, parse_id(input.corpus_id)))

    @strawberry.mutation(description="Send a message. Returns the reply, which is still empty.")
    async def send_message(self, info: Info, input: SendMessageInput) -> Message:
        language = info.context.caller.language
        async with info.context.work() as work:
            return Message.of(await talking.send(work, parse_id(input.conversation_id), input.text, language=language))

    @strawberry.mutation(description="Delete a conversation and its messages.")
    async def delete_conversation(self, info: Info, id: strawberry.ID) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await talking.delete(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A message now and after each change, until it is complete or has failed.")
    async def message_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Message, None]:
        async with info.context.work() as work:
            message = (await access.message(work, parse_id(id))).message
        async for state in watch(
            info.context,
            message.run_id or message.id,
            lambda work: access.message(work, message.id),
            state=lambda state: (state.status, state.text),
            until=lambda state: state.status in (MessageStatus.COMPLETE, MessageStatus.FAILED),
        ):
            yield Message.of(state)
