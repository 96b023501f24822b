"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from jobs.reading.pdf.layout import Line, Page

MARGIN = 0.12  # of the page's height

Mark = tuple[object, ...]
MarginLine = tuple[int, Mark]  # with its page

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p|стр|seite)\W*)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:/|of|из|von)\s*\d+)?\W*", re.I
)


def margin_lines(page: Page) -> list[MarginLine]:
    return [(page.number, mark) for line in _marginal(page) for mark in _marks(page, line)]


def recurring(margins: Sequence[MarginLine], page_count: int) -> set[Mark]:
    pages_with = Counter(mark for _, mark in set(margins))
    return {mark for mark, count in pages_with.items() if count >= (2 if page_count <= 4 else 3)}


def drop_furniture(page: Page, recurring: set[Mark], body_size: float) -> None:
    """A margin line goes if it is a page number, carries the page's number, or recurs at the same height."""
    furniture = {
        id(line)
        for line in _marginal(page)
        if line.size < 1.25 * body_size and (_PAGE_NUMBER.fullmatch(line.text) or recurring & set(_marks(page, line)))
    }
    page.lines = [line for line in page.lines if id(line) not in furniture]


def _marginal(page: Page) -> list[Line]:
    """Lines near the top or bottom edge with clear space between them and the rest."""
    found = []
    for depths in ([line.top for line in page.lines], [page.height - line.bottom for line in page.lines]):
        inward = sorted(zip(depths, page.lines, strict=True), key=lambda pair: pair[0])
        breaks = [
            count
            for count, ((depth, line), (next_depth, _)) in enumerate(pairwise(inward), start=1)
            if depth < MARGIN * page.height and next_depth - depth > 1.9 * line.size
        ]
        found += [line for _, line in inward[: max(breaks, default=0)]]
    return found


def _marks(page: Page, line: Line) -> list[Mark]:
    """What a line would share with its likes on other pages: its words, or a number that keeps step with the page."""
    # Sheets never lie quite alike in a scanner.
    height = round(line.top / 6) if page.scanned_paragraphs is None else line.top > page.height / 2
    marks: list[Mark] = [(height, line.text)]
    for number in re.finditer(r"\b[0-9]{1,4}\b", line.text):
        before, after = line.text[: number.start()], line.text[number.end() :]
        stands_apart = (not before and after.startswith(" | ")) or (not after and before.endswith(" | "))
        # Beside such a number, the words may change with the chapter.
        marks.append((height, int(number[0]) - page.number, *(() if stands_apart else (before, after))))
    return marks
