"""From a span of an edition's text to its words, and its page and boxes or its seconds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.materials import access
from domain.materials.entities import ContentBlock
from domain.materials.kinds import BLOCK_SEPARATOR, WordBox, WordTime

MAX_EXCERPT = 5000


class Box(NamedTuple):
    """Shares of the page's width and height, from its top left."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Excerpt:
    text: str
    page: int | None
    boxes: list[Box]
    heading_path: list[str]
    block_position: int
    start_seconds: float | None
    end_seconds: float | None


async def excerpt(work: UnitOfWork, edition_id: UUID, start: int, end: int) -> Excerpt:
    await access.edition_to_read(work, edition_id)
    outside = Invalid("That passage isn't in this material.", field="start")
    if not 0 <= start < end <= start + MAX_EXCERPT:
        raise outside
    blocks = await blocks_between(work, edition_id, start, end)
    if not blocks or start < blocks[0].start_offset or end > blocks[-1].end_offset:
        raise outside
    return cut(blocks, start, end)


async def blocks_between(work: UnitOfWork, edition_id: UUID, start: int, end: int) -> Sequence[ContentBlock]:
    """The caller has checked access."""
    following = select(ContentBlock).where(ContentBlock.edition_id == edition_id, ContentBlock.end_offset > start)
    return await work.all(following.where(ContentBlock.start_offset < end).order_by(col(ContentBlock.end_offset)))


async def whole_text(work: UnitOfWork, edition_id: UUID) -> str:
    """The caller has checked access."""
    texts = select(ContentBlock.text).where(ContentBlock.edition_id == edition_id)
    return BLOCK_SEPARATOR.join(await work.all(texts.order_by(col(ContentBlock.position))))


def cut(blocks: Sequence[ContentBlock], start: int, end: int) -> Excerpt:
    """`blocks` are the consecutive ones that the span touches."""
    origin = blocks[0].start_offset
    text = BLOCK_SEPARATOR.join(block.text for block in blocks)[start - origin : end - origin]

    def is_inside(block: ContentBlock, word: WordBox | WordTime) -> bool:
        return block.start_offset + word[0] < end and block.start_offset + word[1] > start

    boxes = _one_per_line(Box(*word[2:]) for block in blocks for word in block.words if is_inside(block, word))
    times = [word for block in blocks for word in block.times if is_inside(block, word)]
    return Excerpt(
        text=text,
        page=boxes[0].page if boxes else blocks[0].page,
        boxes=boxes,
        heading_path=blocks[0].heading_path,
        block_position=blocks[0].position,
        start_seconds=times[0][2] if times else blocks[0].start_seconds,
        end_seconds=times[-1][3] if times else blocks[-1].end_seconds,
    )


async def blocks_of(
    work: UnitOfWork, edition_id: UUID, wanted: Slice, *, from_position: int = 0, page: int | None = None
) -> Page[ContentBlock]:
    await access.edition_to_read(work, edition_id)
    blocks = select(ContentBlock).where(ContentBlock.edition_id == edition_id, ContentBlock.position >= from_position)
    if page is not None:
        # A paragraph that runs over a page break belongs to both pages.
        last_page = sa.func.coalesce(col(ContentBlock.words)[-1][2].as_integer(), ContentBlock.page)
        blocks = blocks.where(col(ContentBlock.page).between(max(page, 2) - 2, page), last_page >= page)
    return await paginate(work, blocks, wanted, by=["position"])


def _one_per_line(words: Iterable[Box]) -> list[Box]:
    lines: list[Box] = []
    for word in words:
        line = lines[-1] if lines else None
        if line and _continues(line, word):
            lines[-1] = Box(
                line.page,
                line.left,
                min(line.top, word.top),
                max(line.right, word.right),
                max(line.bottom, word.bottom),
            )
        else:
            lines.append(word)
    return lines


def _continues(line: Box, word: Box) -> bool:
    is_level = line.top < (word.top + word.bottom) / 2 < line.bottom
    return line.page == word.page and is_level and line.left <= word.left <= line.right + 0.05
