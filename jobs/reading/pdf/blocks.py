"""From a paragraph's lines to its text, with a box for each word."""

import unicodedata

from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import WordBox
from jobs.reading.pdf.hyphens import Vocabulary
from jobs.reading.pdf.layout import WRAP, Paragraph


def block_of(paragraph: Paragraph, vocabulary: Vocabulary) -> ReadBlock:
    text = ""
    boxes: list[WordBox] = []
    for line in paragraph.lines:
        for position, word in enumerate(line.words):
            if position and word.joint != WRAP:
                text += word.joint
            elif (joint := vocabulary.line_break(text, word.text if position else line.text)) is not None:
                text = text[:-1] + joint
                boxes[-1] = (boxes[-1][0], len(text.rstrip()), *boxes[-1][2:])
            elif text and not _joins_closely(text, word.text):
                text += " "
            boxes.append((len(text), len(text) + len(word.text), word.page, *word.shown_at))
            text += word.text
    return ReadBlock(kind=paragraph.kind, text=text, level=paragraph.level, words=boxes)


def _joins_closely(before: str, after: str) -> bool:
    ends_in_closed_dash = before[-1] in "–—" and before[-2:-1].isalnum()
    return ends_in_closed_dash or (_is_unspaced(before[-1]) and _is_unspaced(after[0]))


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese put no space where a line was broken."""
    return unicodedata.east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7af"
