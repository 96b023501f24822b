import re
from collections.abc import Iterator, Sequence

from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind

MAX_COLUMN_NAME = 60


def named_rows(names: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[ReadBlock]:
    """Each cell is named by its column, so that a quoted row makes sense alone."""
    for row in rows:
        cells = [f"{name}: {cell}" if name else cell for name, cell in zip(names, row, strict=False) if cell]
        yield ReadBlock(kind=BlockKind.TABLE_ROW, text=" | ".join(cells))
    if not rows:
        yield ReadBlock(kind=BlockKind.TABLE_ROW, text=" | ".join(filter(None, names)))


def table_blocks(rows: Sequence[Sequence[str]]) -> Iterator[ReadBlock]:
    """For a table that doesn't say whether its first row names the columns."""
    rows = [row for row in rows if any(row)]
    while rows and sum(map(bool, rows[0])) == 1:  # a title across the top, or a table of one column
        yield ReadBlock(kind=BlockKind.PARAGRAPH, text="".join(rows.pop(0)))
    if rows and _names_columns(rows[0]):
        yield from named_rows(rows[0], rows[1:])
    elif rows:
        yield from named_rows([""] * max(map(len, rows)), rows)


def _names_columns(row: Sequence[str]) -> bool:
    """Two columns are as often a list of labels and values, and read well enough without names."""
    is_figure = [bool(re.fullmatch(r"[\W\d]+", cell)) and not re.fullmatch(r"(?:19|20)\d\d", cell) for cell in row]
    return len(row) > 2 and not any(is_figure) and all(len(cell) <= MAX_COLUMN_NAME for cell in row)
