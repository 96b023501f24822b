"""What each paragraph is, and which ones a column or page break cut in two."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from domain.materials.kinds import BlockKind
from jobs.reading.pdf.layout import Page, Paragraph, Word
from jobs.reading.punctuation import LIST_MARKER, SENTENCE_END

MAX_HEADING = 160

Rank = tuple[int, int]

_BODY_KINDS = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_MATHS_FONT = re.compile(r"CM(?:MI|SY|EX)|Math|Symbol")
_NUMBERED = re.compile(r"(?![AI] )((?:\d{1,2}|[A-Z])(?:\.\d{1,2})*)\.?\s+\w")
_CAPTION = re.compile(
    r"(?:fig(?:ure)?|table|abbildung|tabelle|рис(?:унок)?|таблица)\.?\s*[\d.]+\s*[:.–—]", re.IGNORECASE
)


def count_sizes(page: Page) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for line in page.lines:
        sizes[round(line.size, 1)] += len(line.text)
    return sizes


def is_stray(paragraph: Paragraph) -> bool:
    """One letter or sign with nothing beside it, as drawings are labelled. It would only clutter quotes."""
    return len(text := paragraph.text) == 1 and not text.isdigit() and text < "\u2e80"


def classify(paragraphs: Sequence[Paragraph], body: float) -> None:
    for paragraph in paragraphs:
        if paragraph.kind is BlockKind.PARAGRAPH:
            paragraph.kind = _kind(paragraph, body)
    # Fonts of one size differ in height, so a bold heading can measure smaller than the text under it.
    for paragraph, below in pairwise(paragraphs):
        is_over = below.kind in _BODY_KINDS and below.left < paragraph.right and paragraph.left < below.right
        is_close = 0 < below.lines[0].top - paragraph.lines[-1].top < 2.5 * body and not below.lines[0].is_bold
        is_plain = paragraph.kind in (BlockKind.NOTE, BlockKind.PARAGRAPH) and not _CAPTION.match(paragraph.text)
        if (
            is_over
            and is_close
            and is_plain
            and paragraph.lines[0].is_bold
            and _is_heading(paragraph, paragraph.text, 0.75 * body)
        ):
            paragraph.kind = BlockKind.HEADING
    # A row whose cells happen to sit close together is still part of its table.
    for above, paragraph, below in zip(paragraphs, paragraphs[1:], paragraphs[2:], strict=False):
        if above.kind is below.kind is BlockKind.TABLE_ROW and len(paragraph.lines) == 1 and paragraph.size <= body:
            paragraph.kind = BlockKind.TABLE_ROW


def find_plain_headings(paragraphs: Sequence[Paragraph]) -> None:
    """OCR does not see bold type, so on a scan a heading is a short line that stands over a longer paragraph."""
    for above, paragraph, below in zip([None, *paragraphs], paragraphs, paragraphs[1:], strict=False):
        text, is_prose = paragraph.text, paragraph.kind is below.kind is BlockKind.PARAGRAPH and len(below.lines) > 1
        is_short = len(paragraph.lines) == 1 and paragraph.right - paragraph.left < 0.8 * (below.right - below.left)
        is_label = text[0].isupper() and text[-1].isalpha() and below.text[0].isupper() and len(text) > 3
        if is_prose and is_short and is_label and (above is None or SENTENCE_END.search(above.text)):
            paragraph.kind = BlockKind.HEADING


def mend_breaks(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Join an unfinished paragraph to its other half, past any footnotes, captions and tables between them."""
    mended: deque[Paragraph] = deque()
    unfinished: Paragraph | None = None
    for paragraph in paragraphs:
        if unfinished and paragraph.kind is BlockKind.PARAGRAPH and _completes(unfinished, paragraph):
            unfinished.lines += paragraph.lines
            paragraph = unfinished
        else:
            mended.append(paragraph)
        if paragraph.kind in _BODY_KINDS and len(paragraph.lines[0].words) >= 4:
            unfinished = None if SENTENCE_END.search(paragraph.lines[-1].text) else paragraph
        elif paragraph.kind is BlockKind.HEADING:
            unfinished = None
        if unfinished and paragraph.lines[0].words[0].page > unfinished.lines[-1].words[0].page + 1:
            unfinished = None
        while mended and mended[0] is not unfinished:
            yield mended.popleft()
    yield from mended


def _completes(first: Paragraph, second: Paragraph) -> bool:
    end, start = first.lines[-1], second.lines[0]
    pages_apart = start.words[0].page - end.words[0].page
    is_across_break = pages_apart == 1 or (pages_apart == 0 and start.top < end.top and start.left > end.right)
    fills_its_line = len(first.lines) > 1 and end.right > first.lines[-2].right - 2 * end.size
    reads_on = start.text[0].islower() or (fills_its_line and len(second.lines) > 1)
    return is_across_break and reads_on and abs(first.size - second.size) < 0.1 * first.size


def _kind(paragraph: Paragraph, body: float) -> BlockKind:
    text = paragraph.text
    if paragraph.lines[0].is_tabular:
        return BlockKind.TABLE_ROW
    if _CAPTION.match(text):
        return BlockKind.NOTE
    if _is_heading(paragraph, text, body):
        return BlockKind.HEADING
    if LIST_MARKER.match(text):
        return BlockKind.LIST_ITEM
    return BlockKind.NOTE if paragraph.size < 0.86 * body else BlockKind.PARAGRAPH


def _is_heading(paragraph: Paragraph, text: str, body: float) -> bool:
    is_bold = all(line.is_bold for line in paragraph.lines)
    # A formula's tall signs and small indices would pass for large type.
    glued = [(a.height, b.height) for line in paragraph.lines for a, b in pairwise(line.words) if _are_one_word(a, b)]
    is_even = all(max(pair) < 1.35 * min(pair) for pair in glued) and "=" not in text
    is_even = is_even and not all(_MATHS_FONT.search(word.font) for line in paragraph.lines for word in line.words)
    stands_out = (is_even and paragraph.size > 1.2 * body) or (is_bold and paragraph.size > 0.95 * body)
    is_wordy = re.search(r"[^\W\d_]{3}|[\u2e80-\ud7af]{2}", text) and sum(map(str.isalpha, text)) > len(text) / 2
    is_label = len(text) <= MAX_HEADING and len(paragraph.lines) <= 3 and not text.endswith((".", ",", ";"))
    return bool(stands_out and is_wordy and is_label and text[0].isalnum() and not text[0].islower())


def _are_one_word(first: Word, second: Word) -> bool:
    return not second.joint and first.text[-1].isalpha() and second.text[0].isalpha()


def rank(heading: Paragraph) -> Rank:
    """Larger type ranks higher; within one size, "2" ranks above "2.1", and both above no number."""
    numbered = _NUMBERED.match(heading.text)
    return round(heading.size), -numbered[1].count(".") if numbered else -9
