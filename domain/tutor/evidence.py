"""Selecting: which of the materials' sentences bear on a question. The same with or without a language model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from domain.ai import encoders
from domain.ai.encoders import Answer
from domain.citations.citing import Quote
from domain.search.entities import Chunk
from domain.search.hybrid import Passage
from domain.search.sentences import is_lead_in
from domain.tutor.inquiry import Inquiry
from domain.verifying.statements import QUOTE_BUDGET, sentences_of

PASSAGES = 4
PASSAGE_MARGIN = 4.0  # logits below the best passage
SENTENCE_MARGIN, READ_SENTENCE_MARGIN = 2.5, 5.0  # the reader's opinion spreads the scores out
SENTENCE_LEAD = 3.0  # over its passage; by itself, "it is run by Marlin" looks like an answer to any "who"
MAX_QUOTES = 3
MAX_INTRODUCED_SENTENCES = 2

# The reader knows only questions that a few words answer, so its doubt is bounded more tightly than its belief.
READER_WEIGHT, READER_DOUBT, READER_BELIEF, READER_NEUTRAL = 0.4, -5.0, 10.0, -1.0


@dataclass(frozen=True)
class Sentence:
    quote: Quote
    chunk: Chunk
    score: float
    answer: str | None = None  # the words that the reader takes for the answer, if any; None if it was not read


async def find_evidence(inquiry: Inquiry, query: str, own_words: str | None = None) -> list[Sentence]:
    """The sentences of the best passages, in their passages' order. Empty if the materials don't cover it.

    A follow-up's `query` borrows from an earlier question. A sentence must suit its `own_words` too, or the earlier
    question would be answered again.
    """
    meter = inquiry.meter
    passages = await inquiry.search(query, PASSAGES)
    passages = [each for each in passages if each.score >= passages[0].score - PASSAGE_MARGIN]
    threshold = meter.work.runtime.settings.answer_threshold
    places = [(passage, quote) for passage in passages for quote in sentences_of(passage.chunk)]
    texts = [passage.chunk.in_context(quote.text) for passage, quote in places]
    scores = await encoders.rerank(meter, query, texts)
    answers = await _read(inquiry, own_words or query, passages)
    doubts = [0.0] * len(places)
    if own_words:
        own_scores = await encoders.rerank(meter, own_words, texts)
        doubts = [min(0.0, own - score) / 2 for own, score in zip(own_scores, scores, strict=True)]
    evidence, is_covered = [], False
    for (passage, quote), score, answer, doubt in zip(places, scores, answers, doubts, strict=True):
        opinion = doubt + (_opinion(answer) if answer else 0)
        alone = min(score, passage.score + SENTENCE_LEAD)
        is_covered |= (alone if own_words else max(alone, passage.score)) + opinion >= threshold
        words = None if answer is None else passage.chunk.text[answer.start : answer.end] if answer.log_odds > 0 else ""
        # A sentence's own score misses what its neighbours explain, such as who "he" is.
        evidence.append(Sentence(quote, passage.chunk, (score + passage.score) / 2 + opinion, words))
    return evidence if is_covered else []


async def find_mentions(inquiry: Inquiry, topic: str) -> list[Sentence]:
    """For a bare topic, which the models judge harshly since it asks nothing: the sentences that name it."""
    words = [re.compile(rf"\b{re.escape(word.removesuffix('s'))}", re.IGNORECASE) for word in topic.split()]
    return [
        Sentence(quote, passage.chunk, passage.score)
        for passage in await inquiry.search(topic, PASSAGES)
        for quote in sentences_of(passage.chunk)
        if all(word.search(quote.text) for word in words)
    ]


async def _read(inquiry: Inquiry, question: str, passages: Sequence[Passage]) -> list[Answer | None]:
    """For each sentence of the passages, if the reader has all their languages."""
    chunks, languages = [each.chunk for each in passages], inquiry.scope.languages
    if not encoders.can_read(inquiry.meter.work.runtime, inquiry.language, *(languages[c.edition_id] for c in chunks)):
        return [None for chunk in chunks for _ in chunk.sentences]
    shifts = [len(chunk.in_context("")) for chunk in chunks]
    texts = [
        (chunk.in_context(chunk.text), [(start + shift, end + shift) for start, end in chunk.sentences])
        for chunk, shift in zip(chunks, shifts, strict=True)
    ]
    found = zip(await encoders.read(inquiry.meter, question, texts), shifts, strict=True)
    return [Answer(start - shift, end - shift, odds) for answers, shift in found for start, end, odds in answers]


def _opinion(answer: Answer) -> float:
    return READER_WEIGHT * (min(max(answer.log_odds, READER_DOUBT), READER_BELIEF) - READER_NEUTRAL)


def best_sentences(evidence: Sequence[Sentence], budget: int = QUOTE_BUDGET) -> list[Sentence]:
    """The answer in the sources' own words: best passage first, and each passage's quotes in reading order."""
    ranked = sorted(evidence, key=lambda sentence: -sentence.score)
    margin = SENTENCE_MARGIN if all(each.answer is None for each in ranked) else READ_SENTENCE_MARGIN
    chosen: dict[UUID, list[Sentence]] = {}
    for sentence in ranked:
        taken = [each.quote for own in chosen.values() for each in own]
        if len(taken) >= MAX_QUOTES or sentence.score < ranked[0].score - margin:
            break
        room = budget - sum(len(quote.text) for quote in taken)
        quote = _with_what_it_introduces(sentence, room)
        if (len(quote.text) <= room or not taken) and not any(repeats(quote, other) for other in taken):
            chosen.setdefault(sentence.chunk.id, []).append(replace(sentence, quote=quote))
    return [each for own in chosen.values() for each in sorted(own, key=lambda each: each.quote.start)]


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


def repeats(one: Quote, other: Quote) -> bool:
    overlaps = one.edition_id == other.edition_id and one.start < other.end and other.start < one.end
    return overlaps or one.text == other.text
