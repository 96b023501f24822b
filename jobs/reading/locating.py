"""Finds on a page the words of blocks that were read from something else, such as a slide's XML."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from domain.ingestion.reading import ReadBlock
from jobs.reading.pdf.layout import Word

MIN_MATCH = 5  # letters in a row


def locate(blocks: Sequence[ReadBlock], words: Sequence[Word]) -> None:
    """Gives each block the boxes of its words. Only letters and digits are compared, so spacing may differ."""
    letters = [(letter, index) for index, word in enumerate(words) for letter, _ in _letters(word.text)]
    page = "".join(letter for letter, _ in letters)
    # Longest first, or a short title would take its letters from inside a sentence.
    for block in sorted(blocks, key=lambda block: -len(block.text)):
        own = _letters(block.text)
        spans: dict[int, tuple[int, int]] = {}
        for start, at, size in _matches("".join(letter for letter, _ in own), page):
            for (_, offset), (_, index) in zip(own[start : start + size], letters[at : at + size], strict=True):
                spans[index] = (spans.get(index, (offset,))[0], offset + 1)
            page = page[:at] + "\0" * size + page[at + size :]
        block.words = [(*span, words[index].page, *words[index].shown_at) for index, span in spans.items()]


def _letters(text: str) -> list[tuple[str, int]]:
    return [
        (letter, offset)
        for offset, character in enumerate(text)
        for letter in unicodedata.normalize("NFKC", character).casefold()
        if letter.isalnum()
    ]


def _matches(wanted: str, page: str) -> list[tuple[int, int, int]]:
    if (at := page.find(wanted)) >= 0:
        return [(0, at, len(wanted))]
    found = SequenceMatcher(None, wanted, page, autojunk=False).get_matching_blocks()
    long_enough = [(match.a, match.b, match.size) for match in found if match.size >= MIN_MATCH]
    return long_enough if sum(size for *_, size in long_enough) > 0.3 * len(wanted) else []
