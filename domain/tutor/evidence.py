"""Selecting: which of the materials' sentences bear on a question. The same with or without a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.citations.citing import Quote
from domain.search import hybrid
from domain.search.entities import Chunk

PASSAGES = 4
PASSAGE_MARGIN = 4.0  # logits below the best passage
SENTENCE_MARGIN = 2.5
MAX_QUOTES = 3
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
    """The answer in the sources' own words: best passage first, and each passage's sentences in reading order."""
    ranked = sorted(evidence, key=lambda sentence: -sentence.score)
    chosen: list[Sentence] = []

    def take(sentence: Sentence) -> bool:
        quotes = [taken.quote.text for taken in chosen]
        fits = sum(map(len, quotes)) + len(sentence.quote.text) <= QUOTE_BUDGET and sentence.quote.text not in quotes
        if fits:
            chosen.append(sentence)
        return fits

    for sentence in ranked:
        if len(chosen) >= MAX_QUOTES or sentence.score < ranked[0].score - SENTENCE_MARGIN:
            break
        # A sentence that introduces a list says little without it.
        if take(sentence) and sentence.quote.text.endswith(":"):
            for later in evidence:
                if later.chunk is sentence.chunk and later.quote.start > sentence.quote.start:
                    take(later)
    order = list(dict.fromkeys(sentence.chunk.id for sentence in chosen))
    return [s.quote for s in sorted(chosen, key=lambda s: (order.index(s.chunk.id), s.quote.start))]
