import unicodedata
from collections.abc import Callable
from pathlib import Path

from domain.core.errors import Invalid
from domain.ingestion.reading import ReadBlock, Reading
from domain.materials.entities import BlockKind, WordBox
from jobs.reading.pdf import structure
from jobs.reading.pdf.furniture import drop_furniture
from jobs.reading.pdf.hyphens import Vocabulary
from jobs.reading.pdf.layout import Paragraph
from jobs.reading.pdf.paragraphs import find_paragraphs, usual_leading
from jobs.reading.pdf.parsing import parse_pages


def read_pdf(path: Path, progress: Callable[[float], None]) -> Reading:
    pages = list(parse_pages(path, progress))
    without_text = [page.number for page in pages if not page.lines]
    if len(without_text) == len(pages):
        raise Invalid("This PDF has no text to read: it looks like a scan. Run it through OCR, then add it again.")
    body = structure.body_size(pages)
    drop_furniture(pages, body)
    leading = usual_leading(pages)
    paragraphs = []
    for page in pages:
        paragraphs += find_paragraphs(page, leading)
        paragraphs += [Paragraph([line], BlockKind.NOTE) for line in page.sideways]
    structure.classify(paragraphs, body)
    vocabulary = Vocabulary(line for paragraph in paragraphs for line in paragraph.lines)
    blocks = [_block(paragraph, vocabulary) for paragraph in structure.mend_breaks(paragraphs)]
    return Reading(reader="docling-native", blocks=blocks, page_count=len(pages), pages_without_text=without_text)


def _block(paragraph: Paragraph, vocabulary: Vocabulary) -> ReadBlock:
    text = ""
    boxes: list[WordBox] = []
    for line in paragraph.lines:
        if (joint := vocabulary.line_break(text, line.text)) is not None:
            text = text[:-1] + joint
            boxes[-1] = (boxes[-1][0], len(text.rstrip()), *boxes[-1][2:])
        elif text and not _joins_closely(text, line.text):
            text += " "
        for position, word in enumerate(line.words):
            text += word.joint if position else ""
            boxes.append((len(text), len(text) + len(word.text), word.page, *word.shown_at))
            text += word.text
    return ReadBlock(kind=paragraph.kind, text=text, level=paragraph.level, words=boxes)


def _joins_closely(before: str, after: str) -> bool:
    ends_in_closed_dash = before[-1] in "–—" and before[-2:-1].isalnum()
    return ends_in_closed_dash or (_is_unspaced(before[-1]) and _is_unspaced(after[0]))


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese put no space where a line was broken."""
    return unicodedata.east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7af"
