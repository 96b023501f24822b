"""The shapes that a page is taken apart into. Lengths are points from the top left, with the text upright."""

import re
import statistics
from dataclasses import dataclass, field

from domain.materials.kinds import BlockKind

WRAP = "\n"  # the joint where a table's cell goes on in its next line

_BOLD = re.compile(r"bold|black|heavy|demi|-medi\b|cmbx|sfbx|sfsx|cmssbx", re.IGNORECASE)


@dataclass(slots=True)
class Word:
    text: str
    font: str
    left: float
    top: float
    right: float
    bottom: float
    page: int
    shown_at: tuple[float, float, float, float]  # as shares of the page as it is displayed
    joint: str = " "  # what stands between it and the word before

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def __reduce__(self) -> tuple[type["Word"], tuple[object, ...]]:
        """Pickles several times as fast as the default."""
        return Word, (
            self.text,
            self.font,
            self.left,
            self.top,
            self.right,
            self.bottom,
            self.page,
            self.shown_at,
            self.joint,
        )


@dataclass(slots=True)
class Line:
    words: list[Word]
    is_tabular: bool = False
    text: str = field(init=False)
    size: float = field(init=False)
    is_bold: bool = field(init=False)
    left: float = field(init=False)
    right: float = field(init=False)
    top: float = field(init=False)
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        self.text = "".join(word.joint + word.text for word in self.words).lstrip()
        # Medians by character, so that one tall symbol or a footnote mark does not speak for the line.
        letters = [word for word in self.words for _ in word.text]
        self.size = statistics.median_low(word.height for word in letters)
        self.top = statistics.median_low(word.top for word in letters)
        self.bottom = self.top + self.size
        self.is_bold = sum(len(word.text) for word in self.words if _BOLD.search(word.font)) > 0.9 * len(letters)
        self.left, self.right = min(word.left for word in self.words), max(word.right for word in self.words)


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return statistics.median_high(line.size for line in self.lines)

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    sideways: list[Line]  # such as a margin stamp or an axis label
    is_garbled: bool = False  # most of its letters cannot be decoded
    scanned_paragraphs: list[list[Line]] | None = None  # as OCR grouped and ordered the lines

    @property
    def length(self) -> int:
        return sum(len(line.text) for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for line in (*self.lines, *self.sideways) for word in line.words]
