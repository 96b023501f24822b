import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

MAX_WORD_PAIRS = 4_000_000  # beyond this, changed lines are shown whole

_ITEM_NUMBER = re.compile(r"^\d+\. (?=.)")
_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+(?:[.,:]\d+)*[^\S\n]*|[^\w\n][^\S\n]*|\n")


class Change(StrEnum):
    SAME = "SAME"
    ADDED = "ADDED"
    REMOVED = "REMOVED"


class Stretch(NamedTuple):
    change: Change
    text: str


def compare(before: str, after: str) -> list[Stretch]:
    """By lines, and by words within the lines that differ."""
    stretches = []
    for is_same, old, new in _runs(*(text.splitlines(keepends=True) for text in (before, after))):
        words = _TOKEN.findall(old), _TOKEN.findall(new)
        is_whole = is_same or len(words[0]) * len(words[1]) > MAX_WORD_PAIRS
        for is_kept, removed, added in [(is_same, old, new)] if is_whole else _runs(*words):
            both = [Stretch(Change.REMOVED, removed), Stretch(Change.ADDED, added)]
            stretches += [Stretch(Change.SAME, added)] if is_kept else both
    return [each for each in stretches if each.text]


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[bool, str, str]]:
    """An item that has only been renumbered is the same."""
    one, other = ([_ITEM_NUMBER.sub("", each) for each in side] for side in (old, new))
    for tag, a, b, c, d in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        yield tag == "equal", "".join(old[a:b]), "".join(new[c:d])
