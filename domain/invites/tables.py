"""The rows of a CSV file or a workbook, however it was saved."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice

from domain.core.errors import DomainError, Invalid
from domain.ingestion.decoding import decode_text, tidy
from domain.ingestion.formats import OLE
from domain.ingestion.text_formats import SNIFFED_BYTES, looks_like_text

MAX_UNPACKED_MB = 50
MAX_ROWS, MAX_COLUMNS = 20_000, 60
MAX_WORKBOOK_ROWS = 1_100_000  # with empty ones, which take no room in the file; more than Excel's longest sheet

Rows = list[list[str]]


def read_sheets(content: bytes) -> list[Rows]:
    """Empty rows stay, so that a row's number is the one its author sees."""
    if content.startswith(b"PK\x03\x04"):
        try:
            return list(_workbook(content))
        except DomainError:
            raise
        except Exception:  # openpyxl lets the errors of its parsers through
            raise _unreadable() from None
    if content.startswith(OLE):
        raise Invalid("This workbook is in an old format or has a password. Save it as XLSX or CSV.", field="fileId")
    if content.startswith(b"%PDF") or not looks_like_text(content[:SNIFFED_BYTES]):
        raise _unreadable()
    return [read_rows(decode_text(content))]


def read_rows(text: str) -> Rows:
    lines = [line for line in text.split("\n") if "@" in line][:200]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    # A mark may be in every row as part of a name or group, but then it is not in the header.
    header = text.partition("@")[0].rpartition("\n")[0].rstrip("\n").rpartition("\n")[2]
    mark = max("\t;|,", key=lambda mark: (sum(mark in line for line in unquoted), mark in header))
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    try:
        rows = [*islice(reader, MAX_ROWS), *islice((row for row in reader if "".join(row).strip()), 1)]
    except csv.Error:
        raise _unreadable() from None
    if any(cell.count("@") > 1 and "\n" in cell for row in rows for cell in row):  # a quote was never closed
        rows = [[cell.strip('"') for cell in line.split(mark)] for line in text.split("\n")]
    return _bounded([[tidy(cell) for cell in row[:MAX_COLUMNS]] for row in rows])


def _workbook(content: bytes) -> Iterator[Rows]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as package:
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise Invalid("This file unpacks to more than the limit of {limit} MB. Split it.", limit=MAX_UNPACKED_MB)
    count, empty = 0, (None,) * MAX_COLUMNS
    for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs write wrong ones
            rows: Rows = []
            for row in sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True):
                if (count := count + 1) > MAX_WORKBOOK_ROWS:
                    raise _more_rows_than(MAX_WORKBOOK_ROWS)
                cells = [] if tuple(row) == empty else list(map(_text, row))
                if len(rows) < MAX_ROWS:
                    rows.append(cells)
                elif any(cells):
                    raise _more_rows_than(MAX_ROWS)
            yield rows


def _text(cell: object) -> str:
    return "" if cell is None else tidy(str(cell))


def _bounded(rows: Rows) -> Rows:
    if any(any(row) for row in rows[MAX_ROWS:]):
        raise _more_rows_than(MAX_ROWS)
    return rows


def _more_rows_than(limit: int) -> Invalid:
    return Invalid("This file has more than {limit} rows.", field="fileId", limit=limit)


def _unreadable() -> Invalid:
    return Invalid("This file couldn't be read as a roster. Save it as XLSX or CSV.", field="fileId")
