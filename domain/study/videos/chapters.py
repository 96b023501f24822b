"""Where a recording turns to something else, and what to call each part."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.generation.questions import grammar
from domain.materials.entities import ContentBlock
from domain.materials.kinds import BlockKind

MOST_CHAPTERS, SHORTEST_SECONDS = 24, 15
COMPARED = 4  # blocks on each side of a break
NEW_SLIDE = 0.5  # counts for as much as this fall in shared words
TITLE_WORDS = range(1, 11)


class Chapter(NamedTuple):
    title: str
    blocks: Sequence[ContentBlock]

    @property
    def seconds(self) -> float:
        return self.blocks[0].start_seconds or 0


def chapters_of(blocks: Sequence[ContentBlock], duration: float) -> list[Chapter]:
    """Their number grows with the root of its length: three in five minutes, ten in an hour."""
    roots = [grammar.roots(each.text) for each in blocks]
    wanted = min(max(round(1.3 * math.sqrt(duration / 60)), 2), MOST_CHAPTERS)
    shortest, starts = max(duration / wanted / 3, SHORTEST_SECONDS), [0]

    def bond(at: int) -> float:
        before, after = (
            set[str]().union(*own) for own in (roots[max(at - COMPARED, 0) : at], roots[at : at + COMPARED])
        )
        is_new_slide = blocks[at].picture is not None and blocks[at].picture != blocks[at - 1].picture
        return len(before & after) / math.sqrt(max(len(before) * len(after), 1)) - NEW_SLIDE * is_new_slide

    for at in sorted(range(1, len(blocks)), key=bond):
        edges = [*((blocks[each].start_seconds or 0) for each in starts), duration]
        if len(starts) < wanted and all(abs((blocks[at].start_seconds or 0) - each) >= shortest for each in edges):
            starts.append(at)
    parts = [blocks[start:end] for start, end in pairwise([*sorted(starts), len(blocks)])]
    spread = Counter(root for own in parts for root in grammar.roots(" ".join(each.text for each in own)))
    found: list[Chapter] = []
    for own in parts:
        titles = (each for each in _slide_titles(own) if each not in (earlier.title for earlier in found))
        found.append(Chapter(next(titles, None) or _by_its_words(own, spread, len(parts)), own))
    return found


def _slide_titles(blocks: Sequence[ContentBlock]) -> list[str]:
    firsts = {each.picture: each for each in reversed(blocks) if each.kind is BlockKind.SCREEN_TEXT}
    lines = (" ".join(each.text.splitlines()[0].split()) for each in sorted(firsts.values(), key=lambda e: e.position))
    return [e for e in lines if len(e.split()) in TITLE_WORDS and sum(map(str.isalpha, e)) >= max(0.7 * len(e), 4)]


def _by_its_words(blocks: Sequence[ContentBlock], spread: Counter[str], count: int) -> str:
    """The three that it uses most and other chapters least."""
    text = " ".join(each.text for each in blocks)
    words = [each for each in re.findall(r"[^\W\d_]{5,}", text) if grammar.roots(each) and not each.endswith("ly")]
    spelled = {grammar.root(each): each for each in sorted(words, key=str.islower)}
    counts = Counter(map(grammar.root, words))
    weights = {e: counts[e] * math.log(1 + count / max(spread[e], 1)) * min(len(spelled[e]), 9) for e in counts}
    best = sorted(counts, key=lambda each: -weights[each])[:3]
    return grammar.capitalised(", ".join(spelled[each] for each in counts if each in best) or text[:60])
