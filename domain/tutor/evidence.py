"""Selecting: which of the materials' sentences bear on a question. The same with or without a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.citations.citing import Quote
from domain.search import hybrid
from domain.search.entities import Chunk
from domain.search.sentences import is_lead_in

PASSAGES = 4
PASSAGE_MARGIN = 4.0  # logits below the best passage
SENTENCE_MARGIN = 2.5
MAX_QUOTES = 3
MAX_INTRODUCED_SENTENCES = 2
QUOTE_BUDGET = 600  # characters in all of an answer's quotes


@dataclass(frozen=True)
class Sentence:
    quote: Quote
    chunk: Chunk
    score: float


async def find_evidence(meter: Meter, corpus_id: UUID, question: str) -> list[Sentence]:
    """The sentences of the best passages, in their passages' order. Empty if the materials don't cover it."""
    passages = await hybrid.search(meter.work, corpus_id, question, PASSAGES, task=meter.task)
    if not passages:
        return []
    places = [
        (passage, Quote(passage.chunk.edition_id, passage.chunk.start_offset + start, passage.chunk.text[start:end]))
        for passage in passages
        if passage.score >= passages[0].score - PASSAGE_MARGIN
        for start, end in passage.chunk.sentences
    ]
    scores = await encoders.rerank(meter, question, [passage.chunk.in_context(quote.text) for passage, quote in places])
    if max(passages[0].score, *scores) < meter.work.runtime.settings.answer_threshold:
        return []
    # A sentence's own score misses what its neighbours explain, such as who "he" is.
    return [
        Sentence(quote, passage.chunk, (score + passage.score) / 2)
        for (passage, quote), score in zip(places, scores, strict=True)
    ]


def best_quotes(evidence: Sequence[Sentence]) -> list[Quote]:
    """The answer in the sources' own words: best passage first, and each passage's quotes in reading order."""
    ranked = sorted(evidence, key=lambda sentence: -sentence.score)
    chosen: dict[UUID, list[Quote]] = {}
    for sentence in ranked:
        taken = [quote for quotes in chosen.values() for quote in quotes]
        if len(taken) >= MAX_QUOTES or sentence.score < ranked[0].score - SENTENCE_MARGIN:
            break
        room = QUOTE_BUDGET - sum(len(quote.text) for quote in taken)
        quote = _with_what_it_introduces(sentence, room)
        if len(quote.text) <= room and not any(_repeats(quote, other) for other in taken):
            chosen.setdefault(sentence.chunk.id, []).append(quote)
    return [quote for quotes in chosen.values() for quote in sorted(quotes, key=lambda quote: quote.start)]


def _with_what_it_introduces(sentence: Sentence, room: int) -> Quote:
    """A lead-in's quote runs on over its list, or over the next sentence or two."""
    chunk, quote = sentence.chunk, sentence.quote
    begin, prose = quote.start - chunk.start_offset, 0
    for start, end in chunk.sentences if is_lead_in(quote.text) else ():
        if start > begin:
            prose += chunk.text[start].isalpha()  # a list item starts with its marker
            if prose > MAX_INTRODUCED_SENTENCES or (end - begin > room and quote is not sentence.quote):
                break
            if end - begin <= QUOTE_BUDGET:
                quote = Quote(quote.edition_id, quote.start, chunk.text[begin:end])
    return quote


def _repeats(one: Quote, other: Quote) -> bool:
    overlaps = one.edition_id == other.edition_id and one.start < other.end and other.start < one.end
    return overlaps or one.text == other.text
