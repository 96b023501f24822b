from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Any, Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.core.watching import watch
from api.escalations import Escalation
from api.incidents import Safeguard
from api.runs import Run
from domain.conversations import access, entities, talking
from domain.conversations.access import MessageState, MessageStatus
from domain.conversations.entities import ConversationKind, Grounding, Rating, Speaker
from domain.core.errors import stored_sentence
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.work import UnitOfWork
from domain.library import collections
from domain.questions import inbox
from domain.runs import queueing
from domain.runs.entities import RunStatus
from domain.safety import contacts
from domain.tutor import general
from domain.verifying.statements import Check

strawberry.enum(ConversationKind, description="Who a conversation is with.")
strawberry.enum(Speaker, description="Who wrote a message.")
strawberry.enum(MessageStatus, description="How far a reply has got. A person's own message is always COMPLETE.")
strawberry.enum(
    Grounding, description="What a reply rests on: the materials, nothing, the model's own knowledge, or the FAQ."
)
strawberry.enum(Rating, description="What the person who asked thought of a reply.")

_STORED_AS_SHOWN = {
    *("speaker", "grounding", "grounding_score", "remark", "dropped_claims", "understood_as", "hint_step"),
    *("pinned_question", "care", "stage", "model", "created_at"),
}


@strawberry.type(description="One statement of a reply, with the words that back it.")
class Claim:
    text: str = about("The statement. With no language model it is the quote itself. Empty when `citations` is.")
    check: Check | None = about("How it was checked. Null if that is not recorded.")
    support: float | None = about("From 0 to 1: 1 for a quote, else the checker's confidence.")
    citation_ids: strawberry.Private[list[str]]

    @classmethod
    def of(cls, row: entities.Claim) -> Self:
        check = Check(row["check"]) if "check" in row else None
        return cls(text=row["text"], check=check, support=row.get("support"), citation_ids=row["citation_ids"])

    @strawberry.field(description="Its quotes. Empty only if the material has since been deleted or hidden.")
    async def citations(self, info: Info) -> list[Citation]:
        return await load_citations(info, map(UUID, self.citation_ids))


@strawberry.type(description="What a command in the chat, such as `/cards`, has made.")
class AttachedAid:
    kind: str = about("DECK, NOTE or ROUND.")
    id: strawberry.ID = about("For `deck`, `studyNote` or `studyRound`.")


@strawberry.type(description="A person's message or the reply to it.")
class Message:
    id: strawberry.ID = about("The message's id.")
    conversation_id: strawberry.ID = about("Its conversation.")
    speaker: Speaker = about("Who wrote it.")
    status: MessageStatus = about("How far it has got.")
    text: str = about("The whole message so far, as plain text.")
    grounding: Grounding | None = about("Null where it doesn't apply, or is not yet known.")
    grounding_score: float | None = about("The mean `support` of its claims. Null if it has none.")
    remark: str | None = about("The tutor's own opening words, with which `text` begins.")
    care: str | None = about("Set on the reply to a worrying message: where to find help. It comes first in `text`.")
    stage: str | None = about("In a reflection, the stage that it belongs to.")
    claims: list[Claim] = about("A grounded reply, statement by statement.")
    dropped_claims: int = about("How many of the model's sentences failed the check and were not repaired.")
    understood_as: str | None = about("The question that was answered, with what it took from earlier turns.")
    hint_step: int | None = about("1 or 2 while a Socratic tutor holds the answer back.")
    pinned_question: str | None = about("The FAQ's question, if the reply is its answer.")
    attached: AttachedAid | None = about("Set on the reply to a command.")
    rating: Rating | None = about("The caller's rating.")
    model: str | None = about("The language model that worded it, or `none` if it quotes the sources.")
    run: Run | None = about("The run that writes a reply. Cancel it to stop; retry it after a failure.")
    created_at: datetime = about("When it was begun.")
    stored_notice: strawberry.Private[dict[str, Any] | None]

    @classmethod
    def of(cls, state: MessageState) -> Self:
        row = state.message
        return cls(
            id=as_id(row.id),
            conversation_id=as_id(row.conversation_id),
            attached=AttachedAid(kind=row.attached["kind"], id=strawberry.ID(row.attached["id"]))
            if row.attached
            else None,
            status=state.status,
            claims=list(map(Claim.of, state.claims)),
            text=state.text,
            run=Run.of(state.run) if state.run else None,
            stored_notice=row.notice,
            rating=None if row.is_rating_outdated else row.rating,
            **row.model_dump(include=_STORED_AS_SHOWN),
        )

    @strawberry.field(description="Set if the question has been sent to the course's authors.")
    async def escalation(self, info: Info) -> Escalation | None:
        row = await info.context.load(inbox.by_message, UUID(self.id))
        return Escalation.of(row) if row else None

    @strawberry.field(description="What went wrong with the language model, if the reply had to do without it.")
    def notice(self, info: Info) -> str | None:
        return stored_sentence(self.stored_notice, info.context.caller.language) if self.stored_notice else None


@strawberry.type(description="A person's private exchange with the tutor, the reflection guide or the counsellor.")
class Conversation:
    id: strawberry.ID = about("The conversation's id.")
    corpus_id: strawberry.ID = about("The corpus that it is about.")
    collection_id: strawberry.ID | None = about("The library's collection that it keeps to.")
    kind: ConversationKind = about("Who it is with.")
    title: str | None = about("The beginning of its first message.")
    created_at: datetime = about("When it was started.")
    safeguard_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Conversation) -> Self:
        return cls(
            id=as_id(row.id),
            corpus_id=as_id(row.corpus_id),
            collection_id=optional_id(row.collection_id),
            **row.model_dump(include={"kind", "title", "created_at", "safeguard_id"}),
        )

    @strawberry.field(
        description="Who hears of a worrying message in it. It was settled at the start. Null if nobody does."
    )
    async def safeguard(self, info: Info) -> Safeguard | None:
        async with info.context.work() as work:
            told = await contacts.still_told(work, self.safeguard_id)
        return Safeguard.of(told) if told else None

    @strawberry.field(description="Its messages, newest first.")
    async def messages(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Message]:
        async with info.context.work() as work:
            return connection(await access.messages(work, UUID(self.id), Slice(first, after)), Message.of)


@strawberry.input(description="A new conversation.")
class StartConversationInput:
    corpus_id: strawberry.ID = about("The corpus to ask about.")
    collection_id: strawberry.ID | None = about("In a library, a collection to keep to.", default=None)


@strawberry.input(description="A message to send.")
class SendMessageInput:
    conversation_id: strawberry.ID = about("One of the caller's conversations.")
    text: str = about(f"Up to {talking.MAX_MESSAGE} characters.")


@strawberry.input(description="A rating of a reply. The course's authors see it, but not whose it is.")
class RateMessageInput:
    message_id: strawberry.ID = about("A reply in one of the caller's conversations.")
    rating: Rating | None = about("Null takes it back.")
    comment: str | None = about(f"Up to {talking.MAX_COMMENT} characters.", default=None)


@strawberry.input(description="A question to send to the course's authors, with the caller's name.")
class EscalateMessageInput:
    message_id: strawberry.ID = about("The reply that did not help.")
    question: str | None = about("As the authors should see it. By default, as it was typed.", default=None)
    note: str | None = about(f"Anything to add, up to {talking.MAX_MESSAGE} characters.", default=None)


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

    @strawberry.field(
        description="The caller's messages and replies about a corpus that have all the words, newest first."
    )
    async def search_messages(
        self, info: Info, corpus_id: strawberry.ID, query: str, first: First = DEFAULT_PAGE
    ) -> list[Message]:
        async with info.context.work() as work:
            return [*map(Message.of, await access.search(work, parse_id(corpus_id), query, first))]

    @strawberry.field(description="A message in one of the caller's conversations.")
    async def message(self, info: Info, id: strawberry.ID) -> Message:
        async with info.context.work() as work:
            return Message.of(await access.message(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Start a conversation with the tutor.")
    async def start_conversation(self, info: Info, input: StartConversationInput) -> Conversation:
        async with info.context.work() as work:
            corpus_id = parse_id(input.corpus_id)
            if input.collection_id:
                return Conversation.of(await collections.talk_about(work, corpus_id, parse_id(input.collection_id)))
            return Conversation.of(await talking.start(work, corpus_id))

    @strawberry.mutation(description="Send a message. Returns the reply, which is still empty.")
    async def send_message(self, info: Info, input: SendMessageInput) -> Message:
        language = info.context.caller.language
        async with info.context.work() as work:
            return Message.of(await talking.send(work, parse_id(input.conversation_id), input.text, language=language))

    @strawberry.mutation(description="Stop a reply. It keeps what it has, as FAILED with a CANCELLED run.")
    async def stop_message(self, info: Info, id: strawberry.ID) -> Message:
        async with info.context.work() as work:
            return Message.of(await talking.stop(work, parse_id(id)))

    @strawberry.mutation(description="Write a conversation's latest reply again, passing over the cache and the FAQ.")
    async def regenerate_message(self, info: Info, id: strawberry.ID) -> Message:
        async with info.context.work() as work:
            return Message.of(await talking.rewrite(work, parse_id(id), language=info.context.caller.language))

    @strawberry.mutation(description="Replace the latest reply, if NOT_COVERED, with the model's unchecked answer.")
    async def answer_from_general_knowledge(self, info: Info, id: strawberry.ID) -> Message:
        async with info.context.work() as work:
            return Message.of(await general.request(work, parse_id(id), language=info.context.caller.language))

    @strawberry.mutation(description="Rate a reply.")
    async def rate_message(self, info: Info, input: RateMessageInput) -> Message:
        async with info.context.work() as work:
            return Message.of(await talking.rate(work, parse_id(input.message_id), input.rating, input.comment))

    @strawberry.mutation(description="Put the question behind a reply in the inbox of the course's authors.")
    async def escalate_message(self, info: Info, input: EscalateMessageInput) -> Message:
        async with info.context.work() as work:
            return Message.of(await inbox.escalate(work, parse_id(input.message_id), input.question, input.note))

    @strawberry.mutation(description="Delete a conversation, with its messages, log entries and escalations.")
    async def delete_conversation(self, info: Info, id: strawberry.ID) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await talking.delete(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A message now and after each change, until it is complete or has failed.")
    async def message_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Message, None]:
        async with info.context.work() as work:
            message = (await access.message(work, parse_id(id))).message

        async def read(work: UnitOfWork) -> tuple[MessageState, object]:
            own = await access.message(work, message.id)
            waiting = [own.run.id] if own.run and own.run.status is RunStatus.QUEUED else []
            ahead = sum((await queueing.runs_ahead(work, waiting)).values()) if waiting else 0
            return own, (own.status, own.text, own.run and own.run.id, ahead)

        async for state, _ in watch(
            info.context,
            message.run_id or message.id,
            read,
            state=lambda found: found[1],
            until=lambda found: found[0].status in (MessageStatus.COMPLETE, MessageStatus.FAILED),
        ):
            yield Message.of(state)
