"""Where the quotes of one text stand in another: as the same words, or failing that, as the nearest passage."""

import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from domain.materials.excerpts import MAX_EXCERPT
from domain.materials.kinds import BLOCK_SEPARATOR

Span = tuple[int, int]

PREFIX = 12
CONTEXT = 200
MIN_LIKENESS = 0.45
CANDIDATES = 5
RAREST_WORDS = 12

# Saving in another program changes these, and the spacing, but not the words.
_PLAIN = str.maketrans("‘’‚“”„«»‐‑‒–—−", '\'\'\'"""""------')
_WORD = re.compile(r"\w+")
_MID_WORD = re.compile(r"(?<=\w)(?=\w)|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)")
_SENTENCE_BREAK = re.compile(r"[.!?…][\"'”’»)]*\s+|[。！？]|\n\n")


class Match(NamedTuple):
    span: Span
    is_same: bool


class Text:
    def __init__(self, text: str) -> None:
        self.text = text
        self.squeezed = squeeze(text)
        self.offsets = array("l", (at for at, character in enumerate(text) if not character.isspace()))

    def occurrences(self, quotes: Iterable[str]) -> dict[str, list[int]]:
        """Where each squeezed quote begins in the squeezed text. One pass serves them all."""
        found: dict[str, list[int]] = {quote: [] for quote in quotes if quote}
        by_prefix = defaultdict(list)
        for quote in found:
            if len(quote) < PREFIX:
                found[quote] = [each.start() for each in re.finditer(re.escape(quote), self.squeezed)]
            else:
                by_prefix[quote[:PREFIX]].append(quote)
        for at in range(len(self.squeezed)):
            for quote in by_prefix.get(self.squeezed[at : at + PREFIX], ()):
                if self.squeezed.startswith(quote, at):
                    found[quote].append(at)
        return found

    def span(self, at: int, length: int) -> Span:
        return self.offsets[at], self.offsets[at + length - 1] + 1

    def cuts_words(self, span: Span) -> tuple[bool, ...]:
        return tuple(bool(_MID_WORD.match(self.text, edge)) for edge in span)

    @cached_property
    def paragraphs(self) -> dict[str, list[Span]]:
        """By each word that they have."""
        having, start = defaultdict(list), 0
        for paragraph in self.text.split(BLOCK_SEPARATOR):
            for word in set(_WORD.findall(paragraph.lower())):
                having[word].append((start, start + len(paragraph)))
            start += len(paragraph) + len(BLOCK_SEPARATOR)
        return having


def squeeze(text: str) -> str:
    return "".join(text.translate(_PLAIN).split())


def follow(old: Text, new: Text, spans: Sequence[Span]) -> list[Match | None]:
    quotes = [squeeze(old.text[start:end]) for start, end in spans]
    before, after = old.occurrences(quotes), new.occurrences(quotes)
    matches: list[Match | None] = []
    for span, quote in zip(spans, quotes, strict=True):
        shape, length = old.cuts_words(span), len(quote)
        olds, news = (
            [at for at in found.get(quote, ()) if text.cuts_words(text.span(at, length)) == shape]
            for text, found in ((old, before), (new, after))
        )
        at = _counterpart(old, new, bisect_left(old.offsets, span[0]), length, olds, news)
        if at is not None and (same := new.span(at, length))[1] - same[0] <= MAX_EXCERPT:
            matches.append(Match(same, is_same=True))
        else:
            twins = {new.span(each, length) for each in news}
            nearest = _nearest(old.text[slice(*span)], new, twins)
            matches.append(Match(nearest, is_same=False) if nearest else None)
    return matches


def locate(text: Text, quotes: Sequence[tuple[str, int]]) -> list[Span | None]:
    """Each quote's occurrence that is nearest to where it is said to begin."""
    found = text.occurrences(squeeze(quote) for quote, _ in quotes)
    spans: list[Span | None] = []
    for quote, start in quotes:
        own = [text.span(at, len(squeeze(quote))) for at in found.get(squeeze(quote), ())]
        distances = {span: abs(span[0] - start) for span in own if span[1] - span[0] <= MAX_EXCERPT}
        spans.append(min(distances, key=distances.__getitem__, default=None))
    return spans


def _counterpart(old: Text, new: Text, own: int, length: int, olds: list[int], news: list[int]) -> int | None:
    """Words that stood in several places may have been changed in one. Their surroundings tell which."""

    def shared(in_old: int, in_new: int) -> int:
        sides = (old.squeezed, in_old), (new.squeezed, in_new)
        behind = _agreement(*(text[max(0, at - CONTEXT) : at][::-1] for text, at in sides))
        return behind + _agreement(*(text[at + length : at + length + CONTEXT] for text, at in sides))

    if not news:
        return None
    if len(news) == len(olds) and own in olds:
        return news[olds.index(own)]
    best = max(news, key=lambda at: shared(own, at))
    is_anothers = len(news) < len(olds) and any(shared(at, best) > shared(own, best) for at in olds)
    return None if is_anothers else best


def _agreement(one: str, other: str) -> int:
    """How many characters they begin with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _nearest(quote: str, new: Text, twins: set[Span]) -> Span | None:
    """Whole sentences, from the paragraph that is most like the quote."""
    words = _WORD.findall(quote.lower())
    known = sorted((word for word in set(words) if word in new.paragraphs), key=lambda w: (len(new.paragraphs[w]), w))
    votes = Counter(span for word in known[:RAREST_WORDS] for span in new.paragraphs[word])
    best, likeness = None, MIN_LIKENESS
    for (start, end), _ in votes.most_common(CANDIDATES):
        theirs = list(_WORD.finditer(new.text, start, min(end, start + 4 * MAX_EXCERPT)))
        runs = SequenceMatcher(None, words, [each[0].lower() for each in theirs], autojunk=False).get_matching_blocks()
        if runs := [run for run in runs if run.size > 1] or [run for run in runs if run.size]:
            first, last = runs[0], runs[-1]
            lead = theirs[max(0, first.b - min(first.a, 1))].start()
            tail = theirs[min(len(theirs) - 1, last.b + last.size - (last.a + last.size == len(words)))].end()
            span = _widened(new.text, (start, end), (lead, tail), opens_alike=first.a == 0)
            found = _WORD.findall(new.text[slice(*span)].lower())
            ratio = SequenceMatcher(None, words, found, autojunk=False).ratio()
            if ratio > likeness and span not in twins and span[1] - span[0] <= MAX_EXCERPT:
                best, likeness = span, ratio
    return best


def _widened(text: str, paragraph: Span, span: Span, *, opens_alike: bool) -> Span:
    breaks = [each.end() for each in _SENTENCE_BREAK.finditer(text, *paragraph)]
    start = span[0] if opens_alike else max((at for at in breaks if at <= span[0]), default=paragraph[0])
    end = min((at for at in breaks if at >= span[1]), default=paragraph[1])
    return start, start + len(text[start:end].rstrip())
