"""From a file to upright words, through Docling's parser."""

import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from docling_parse.pdf_parser import (
    ContentConfig,
    ContentLevel,
    DecodeConfig,
    DoclingPdfParser,
    PdfDocument,
    PdfLoadError,
)

from domain.ingestion.decoding import tidy
from jobs.reading.pdf.layout import Page, Word
from jobs.reading.pdf.lines import find_lines
from jobs.reading.pdf.opening import damaged
from jobs.reading.pdf.tables import take_wrapped_tables

REOPEN_AFTER_PAGES = 96
MAX_TILT_DEGREES = 12  # steeper text is a watermark

# Docling would turn dashes into hyphens, and one at a line's end would then join two words.
_AS_PRINTED = DecodeConfig(do_char_normalization=False)
_WORDS_ONLY = ContentConfig(
    char_cells_content_level=ContentLevel.COMPUTE,
    line_cells_content_level=ContentLevel.SKIP,
    shapes_content_level=ContentLevel.SKIP,
    bitmaps_content_level=ContentLevel.SKIP,
)
_PLAIN = re.compile(r"[A-Za-z0-9(),.:;=-]+")
_UNKNOWN_GLYPH = re.compile(r"GLYPH<[^>]*>|glyph\[[^\]]*\]|\ufffd")
_UNDECODED = re.compile(rf"{_UNKNOWN_GLYPH.pattern}|[\x00-\x08\x0e-\x1f]|[\ue000-\uf8ff]{{2}}|/(?:g|c|G)\d+/")

# TeX draws an accent as a character of its own, just before its letter.
_ACCENTS = dict(zip("¨´ˆ˜˘ˇ˚", "\u0308\u0301\u0302\u0303\u0306\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aceginoruyzACEGINORSUYZ])")


def parse_pages(path: Path, numbers: Iterable[int]) -> Iterator[Page]:
    for number in numbers:
        document = _opened(path, (number - 1) // REOPEN_AFTER_PAGES)
        try:
            # get_page would copy each word into three Pydantic models, which adds half to the time.
            parsed = document._ensure_page_decoder(number, _WORDS_ONLY)
        except (RuntimeError, ValueError):
            yield Page(number, 1, 1, [], [])  # left to OCR
        else:
            yield _page(parsed, number)
            document.unload_pages((number, number + 1))


@lru_cache(maxsize=1)
def _opened(path: Path, _stretch: int) -> PdfDocument:
    """The parser keeps every object that it has read, so each stretch of pages gets a new one."""
    try:
        return DoclingPdfParser(loglevel="fatal").load(path, decode_config=_AS_PRINTED, content_config=_WORDS_ONLY)
    except PdfLoadError:
        raise damaged() from None


def _page(parsed: Any, number: int) -> Page:
    left, bottom, right, top = parsed.get_page_dimension().get_crop_bbox()
    width, height = abs(right - left), abs(top - bottom)
    cells = list(parsed.get_word_cells()) if width and height and parsed.has_word_cells() else []
    by_turn: defaultdict[int, list[Word]] = defaultdict(list)
    for cell in cells:
        angle = math.degrees(math.atan2(cell.r_y1 - cell.r_y0, cell.r_x1 - cell.r_x0))
        turn = round(angle / 90)
        if abs(angle - 90 * turn) <= MAX_TILT_DEGREES and (word := _word(cell, number, width, height, turn % 4)):
            by_turn[turn % 4].append(word)
    main = max(by_turn, key=lambda turn: len(by_turn[turn]), default=0)
    sideways = [line for turn, words in by_turn.items() if turn != main for line in find_lines(words)]
    upright_size = (height, width) if main % 2 else (width, height)
    is_garbled = 2 * sum(bool(_UNDECODED.search(cell.text)) for cell in cells) > len(cells)
    rows, rest = take_wrapped_tables(by_turn[main])
    return Page(number, *upright_size, find_lines(rest) + rows, sideways, is_garbled)


def _word(cell: Any, page: int, width: float, height: float, turn: int) -> Word | None:
    """`turn` counts the quarter turns, anticlockwise, by which the text lies on the page."""
    if not _PLAIN.fullmatch(text := cell.text):
        text = _UNKNOWN_GLYPH.sub("", re.sub("[\xad\u2010]$", "-", text))
        text = tidy(_LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], text))
    xs, ys = (cell.r_x0, cell.r_x1, cell.r_x2, cell.r_x3), (cell.r_y0, cell.r_y1, cell.r_y2, cell.r_y3)
    left, top, right, bottom = min(xs), height - max(ys), max(xs), height - min(ys)
    if not text or right < 0 or bottom < 0 or left > width or top > height:
        return None
    x0, y0, x1, y1 = (round(min(max(v, 0), 1), 4) for v in (left / width, top / height, right / width, bottom / height))
    for _ in range(turn):
        left, top, right, bottom, width, height = height - bottom, left, height - top, right, height, width
    return Word(text, sys.intern(cell.font_name), left, top, right, max(bottom, top + 1), page, (x0, y0, x1, y1))
