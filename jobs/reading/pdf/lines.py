"""From words, in the order the file draws them, to lines. Gaps are measured in heights of the text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from jobs.reading.pdf.layout import Line, Word
from jobs.reading.punctuation import BULLETS, LIST_MARKER, raised

TOUCHING = 0.12
WIDE_GAP = 1.3
CELL_GAP = 2.2
LABEL_GAP = 6  # a tab after a bullet or a section number
PROSE_WORDS = 5
MIN_LEADER = 6

_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z])(?:\.\d+)*\.?")


def find_lines(words: Sequence[Word]) -> list[Line]:
    rows = find_runs(_without_leaders(words))
    # Some programs draw two columns row by row. A gutter shows as prose starting at the same place again and again.
    starts = Counter(
        round(after[0].left)
        for row in rows
        for before, after in pairwise(row)
        if min(len(before), len(after)) >= PROSE_WORDS
    )
    gutters = [left for left, count in starts.items() if count >= 2]
    lines = []
    for row in rows:
        runs = [row[0]]
        for run in row[1:]:
            if any(runs[-1][-1].right < left - 2 < run[0].left < left + 3 * run[0].height for left in gutters):
                lines.append(_line(runs))
                runs = []
            runs.append(run)
        lines.append(_line(runs))
    return lines


def _without_leaders(words: Sequence[Word]) -> list[Word]:
    """The dots that lead the eye across a table of contents. The gap that they leave then makes a row of it."""
    kept: list[Word] = []
    for is_dots, group in groupby(words, key=lambda word: not word.text.strip(".·…")):
        run = list(group)
        if not is_dots or sum(len(word.text) for word in run) < MIN_LEADER:
            kept += run
    return kept


def find_runs(words: Sequence[Word]) -> list[list[list[Word]]]:
    """Each row is the runs of words that wide gaps divide it into."""
    rows: list[list[list[Word]]] = []
    anchor: Word | None = None  # the row's last full-sized word, so that a subscript does not lead the row away
    for word in words:
        last = rows[-1][-1][-1] if rows else None
        if not (last and anchor and _is_level(anchor, word)) or word.right < last.left - 3 * anchor.height:
            rows.append([[word]])
            anchor = word
            continue
        height = max(anchor.height, word.height)
        gap = max(word.left - last.right, last.left - word.right)
        if gap > WIDE_GAP * height:
            rows[-1].append([word])
        else:
            rows[-1][-1].append(word)
            word.joint = "" if gap < TOUCHING * height else " "
            if word.text.isdigit() and word.height < 0.85 * height and word.bottom < anchor.bottom - 0.25 * height:
                word.text = raised(word.text)  # or "1868" with footnote 2 would read 18682
        if word.height >= 0.85 * anchor.height:
            anchor = word
    return rows


def _is_level(one: Word, other: Word) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.35 * min(one.height, other.height)


def _line(runs: list[list[Word]]) -> Line:
    first = runs[0][0]
    if len(runs[0]) > 1 and first.text.isdigit() and first.bottom < runs[0][1].bottom - 0.25 * runs[0][1].height:
        first.text, runs[0][1].joint = raised(first.text), " "  # a footnote's own number
    if first.text in BULLETS and first.text >= "\ue000":  # from a symbol font's private range
        first.text = "•"
    gaps = [(after[0], after[0].left - before[-1].right) for before, after in pairwise(runs)]
    is_label = LIST_MARKER.match(first.text) or (len(runs) == 2 and _SECTION_NUMBER.fullmatch(first.text))
    if is_label and gaps and len(runs[0]) == 1 and gaps[0][1] < LABEL_GAP * gaps[0][0].height:
        del gaps[0]
    is_tabular = any(gap > CELL_GAP * word.height for word, gap in gaps)
    if is_tabular:
        for word, _ in gaps:
            word.joint = " | "
    return Line([word for run in runs for word in run], is_tabular)
