"""The model-free path. Pages wait on disk between its passes, so a book needs no more memory than a leaflet."""

import multiprocessing
import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pypdfium2

from domain.core.languages import language_of
from domain.ingestion.reading import Lane, ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.desk import Desk
from jobs.reading.ocr import Ocr
from jobs.reading.pdf import furniture, scans, structure
from jobs.reading.pdf.blocks import block_of
from jobs.reading.pdf.hyphens import Vocabulary
from jobs.reading.pdf.layout import Page, Paragraph
from jobs.reading.pdf.paragraphs import count_leadings, find_paragraphs
from jobs.reading.pdf.parsing import parse_pages

T = TypeVar("T")

PAGES_AT_A_TIME = 8


@dataclass
class _Survey:
    """What the first pass learns about the whole from each page."""

    sizes: Counter[float] = field(default_factory=Counter)
    leadings: Counter[float] = field(default_factory=Counter)
    margins: list[furniture.MarginLine] = field(default_factory=list)
    lacking: dict[int, int] = field(default_factory=dict)  # pages that lack text, and how many characters they do have
    sample: str = ""

    def note(self, page: Page) -> None:
        self.margins += furniture.margin_lines(page)
        if page.scanned_paragraphs is None:
            self.sizes += structure.count_sizes(page)
            self.leadings += count_leadings(page)
            self.sample = (self.sample + " ".join(line.text for line in page.lines[:20]))[-3000:]

    def add(self, other: "_Survey") -> None:
        self.sizes += other.sizes
        self.leadings += other.leadings
        self.margins += other.margins
        self.lacking |= other.lacking
        self.sample = (self.sample + other.sample)[-3000:]


@dataclass(frozen=True)
class _Style:
    body_size: float
    leading: float
    recurring: set[furniture.Mark]


def native_blocks(desk: Desk, path: Path, count: int) -> Iterator[ReadBlock]:
    shelf = desk.assignment.folder
    batches = [range(first, min(first + PAGES_AT_A_TIME, count + 1)) for first in range(1, count + 1, PAGES_AT_A_TIME)]
    survey = _Survey()
    for done, part in enumerate(_spread(desk, partial(_parse, path, shelf), batches), start=1):
        survey.add(part)
        desk.progress(0.7 * done / len(batches) * (0.1 if len(survey.lacking) > done else 1))
    _scan(desk, path, survey)
    body = survey.sizes.most_common(1)[0][0] if survey.sizes else 10
    leading = survey.leadings.most_common(1)[0][0] if survey.leadings else 1.3
    style = _Style(body, leading, furniture.recurring(survey.margins, count))
    vocabulary, ranks = Vocabulary(), set[structure.Rank]()
    for done, (words, found) in enumerate(_spread(desk, partial(_compose, shelf, style), batches), start=1):
        vocabulary.add(words)
        ranks |= found
        desk.progress(0.7 + 0.2 * done / len(batches))
    levels = {rank: level for level, rank in enumerate(sorted(ranks, reverse=True), start=1)}
    paragraphs = (each for batch in batches for each in _load(shelf, f"paragraphs-{batch[0]}"))
    for paragraph in structure.mend_breaks(paragraphs):
        paragraph.level = levels[structure.rank(paragraph)] if paragraph.kind is BlockKind.HEADING else 0
        desk.progress(0.9 + 0.1 * paragraph.lines[0].words[0].page / count)
        yield block_of(paragraph, vocabulary)


def _spread(desk: Desk, work: Callable[[range], T], batches: Sequence[range]) -> Iterator[T]:
    if len(batches) == 1:
        yield work(batches[0])
        return
    # Forked, so that the helpers share the libraries that are already loaded.
    with ProcessPoolExecutor(desk.cores, multiprocessing.get_context("fork")) as pool:
        yield from pool.map(work, batches)


def _parse(path: Path, shelf: Path, numbers: range) -> _Survey:
    survey = _Survey()
    with closing(pypdfium2.PdfDocument(path)) as document:
        for page in parse_pages(path, numbers):
            if scans.lacks_text(page, document):
                survey.lacking[page.number] = 0 if page.is_garbled else page.length
            survey.note(page)
            _put(shelf, f"page-{page.number}", page)
    return survey


def _scan(desk: Desk, path: Path, survey: _Survey) -> None:
    reading, numbers = desk.reading, sorted(survey.lacking)
    if len(numbers) > scans.QUICK_SCANS:
        desk.needs(Lane.LONG)
    if numbers:
        ocr = Ocr(desk.assignment.ocr_languages, language_of(survey.sample) if len(survey.sample) > 500 else None)
        for done, page in enumerate(scans.scan_pages(desk, path, numbers, ocr), start=1):
            had = survey.lacking[page.number]
            if page.length > (had + 2 * scans.FEW_CHARACTERS if had else 0):  # or it was a title over a photograph
                reading.ocr_pages.append(page.number)
                survey.note(page)
                _put(desk.assignment.folder, f"page-{page.number}", page)
            elif not had:
                reading.pages_without_text.append(page.number)
                _put(desk.assignment.folder, f"page-{page.number}", Page(page.number, 1, 1, [], []))
            desk.progress(0.07 + 0.63 * done / len(numbers), "OCR")
    is_all_scanned = len(reading.ocr_pages) + len(reading.pages_without_text) == reading.page_count
    reading.reader = "tesseract" if is_all_scanned else "docling-native" + "+tesseract" * bool(reading.ocr_pages)


def _compose(shelf: Path, style: _Style, numbers: range) -> tuple[Vocabulary, set[structure.Rank]]:
    paragraphs = []
    for number in numbers:
        page = _load(shelf, f"page-{number}")
        body = style.body_size if page.scanned_paragraphs is None else 10
        furniture.drop_furniture(page, style.recurring, body)
        own = find_paragraphs(page, style.leading) + [Paragraph([line], BlockKind.NOTE) for line in page.sideways]
        own = [paragraph for paragraph in own if not structure.is_stray(paragraph)]
        structure.classify(own, body)
        if page.scanned_paragraphs:
            structure.find_plain_headings(own)
        paragraphs += own
    _put(shelf, f"paragraphs-{numbers[0]}", paragraphs)
    ranks = {structure.rank(paragraph) for paragraph in paragraphs if paragraph.kind is BlockKind.HEADING}
    return Vocabulary(line for paragraph in paragraphs for line in paragraph.lines), ranks


def _put(shelf: Path, name: str, value: object) -> None:
    (shelf / f"{name}.pickle").write_bytes(pickle.dumps(value))


def _load(shelf: Path, name: str) -> Any:
    return pickle.loads((shelf / f"{name}.pickle").read_bytes())
