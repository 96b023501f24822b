"""Which pages lack text, and those pages through OCR."""

import cmath
import math
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pypdfium2
from PIL import Image
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from jobs.reading.desk import Desk
from jobs.reading.ocr import SCAN, Ocr, Scan, ScannedLine
from jobs.reading.pdf.layout import Line, Page, Word
from jobs.reading.pdf.lines import find_lines

OCR_PIXELS = 6e6  # about 250 dots an inch on A4
MAX_STAMP = 300  # characters that a scanner or a library may add in the margins
FEW_CHARACTERS = 25
QUICK_SCANS = 4

_MISREAD_BULLETS = set("eео¢©®°*«»+=m")
_RENDERING = threading.Lock()  # PDFium is not made for threads


def lacks_text(page: Page, document: pypdfium2.PdfDocument) -> bool:
    """It has none, or only what cannot be decoded, or only a stamp on a picture of a page."""
    if not page.lines or page.is_garbled:
        return True
    inner = [line for line in page.lines if 0.12 * page.height < line.top < 0.86 * page.height]
    if page.length > MAX_STAMP or sum(len(line.text) for line in inner) > FEW_CHARACTERS:
        return False
    with closing(document[page.number - 1]) as drawn:
        bounds = [each.get_bounds() for each in drawn.get_objects([FPDF_PAGEOBJ_IMAGE])]
    return sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > 0.4 * page.width * page.height


def render(document: pypdfium2.PdfDocument, number: int, pixels: float) -> Image.Image:
    with _RENDERING, closing(document[number - 1]) as page:
        width, height = page.get_size()
        scale = min((pixels / (width * height)) ** 0.5, 30_000 / max(width, height))
        with closing(page.render(scale=scale)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
    return image


def scan_pages(desk: Desk, path: Path, numbers: Sequence[int], ocr: Ocr) -> Iterator[Page]:
    """In order. The first page goes alone, and settles the language for the rest."""
    with closing(pypdfium2.PdfDocument(path)) as document, ThreadPoolExecutor(desk.cores) as pool:

        def read(number: int) -> Scan:
            try:
                image = render(document, number, OCR_PIXELS)
            except pypdfium2.PdfiumError:
                return Scan(width=1, height=1, turn=0)
            darkest, lightest = image.convert("L").getextrema()
            return ocr.read(image) if darkest != lightest else Scan(width=1, height=1, turn=0)

        def scan(number: int) -> Page:
            return page_of(desk.remember(f"ocr-{number}", SCAN, lambda: read(number)), number)

        yield from map(scan, numbers[:1])
        yield from pool.map(scan, numbers[1:])


def page_of(scan: Scan, number: int) -> Page:
    """Scaled so that its ordinary text is ten points high, like that of the pages around it."""
    scale = 10 / scan.usual_size
    groups = [
        [each for line in lines for each in _lines(scan, line, number, scale)]
        for _, lines in groupby(scan.lines, key=lambda line: line.paragraph)
    ]
    lines = [line for group in groups for line in group]
    return Page(number, scan.width * scale, scan.height * scale, lines, [], scanned_paragraphs=groups)


def _lines(scan: Scan, line: ScannedLine, number: int, scale: float) -> list[Line]:
    size = line.size * scale
    size = 10 if 7.5 < size < 12.5 else max(5, 3 * round(size / 3))  # OCR's sizes waver
    top = min(word[2] for word in line.words) * scale
    high, low = min(word[2] for word in line.words), max(word[4] for word in line.words)
    is_level = low - high < 1.5 * line.size
    words = []
    for text, left, upper, right, lower in line.words:
        box = _as_displayed(scan, left, high if is_level else upper, right, low if is_level else lower)
        words.append(Word(text, "", left * scale, top, right * scale, top + size, number, box))
    first, left, upper, right, lower = line.words[0]
    if len(words) > 1 and first in _MISREAD_BULLETS and words[1].text[0].isupper() and lower - upper < 0.55 * line.size:
        words[0].text = "•"
    if words[0].left > words[-1].left:  # written from right to left
        return [Line(words)]
    lines = find_lines(words)
    for word in words:
        is_unspaced = word.text[0] >= "\u2e80" and not "\uac00" <= word.text[0] <= "\ud7af"
        word.joint = "" if is_unspaced and word.joint != " | " else word.joint or " "
    return [Line(each.words, each.is_tabular) for each in lines]


def _as_displayed(
    scan: Scan, left: float, top: float, right: float, bottom: float
) -> tuple[float, float, float, float]:
    middle = complex(left + right - scan.width, top + bottom - scan.height) / 2
    shift = middle * cmath.rect(1, math.radians(scan.tilt)) - middle
    left, right = ((edge + shift.real) / scan.width for edge in (left, right))
    top, bottom = ((edge + shift.imag) / scan.height for edge in (top, bottom))
    for _ in range(scan.turn):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    left, top, right, bottom = (round(min(max(edge, 0), 1), 4) for edge in (left, top, right, bottom))
    return left, top, right, bottom
