"""What a reader hands back. The readers themselves live in jobs/reading."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from pydantic import BaseModel

from domain.materials.entities import BlockKind, Format, WordBox


class ReadBlock(BaseModel):
    kind: BlockKind
    text: str
    level: int = 0  # of a heading, from 1
    words: list[WordBox] = []


class Reading(BaseModel):
    reader: str
    blocks: list[ReadBlock]
    language: str | None = None
    page_count: int | None = None
    pages_without_text: list[int] = []


Progress = Callable[[float], Awaitable[None]]
Reader = Callable[[Path, Format, Progress], Awaitable[Reading]]
