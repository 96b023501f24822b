"""What a reader is given and what it hands back. The readers themselves live in jobs/reading."""

from collections.abc import Awaitable, Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol

from pydantic import BaseModel

from domain.materials.kinds import BlockKind, Format, WordBox, WordTime

MAX_PAGES = 2000
MAX_HOURS = 6


class Lane(StrEnum):
    """The ingestion worker's queues. Each has its own places, so that short work never waits behind long."""

    QUICK = "ingestion"
    LONG = "long-documents"
    RECORDINGS = "recordings"
    LINKS = "links"
    CONTEXT = "context-lines"


class NeedsLane(Exception):
    def __init__(self, lane: Lane) -> None:
        super().__init__(lane)
        self.lane = lane


class ReadBlock(BaseModel):
    kind: BlockKind
    text: str
    level: int = 0  # of a heading, from 1
    depth: int = 0  # of a list item, from 1, where the file says
    page: int | None = None
    words: list[WordBox] = []
    start_seconds: float | None = None
    end_seconds: float | None = None
    times: list[WordTime] = []
    picture: int | None = None


class Assignment(BaseModel):
    folder: Path  # holds the file, and whatever the reader makes
    format: Format
    lane: Lane
    has_captions: bool = False
    describes_pictures: bool = False  # if so, the reader leaves an empty PICTURE block for each
    ocr_languages: str | None = None
    speech_model: str = ""
    pdf_models: bool = False
    cache: Path = Path()

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @property
    def captions(self) -> Path:
        return self.folder / "captions"

    @property
    def view(self) -> Path:
        """The reader writes it if browsers cannot show the original."""
        return self.folder / "view"

    @property
    def blocks(self) -> Path:
        """One a line, so that a long book is never in memory whole."""
        return self.folder / "blocks.jsonl"

    def picture(self, number: int) -> Path:
        return self.folder / f"picture-{number}.jpg"

    def piece(self, key: str) -> Path:
        return self.folder / f"piece-{key}.json"

    def read_blocks(self) -> Iterator[ReadBlock]:
        with self.blocks.open("rb") as lines:
            yield from map(ReadBlock.model_validate_json, lines)


class Reading(BaseModel):
    format: Format
    reader: str = ""
    title: str | None = None
    language: str | None = None
    page_count: int | None = None
    pages_without_text: list[int] = []
    ocr_pages: list[int] = []
    duration_seconds: float | None = None
    view_type: str | None = None
    pictures: dict[int, float | None] = {}  # each one's number, and the second at which it appears


class Listener(Protocol):
    async def progress(self, share: float, stage: str) -> None: ...

    async def keep(self, key: str, value: Any) -> None:
        """A finished piece of slow work, to be handed back if the reading has to start again."""


Reader = Callable[[Assignment, Listener], Awaitable[Reading]]
