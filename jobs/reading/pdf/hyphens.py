import re
from collections import Counter
from collections.abc import Iterable

from jobs.reading.pdf.layout import WRAP, Line

_TOKEN = re.compile(r"\w+(?:-\w+)*")
_CONJUNCTIONS = {"and", "or", "und", "oder", "и", "или"}  # as in "pre- and post-test"
_PREFIXES = {"self", "non", "well", "cross", "half", "anti"}


class Vocabulary:
    """Tells a typesetter's hyphen from a real one by how the same document spells the word elsewhere."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self._counts: Counter[str] = Counter()
        was_broken = False
        for text in (text for line in lines for text in line.text.split(WRAP)):
            is_broken = text.endswith("-")
            tokens = _TOKEN.findall(text.lower())
            for token in tokens[int(was_broken) : len(tokens) - int(is_broken)]:
                parts = token.split("-")
                self._counts.update({*parts, *map("-".join, zip(parts, parts[1:], strict=False))})  # noqa: RUF007
            was_broken = is_broken

    def add(self, other: "Vocabulary") -> None:
        self._counts.update(other._counts)

    def line_break(self, before: str, after: str) -> str | None:
        """What replaces the hyphen that ends `before`: "", "-" or "- ". None if that line doesn't end in one."""
        head, tail = re.search(r"(\w+)-$", before[-80:]), re.match(r"\w+", after)
        if not (head and tail):
            return None
        first, second = head[1].lower(), tail[0].lower()
        joined, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if joined or hyphenated:
            return "-" if hyphenated > joined else ""
        if second in _CONJUNCTIONS:
            return "- "
        if not (first.isalpha() and second.isalpha()) or head[1][-1].isupper() != tail[0][0].isupper():
            return "-"
        are_words = all(len(part) > 3 and self._counts[part] for part in (first, second))
        return "-" if are_words or first in _PREFIXES else ""
