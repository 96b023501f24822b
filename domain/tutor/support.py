"""Verifying: find the quote that backs a sentence a model wrote. Code does it, since models misnumber sources."""

import re
from collections.abc import Sequence
from itertools import pairwise

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.citations.citing import Quote
from domain.tutor.evidence import QUOTE_BUDGET, Sentence
from domain.tutor.quantities import keeps_quantities, quantities

MIN_SHARED_WORDS = 0.75
MIN_SIMILARITY = 0.45
MIN_SIMILARITY_ACROSS_SCRIPTS = 0.75  # where words cannot be compared, meaning must be closer
STEM = 5

_WORD = re.compile(r"[^\W\d_]+")
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nor|neither|cannot|without|не|нет|ни|никогда|нельзя|без|nicht|kein\w*|pas|jamais)\b|n['’]t\b",
    re.IGNORECASE,
)
_OPPOSITES = (
    ("more|greater|over|above|exceeds?|более|больше|выше|свыше", "less|fewer|under|below|менее|меньше|ниже"),
    (r"maximum|at most|максим\w+", r"minimum|at least|миним\w+"),
    ("before|earlier|до|перед|раньше", "after|later|после|позже"),
    (r"increas\w+|higher|увелич\w+", r"decreas\w+|lower|уменьш\w+"),
)
_CLAUSE_BREAK = re.compile(r"[.;:,]\s")


class Verifier:
    def __init__(self, meter: Meter, evidence: Sequence[Sentence], question: str) -> None:
        self._meter, self._question = meter, question
        self._candidates = [(sentence.quote, sentence.chunk.context) for sentence in evidence]
        for first, second in pairwise(evidence):
            start, end = (at - first.chunk.start_offset for at in (first.quote.start, second.quote.end))
            if first.chunk is second.chunk and end - start <= QUOTE_BUDGET:
                both = Quote(first.quote.edition_id, first.quote.start, first.chunk.text[start:end])
                self._candidates.append((both, first.chunk.context))

    async def quote_for(self, claim: str) -> Quote | None:
        """The closest quote, of a sentence or two, that agrees with the claim in detail and in meaning."""
        agreeing = [quote for quote, context in self._candidates if agrees(claim, quote.text, context, self._question)]
        if not agreeing:
            return None
        target, *vectors = await encoders.embed_passages(self._meter, [claim, *(q.text for q in agreeing)], urgent=True)
        similarity = {
            q: sum(a * b for a, b in zip(target, v, strict=True)) for q, v in zip(agreeing, vectors, strict=True)
        }
        best = max(agreeing, key=similarity.__getitem__)
        floor = MIN_SIMILARITY if _same_script(claim, best.text) else MIN_SIMILARITY_ACROSS_SCRIPTS
        return best if similarity[best] >= floor else None


def agrees(claim: str, quote: str, context: str, question: str) -> bool:
    """Whether the claim keeps the quote's quantities, names and negation, and adds few words of its own."""
    if not keeps_quantities(claim, quote) or _turns_around(claim, quote):
        return False
    if not _same_script(claim, quote):
        return bool(_NEGATION.search(claim)) == bool(_NEGATION.search(quote))
    source = _stems(f"{quote} {context}")
    known_words = {word if len(word) == 1 else _stem(word) for word in _WORD.findall(f"{quote} {context}")}
    own = _stems(claim)
    # Restating the question is fine, but something must come from the source.
    news = own - _stems(question)
    return (
        _names(claim) <= known_words
        and bool(news or quantities(claim) or own <= source)
        and len(news & source) >= MIN_SHARED_WORDS * len(news)
        and len(own & source) >= len(own) / 2
        and _same_polarity(claim, quote)
    )


def _same_polarity(claim: str, quote: str) -> bool:
    """Only the clauses that the claim draws on count: a long quote may deny something else."""
    own = _stems(claim)
    clauses = _CLAUSE_BREAK.split(quote)
    closest = max(clauses, key=lambda clause: len(own & _stems(clause)))
    used = [clause for clause in clauses if clause is closest or len(own & _stems(clause)) > len(_stems(clause)) / 2]
    return bool(_NEGATION.search(claim)) == any(_NEGATION.search(clause) for clause in used)


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:STEM]


def _stems(text: str) -> set[str]:
    """Of the words long enough to carry meaning."""
    return {_stem(word) for word in _WORD.findall(text) if len(word) >= 4}


def _names(text: str) -> set[str]:
    """Capitalised words after the first. A single letter keeps its case, as in "Class B"."""
    return {word if len(word) == 1 else _stem(word) for word in _WORD.findall(text)[1:] if word[0].isupper()}


def _turns_around(claim: str, quote: str) -> bool:
    """Whether the claim has a word such as "more" where the quote has only its opposite."""

    def has(text: str, words: str) -> bool:
        return bool(re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))

    return any(
        has(claim, one) and has(quote, other) and not has(quote, one)
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _same_script(one: str, other: str) -> bool:
    def is_latin(text: str) -> bool:
        letters = [letter for letter in text if letter.isalpha()]
        return sum(letter < "\u0250" for letter in letters) * 2 >= len(letters)

    return is_latin(one) == is_latin(other)
