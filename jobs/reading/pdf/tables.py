"""Tables whose cells wrap. Word processors and TeX draw them cell by cell, so the drawing order gives them away."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from jobs.reading.pdf.layout import WRAP, Line, Word
from jobs.reading.pdf.lines import PROSE_WORDS, find_runs
from jobs.reading.punctuation import LIST_MARKER

MAX_CELL_LINES = 14  # a longer one is a column of the page
ALIGNED = 3  # points

_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7af]{2}")


class _Run(NamedTuple):
    words: list[Word]
    left: float
    top: float
    right: float
    bottom: float


Cell = list[_Run]


class _Row(NamedTuple):
    first: int  # among the page's runs
    end: int
    cells: list[Cell]


def take_wrapped_tables(words: Sequence[Word]) -> tuple[list[Line], list[Word]]:
    """A line for each of their rows, and the words that are in none."""
    runs = _runs(words)
    tables: list[list[_Row]] = []
    for row in _rows(runs):
        if tables and row.first - tables[-1][-1].end <= 1 and _share_a_column(tables[-1][-1], row):
            tables[-1].append(row)
        else:
            tables.append([row])
    rows = [row for table in tables if _is_wrapped_table(table) for row in table]
    taken = {id(word) for row in rows for cell in row.cells for run in cell for word in run.words}
    return list(map(_line, rows)), [word for word in words if id(word) not in taken]


def _runs(words: Sequence[Word]) -> list[_Run]:
    """Cut also at a small gap, where other runs begin too: a full cell nearly touches its neighbour."""
    wide = [run for row in find_runs(words) for run in row]
    starts = Counter(round(run[0].left) for run in wide)
    pieces: list[list[Word]] = []
    for run in wide:
        pieces.append(run[:1])
        for before, word in pairwise(run):
            if word.left - before.right > 0.6 * before.height and starts[round(word.left)] >= 2:
                pieces.append([])
            pieces[-1].append(word)
    for label, item in pairwise(pieces):  # a list's marker is no cell
        if len(label) == 1 and LIST_MARKER.fullmatch(label[0].text) and label[0].right < item[0].left:
            item.insert(0, label.pop())
    return [
        _Run(each, each[0].left, min(word.top for word in each), each[-1].right, max(word.bottom for word in each))
        for each in filter(None, pieces)
    ]


def _rows(runs: Sequence[_Run]) -> Iterator[_Row]:
    at = taken = 0
    while at + 1 < len(runs):
        cells, end = [[runs[at]]], at + 1
        while end < len(runs):
            if _is_next_cell(cells[-1], runs[end]):
                cells.append([runs[end]])
            elif len(cells) > 1 and runs[end].left > cells[-2][-1].right and _is_under(cells[-1][-1], runs[end]):
                cells[-1].append(runs[end])
            else:
                break
            end += 1
        if len(cells) > 1:
            # The first cell's earlier lines. It rises above its neighbours only as far as it hangs below them.
            others = [run for cell in cells[1:] for run in cell]
            overhang = max(0, runs[at].bottom - max(run.bottom for run in others))
            ceiling = min(run.top for run in others) - overhang - (runs[at].bottom - runs[at].top) / 2
            while at > taken and (above := runs[at - 1]).top > ceiling and _is_under(above, runs[at]):
                at -= 1
                cells[0].insert(0, above)
            has_values = any(character.isalnum() for run in others for word in run.words for character in word.text)
            if has_values and max(map(len, cells)) <= MAX_CELL_LINES:
                yield _Row(at, end, cells)
            taken = end
        at = end


def _is_next_cell(cell: Cell, run: _Run) -> bool:
    return run.left > max(each.right for each in cell) and run.top < cell[-1].bottom


def _is_under(above: _Run, run: _Run) -> bool:
    height = max(above.bottom - above.top, run.bottom - run.top)
    return 0.5 * height < run.top - above.top < 2.6 * height and run.left < above.right and above.left < run.right


def _share_a_column(one: _Row, other: _Row) -> bool:
    return any(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.left + a.right - b.left - b.right) / 2) < ALIGNED
        for a, *_ in one.cells[1:]
        for b, *_ in other.cells[1:]
    )


def _is_wrapped_table(rows: Sequence[_Row]) -> bool:
    """Not a matrix or a row of fractions, and not two columns of prose that were drawn line by line."""
    cells = [cell for row in rows for cell in row.cells]
    wraps = any(sum(any(_WORD.search(word.text) for word in run.words) for run in cell) > 1 for cell in cells)
    wordy = sum(any(_WORD.search(word.text) for run in cell for word in run.words) for cell in cells)
    prose = sum(all(len(cell) == 1 and len(cell[0].words) >= PROSE_WORDS for cell in row.cells) for row in rows)
    return wraps and (len(rows) > 1 or wordy == len(cells) > 2) and wordy > len(cells) / 3 and prose < len(rows) / 3


def _line(row: _Row) -> Line:
    for cell in row.cells:
        cell[0].words[0].joint = " " if cell is row.cells[0] else " | "
        for run in cell[1:]:
            run.words[0].joint = WRAP
    runs = [run for cell in row.cells for run in cell]
    line = Line([word for run in runs for word in run.words], is_tabular=True)
    line.top, line.bottom = min(run.top for run in runs), max(run.bottom for run in runs)
    return line
