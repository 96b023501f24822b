"""A conversation is its owner's alone, for as long as they can read its corpus. Being an admin opens nothing."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.citations import citing
from domain.conversations.entities import Claim, Conversation, ConversationKind, Message
from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, check_page_size, paginate
from domain.core.principal import Principal
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.runs.entities import Run, RunStatus

MOST_WORDS = 12


class MessageStatus(StrEnum):
    PENDING = "PENDING"
    STREAMING = "STREAMING"
    COMPLETE = "COMPLETE"
    FAILED = "FAILED"


@dataclass(frozen=True)
class MessageState:
    """A message and its run, read in one statement so that a complete reply never shows stale text."""

    message: Message
    run: Run | None
    readable_citations: Container[UUID] = ()

    @property
    def claims(self) -> list[Claim]:
        """A claim whose material is hidden from the caller loses its words too: they may be the material's own."""
        return [
            claim
            if all(UUID(each) in self.readable_citations for each in claim["citation_ids"])
            else Claim(text="", citation_ids=[])
            for claim in self.message.claims
        ]

    @property
    def text(self) -> str:
        body = [claim["text"] for claim in self.claims] if self.claims else [self.message.text]
        return "\n\n".join(filter(None, (self.message.care, " ".join(filter(None, (self.message.remark, *body))))))

    @property
    def status(self) -> MessageStatus:
        if self.run is None or self.run.status is RunStatus.SUCCEEDED:
            return MessageStatus.COMPLETE
        if self.run.status.is_over:
            return MessageStatus.FAILED
        return MessageStatus.STREAMING if self.message.text else MessageStatus.PENDING


def visible(principal: Principal) -> SelectOfScalar[Conversation]:
    return select(Conversation).where(_is_own(principal))


async def get(work: UnitOfWork, conversation_id: UUID, *, lock: bool = False) -> Conversation:
    statement = visible(work.principal).where(Conversation.id == conversation_id)
    conversation = await work.first(statement.with_for_update() if lock else statement)
    if conversation is None:
        raise _missing()
    return conversation


async def in_corpus(work: UnitOfWork, corpus_id: UUID, wanted: Slice) -> Page[Conversation]:
    await corpora.corpus_to_read(work, corpus_id)
    mine = visible(work.principal).where(Conversation.corpus_id == corpus_id, Conversation.message_count > 0)
    return await paginate(work, mine.filter_by(kind=ConversationKind.TUTOR), wanted, descending=True)


async def message(work: UnitOfWork, message_id: UUID) -> MessageState:
    states = await _states(work, [message_id])
    if not states:
        raise _missing()
    return states[0]


async def messages(work: UnitOfWork, conversation_id: UUID, wanted: Slice) -> Page[MessageState]:
    """Newest first."""
    await get(work, conversation_id)
    everything = select(Message).where(Message.conversation_id == conversation_id)
    page = await paginate(work, everything, wanted, by=["position"], descending=True)
    return Page(await _states(work, [row.id for row in page.rows]), page.cursors, page.has_next, page.has_previous)


async def search(work: UnitOfWork, corpus_id: UUID, query: str, count: int) -> list[MessageState]:
    """The caller's newest messages and replies that have every word, or a word that begins so."""
    await corpora.corpus_to_read(work, corpus_id)
    check_page_size(count)
    words = re.findall(r"\w+", required_text(query, field="query", limit=2000))[:MOST_WORDS]
    own = (
        visible(work.principal)
        .filter_by(corpus_id=corpus_id, kind=ConversationKind.TUTOR)
        .with_only_columns(col(Conversation.id))
    )
    has_words = (col(Message.text).regexp_match(rf"(^|[^[:alnum:]]){_either_case(each)}") for each in words)
    found = select(Message.id).where(col(Message.conversation_id).in_(own), sa.literal(bool(words)), *has_words)
    states = await _states(work, await work.all(found.order_by(col(Message.created_at).desc()).limit(count)))
    shown = (each for each in states if all(word.lower() in each.text.lower() for word in words))
    return sorted(shown, key=lambda each: each.message.created_at, reverse=True)


def _either_case(word: str) -> str:
    """The database's own locale may know the cases of ASCII alone."""
    return "".join(f"[{each.lower()}{each.upper()}]" for each in word[:60])


async def before(work: UnitOfWork, later: Message, count: int) -> list[MessageState]:
    """Oldest first."""
    is_near = col(Message.position).between(later.position - count, later.position - 1)
    return (await _states(work, select(Message.id).filter_by(conversation_id=later.conversation_id).where(is_near)))[
        ::-1
    ]


async def _states(work: UnitOfWork, ids: Sequence[UUID] | SelectOfScalar[UUID]) -> list[MessageState]:
    rows = await work.session.exec(
        select(Message, Run)
        .join(Conversation, col(Conversation.id) == Message.conversation_id)
        .outerjoin(Run, col(Run.id) == Message.run_id)
        .where(col(Message.id).in_(ids if isinstance(ids, Sequence) else ids.correlate(None)), _is_own(work.principal))
        .order_by(col(Message.position).desc())
        .execution_options(populate_existing=True)
    )
    pairs = rows.all()
    cited = [UUID(each) for message, _ in pairs for claim in message.claims for each in claim["citation_ids"]]
    readable = set(await citing.by_id(work, cited)) if cited else set()
    return [MessageState(message, run, readable) for message, run in pairs]


def _is_own(principal: Principal) -> sa.ColumnElement[bool]:
    is_readable = col(Conversation.corpus_id).in_(corpora.readable_ids(principal))
    return (col(Conversation.user_id) == principal.user_id) & is_readable


def _missing() -> NotFound:
    return NotFound("This conversation doesn't exist, or it isn't yours.")
