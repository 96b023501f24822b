"""Candidates for key terms: words and short phrases that a material keeps coming back to."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.digests.entities import KeyTerm
from domain.search.entities import Chunk

WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’-][^\W_]+)*")
LETTERS = range(3, 41)
MAX_WORDS = 3
MIN_COUNT = 2
PHRASE_BONUS = 2.0
# Postgres's lists of stop words lack these.
_EMPTY = re.compile(
    r".*['’].*|shall|must|may|might|would|could|like|per|also|us(?:e|ed|es|ing)|gonna|going|get|one|right|okay|kind"
    r"|это|так[иж]е|котор\w+|долж\w+|являе\w+",
    re.IGNORECASE,
)


class Stretch(NamedTuple):
    text: str
    start_offset: int


@dataclass
class Candidate:
    stems: tuple[str, ...]
    spellings: Counter[str] = field(default_factory=Counter)
    starts: dict[str, int] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return math.log(1 + self.spellings.total()) * (PHRASE_BONUS if len(self.stems) > 1 else 1)

    @property
    def term(self) -> KeyTerm:
        [(text, _)] = self.spellings.most_common(1)
        return KeyTerm(text=text, start=self.starts[text], count=self.spellings.total())


def candidates(chunks: Sequence[Chunk | Stretch], stems: Mapping[str, str], count: int) -> list[Candidate]:
    """`stems` has every word of the chunks, in lower case."""
    found: dict[tuple[str, ...], Candidate] = {}

    def note(key: tuple[str, ...], chunk: Chunk | Stretch, start: int, end: int) -> None:
        candidate, spelling = found.setdefault(key, Candidate(key)), chunk.text[start:end]
        candidate.spellings[spelling] += 1
        candidate.starts.setdefault(spelling, chunk.start_offset + start)

    for chunk in chunks:
        run: list[re.Match[str]] = []
        for word in WORD.finditer(chunk.text):
            if not stems[word[0].lower()] or len(word[0]) not in LETTERS or _EMPTY.fullmatch(word[0]):
                continue
            run = [*run[1 - MAX_WORDS :], word] if run and chunk.text[run[-1].end() : word.start()] == " " else [word]
            for first in range(len(run)):
                note(tuple(stems[each[0].lower()] for each in run[first:]), chunk, run[first].start(), word.end())
    inside_longer: defaultdict[tuple[str, ...], int] = defaultdict(int)
    repeated = [c for c in found.values() if c.spellings.total() >= MIN_COUNT and len(set(c.stems)) == len(c.stems)]
    for each in repeated:
        for part in (each.stems[1:], each.stems[:-1]):
            inside_longer[part] = max(inside_longer[part], each.spellings.total())
    standing_alone = (each for each in repeated if each.spellings.total() > 1.5 * inside_longer[each.stems])
    return sorted(standing_alone, key=lambda each: -each.weight)[:count]
