"""The language model, as generation uses it: asked for words, and believed only where a quote backs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from domain.ai import gateway
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.ai.routing import Route
from domain.core.text import storable
from domain.search.entities import Chunk
from domain.search.sentences import split_sentences

LOCAL_ROOM = 1500  # characters; a processor reads some 50 tokens a second
MAX_FAILURES = 3


@dataclass
class Author:
    meter: Meter
    route: Route
    fault: ProviderError | None = None
    failures: int = 0  # in a row

    @property
    def can_write(self) -> bool:
        return bool(self.route) and self.failures < MAX_FAILURES

    def room(self, characters: int) -> int:
        return min(characters, LOCAL_ROOM) if self.route and self.route[0].is_local else characters

    async def ask(self, task: gateway.Task, data: Mapping[str, Any]) -> dict[str, Any] | None:
        """None if there is no model or it failed, in which case the caller quotes instead."""
        if not self.can_write:
            return None
        try:
            document = (await gateway.complete(self.meter, self.route, task, gateway.Question(data))).document
        except ProviderError as error:
            self.fault, self.failures = error, self.failures + 1
            return None
        self.failures = 0
        return document

    async def chunks_between(self, edition_id: UUID, start: int, end: int) -> Sequence[Chunk]:
        own = select(Chunk).where(Chunk.edition_id == edition_id)
        opening = own.with_only_columns(col(Chunk.start_offset)).where(col(Chunk.start_offset) <= start)
        first = (await self.meter.work.execute(opening.order_by(col(Chunk.start_offset).desc()).limit(1))).scalar()
        between = own.where(Chunk.start_offset >= (first or 0), Chunk.start_offset < end)
        return await self.meter.work.all(between.order_by(col(Chunk.start_offset)))


def sentences_in(paragraph: str, language: str | None) -> list[str]:
    text = " ".join(storable(paragraph).split())
    return [text[start:end] for start, end in split_sentences(text, language)] if text else []
