"""Candidates for key terms: words and pairs of words that a material keeps coming back to."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.digests.entities import KeyTerm
from domain.search.entities import Chunk

WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’-][^\W_]+)*")
MIN_LETTERS, MAX_LETTERS = 3, 40
MIN_COUNT = 2
PAIR_BONUS = 2.0


@dataclass
class Candidate:
    stems: tuple[str, ...]
    spellings: Counter[str] = field(default_factory=Counter)
    starts: dict[str, int] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return math.log(1 + self.spellings.total()) * (PAIR_BONUS if len(self.stems) > 1 else 1)

    @property
    def term(self) -> KeyTerm:
        [(text, _)] = self.spellings.most_common(1)
        return KeyTerm(text=text, start=self.starts[text], count=self.spellings.total())


def candidates(chunks: Sequence[Chunk], stems: Mapping[str, str], count: int) -> list[Candidate]:
    """`stems` has every word of the chunks, in lower case."""
    found: dict[tuple[str, ...], Candidate] = {}

    def note(key: tuple[str, ...], chunk: Chunk, start: int, end: int) -> None:
        candidate, spelling = found.setdefault(key, Candidate(key)), chunk.text[start:end]
        candidate.spellings[spelling] += 1
        candidate.starts.setdefault(spelling, chunk.start_offset + start)

    for chunk in chunks:
        last = None
        for word in WORD.finditer(chunk.text):
            stem = stems[word[0].lower()]
            if not (stem and MIN_LETTERS <= len(word[0]) <= MAX_LETTERS) or re.search("['’]", word[0]):
                last = None
                continue
            note((stem,), chunk, *word.span())
            if last and chunk.text[last.end() : word.start()] == " ":
                note((stems[last[0].lower()], stem), chunk, last.start(), word.end())
            last = word
    in_pairs: defaultdict[str, int] = defaultdict(int)
    for key, candidate in found.items():
        for stem in key if len(key) > 1 else ():
            in_pairs[stem] = max(in_pairs[stem], candidate.spellings.total())

    def stands_alone(each: Candidate) -> bool:
        return len(each.stems) > 1 or each.spellings.total() > 1.5 * in_pairs[each.stems[0]]

    repeated = [each for each in found.values() if each.spellings.total() >= MIN_COUNT]
    return sorted(filter(stands_alone, repeated), key=lambda each: -each.weight)[:count]
