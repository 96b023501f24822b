"""From a page's lines to its paragraphs in reading order."""

import re
from collections import Counter
from itertools import combinations, pairwise

from docling.models.postprocessing.reading_order_rb import PageElement, ReadingOrderPredictor
from docling_core.types.doc.base import CoordOrigin, Size
from docling_core.types.doc.labels import DocItemLabel

from jobs.reading.pdf.layout import Line, Page, Paragraph
from jobs.reading.punctuation import BULLETS, LIST_MARKER, SENTENCE_END

MAX_ORDERED = 400  # past this a page is a chart or a map, and ordering its labels takes minutes

_WORDY = re.compile(r"\w{3}|[\u2e80-\ud7af]")


def count_leadings(page: Page) -> Counter[float]:
    """The distances from one line to the next, in heights of the text."""
    return Counter(
        round((below.top - above.top) / above.size, 1)
        for above, below in pairwise(page.lines)
        if 0.8 < (below.top - above.top) / above.size < 3 and not SENTENCE_END.search(above.text)
    )


def find_paragraphs(page: Page, leading: float) -> list[Paragraph]:
    if page.scanned_paragraphs is not None:
        return _scanned(page.scanned_paragraphs, page.lines)
    paragraphs: list[Paragraph] = []
    within_reach: list[Paragraph] = []
    for line in sorted(page.lines, key=lambda line: (round(line.top), line.left)):
        within_reach = [p for p in within_reach if line.top - p.lines[-1].top < 4 * p.lines[-1].size]
        over = [p for p in within_reach if _is_over(p.lines[-1], line)]
        above = max(over, key=lambda paragraph: paragraph.lines[-1].top, default=None)
        if above and _continues(above, line, leading):
            above.lines.append(line)
        else:
            paragraphs.append(Paragraph([line]))
            within_reach.append(paragraphs[-1])
    return _in_reading_order(page, paragraphs)


def _scanned(groups: list[list[Line]], kept: list[Line]) -> list[Paragraph]:
    """OCR's own paragraphs, but it runs headings, rows and list items together."""
    paragraphs: list[Paragraph] = []
    kept_ids = set(map(id, kept))
    last: Line | None = None
    for group in groups:
        if last and not (_is_cut_off(last, group[0]) and len(last.words) > 5):
            last = None
        for line in (line for line in group if id(line) in kept_ids):
            stands_apart = line.is_tabular or (LIST_MARKER.match(line.text) and line.text[0] not in "–—-")
            if last and not (
                stands_apart or last.is_tabular or (last.size != line.size and not line.text[0].islower())
            ):
                paragraphs[-1].lines.append(line)
            else:
                paragraphs.append(Paragraph([line]))
            last = line
    return paragraphs


def _is_cut_off(above: Line, line: Line) -> bool:
    """OCR often takes a hanging indent for a new paragraph."""
    is_next = _is_over(above, line) and line.top - above.top < 1.8 * above.size
    return is_next and not SENTENCE_END.search(above.text) and above.right > line.right - 6 * line.size


def _is_over(above: Line, line: Line) -> bool:
    return line.top - above.top > 0.5 * line.size and min(above.right, line.right) > max(above.left, line.left)


def _continues(paragraph: Paragraph, line: Line, leading: float) -> bool:
    last = paragraph.lines[-1]
    size = max(last.size, line.size)
    has_ended = bool(SENTENCE_END.search(last.text))
    is_mid_sentence = not has_ended and (line.text[0].islower() or last.text.endswith(("-", ",")))
    if last.is_tabular or line.is_tabular or line.text[0] in BULLETS[:10]:
        return False
    if line.top - last.top > size * (max(leading, 1.3) + (0.6 if is_mid_sentence else 0.25)):
        return False
    would_have_fitted = last.right + size + line.words[0].right - line.left < max(paragraph.right, line.right)
    if LIST_MARKER.match(line.text) and (has_ended or would_have_fitted or LIST_MARKER.match(paragraph.lines[0].text)):
        return False
    if is_mid_sentence:
        return abs(last.size - line.size) < 0.4 * size
    if abs(last.size - line.size) > 0.12 * size or last.is_bold != line.is_bold:
        return False
    is_centred = abs((last.left + last.right) - (line.left + line.right)) < size and abs(last.left - line.left) > size
    if is_centred and not has_ended:
        return True
    shifts = len(paragraph.lines) > 1 and abs(line.left - last.left) > 0.7 * size
    return not (would_have_fitted or (has_ended and shifts))


def _has_columns(paragraphs: list[Paragraph]) -> bool:
    """A figure's letters and a formula's scraps do not count."""
    wordy = [each for each in paragraphs if _WORDY.search(each.text)]
    boxes = [(each.left, each.lines[0].top, each.right, each.lines[-1].bottom) for each in wordy]
    return any(
        (right < other_left or other_right < left) and other_top < bottom + (bottom - top) / 2
        for (left, top, right, bottom), (other_left, other_top, other_right, _) in combinations(boxes, 2)
    )


def _in_reading_order(page: Page, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """They come in from top to bottom, which is right unless some stand side by side."""
    if len(paragraphs) > MAX_ORDERED or not _has_columns(paragraphs):
        return paragraphs
    elements = [
        PageElement(
            cid=2 * index,  # consecutive ids side by side would be read across the columns
            page_no=page.number,
            page_size=Size(width=page.width, height=page.height),
            label=DocItemLabel.TEXT,
            coord_origin=CoordOrigin.BOTTOMLEFT,
            l=paragraph.left,
            r=paragraph.right,
            # Trimmed, since tightly set neighbours must not overlap.
            t=page.height - paragraph.lines[0].top - 0.2 * paragraph.lines[0].size,
            b=page.height - paragraph.lines[-1].bottom + 0.2 * paragraph.lines[-1].size,
        )
        for index, paragraph in enumerate(paragraphs)
    ]
    predictor = ReadingOrderPredictor()  # type: ignore[no-untyped-call]
    order = [element.cid // 2 for element in predictor.predict_reading_order(elements)]
    return [paragraphs[index] for index in dict.fromkeys([*order, *range(len(paragraphs))])]
