import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from domain.ingestion.decoding import tidy
from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.punctuation import LIST_MARKER, SENTENCE_END
from jobs.reading.tables import table_blocks

MAX_HEADING = 80
WRAPPED_WIDTHS = range(45, 133)

_RULE = re.compile(r"[=\-_*~]{3,}")


def read_plain_text(text: str) -> list[ReadBlock]:
    """Handles both habits: a paragraph on each line, and lines wrapped at a fixed width."""
    if rows := _delimited_rows(text):
        return list(table_blocks(rows))
    stanzas = [[line for line in map(tidy, stanza.split("\n")) if line] for stanza in re.split(r"\n\s*\n", text)]
    blocks = [block for stanza in stanzas if stanza for block in _blocks(stanza)]
    # A heading needs something under it; a run of short lines is a list.
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind is BlockKind.HEADING and (following is None or following.kind is BlockKind.HEADING):
            block.kind, block.level = BlockKind.PARAGRAPH, 0
    return blocks


def _delimited_rows(text: str) -> list[list[str]] | None:
    """CSV and its kin: every line has the same number of cells, with no space after the mark as prose would have."""
    for mark in "\t;,":
        if 2 * text.count(f"{mark} ") >= text.count(mark):
            continue
        with suppress(csv.Error):
            rows = [
                list(map(tidy, row)) for row in csv.reader(io.StringIO(text), delimiter=mark) if "".join(row).strip()
            ]
            body = rows[1:] if rows and len(rows[0]) == 1 else rows  # under a title, perhaps
            is_even = len(body) > 2 and len({len(row) for row in body}) == 1 and len(body[0]) > 1
            if is_even and not all(not row[0] or LIST_MARKER.fullmatch(row[0]) for row in body):
                return rows
    return None


def _blocks(lines: list[str]) -> Iterator[ReadBlock]:
    if _looks_like_heading(lines[0]) and (len(lines) == 1 or _RULE.fullmatch(lines[1])):
        yield ReadBlock(kind=BlockKind.HEADING, text=lines[0], level=1)
        lines = lines[1:]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    width = max(map(len, lines), default=0)
    paragraphs: list[list[str]] = []
    for line in lines:
        if paragraphs and _runs_on(paragraphs[-1][-1], line, width):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        kind = BlockKind.LIST_ITEM if LIST_MARKER.match(paragraph[0]) else BlockKind.PARAGRAPH
        yield ReadBlock(kind=kind, text=" ".join(paragraph))


def _runs_on(previous: str, line: str, width: int) -> bool:
    if LIST_MARKER.match(line):
        return False
    had_no_room = width in WRAPPED_WIDTHS and len(previous) + 1 + len(line.split()[0]) > width
    return had_no_room or (line[0].islower() and not SENTENCE_END.search(previous))


def _looks_like_heading(line: str) -> bool:
    is_label = len(line) <= MAX_HEADING and not SENTENCE_END.search(line) and ": " not in line
    return is_label and any(map(str.isalpha, line)) and not line[0].islower() and not LIST_MARKER.match(line)
