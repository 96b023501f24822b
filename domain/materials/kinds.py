"""The words in which a material is described. Readers import them too, so nothing here loads the database layer."""

from enum import StrEnum

BLOCK_SEPARATOR = "\n\n"

# A word's first and past-the-end character in its block, its page, and its left, top, right and bottom
# as shares of the page, measured from the top left.
WordBox = tuple[int, int, int, float, float, float, float]
# A word's first and past-the-end character in its block, and the seconds at which it begins and ends.
WordTime = tuple[int, int, float, float]


class Format(StrEnum):
    PDF = "PDF"
    MARKDOWN = "MARKDOWN"
    TEXT = "TEXT"
    DOCX = "DOCX"
    PPTX = "PPTX"
    XLSX = "XLSX"
    HTML = "HTML"
    IMAGE = "IMAGE"
    AUDIO = "AUDIO"
    VIDEO = "VIDEO"
    CAPTIONS = "CAPTIONS"

    @property
    def is_recording(self) -> bool:
        return self in (Format.AUDIO, Format.VIDEO)


class BlockKind(StrEnum):
    HEADING = "HEADING"
    PARAGRAPH = "PARAGRAPH"
    LIST_ITEM = "LIST_ITEM"
    TABLE_ROW = "TABLE_ROW"
    CODE = "CODE"
    NOTE = "NOTE"
    SPEAKER_NOTE = "SPEAKER_NOTE"
    SPEECH = "SPEECH"
    SCREEN_TEXT = "SCREEN_TEXT"
    PICTURE = "PICTURE"
