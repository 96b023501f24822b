"""Parent chunks: runs of children, long enough to read on their own, which end at a heading wherever one is near."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from sqlmodel import col, select

from domain.core.work import UnitOfWork
from domain.materials import access, excerpts
from domain.materials.entities import Edition
from domain.search.entities import Chunk, ParentChunk

MIN_TOKENS, MAX_TOKENS = 400, 800

IS_CHILD = (col(Chunk.edition_id) == ParentChunk.edition_id) & col(Chunk.start_offset).between(
    col(ParentChunk.start_offset), col(ParentChunk.end_offset) - 1
)


class Outline(NamedTuple):
    """A child chunk without its text. `start` takes in the headings just before it."""

    start: int
    end: int
    tokens: int
    heading_depth: int | None  # if it opens a section
    starts_block: bool


def make_parents(edition: Edition, children: Sequence[Outline]) -> list[ParentChunk]:
    before = [0, *accumulate(child.tokens for child in children)]
    parents, first = [], 0
    while first < len(children):
        end = _best_end(children, before, first)
        parents.append(
            ParentChunk(
                organization_id=edition.organization_id,
                edition_id=edition.id,
                start_offset=children[first].start,
                end_offset=children[end - 1].end,
                token_count=before[end] - before[first],
            )
        )
        first = end
    return parents


async def by_child(work: UnitOfWork, chunk_ids: Sequence[UUID]) -> dict[UUID, tuple[ParentChunk, str]]:
    """Each chunk's parent, with its text."""
    pairs = select(Chunk.id, ParentChunk).join(ParentChunk, IS_CHILD)
    is_readable = access.visible_editions(work.principal).where(Edition.id == Chunk.edition_id).exists()
    found = (await work.session.exec(pairs.where(col(Chunk.id).in_(chunk_ids), is_readable))).all()
    texts = {}
    for parent in {parent.id: parent for _, parent in found}.values():
        span = parent.start_offset, parent.end_offset
        texts[parent.id] = excerpts.cut(await excerpts.blocks_between(work, parent.edition_id, *span), *span).text
    return {chunk_id: (parent, texts[parent.id]) for chunk_id, parent in found}


async def family_of(work: UnitOfWork, chunk: Chunk) -> Sequence[Chunk]:
    """The children of its parent, in reading order. The caller has checked access."""
    holds = (col(ParentChunk.start_offset) <= chunk.start_offset) & (col(ParentChunk.end_offset) > chunk.start_offset)
    children = select(Chunk).join(ParentChunk, IS_CHILD)
    return await work.all(children.where(Chunk.edition_id == chunk.edition_id, holds).order_by(col(Chunk.start_offset)))


def _best_end(children: Sequence[Outline], before: Sequence[int], first: int) -> int:
    if before[-1] - before[first] <= MAX_TOKENS:
        return len(children)

    def merit(end: int) -> tuple[bool, bool, float, bool, int]:
        size, following = before[end] - before[first], children[end]
        return (
            size >= MIN_TOKENS,
            before[-1] - before[end] >= MIN_TOKENS,
            1 / (following.heading_depth or float("inf")),
            following.starts_block,
            -abs(size - (MIN_TOKENS + MAX_TOKENS) // 2),
        )

    ends = [first + 1]
    while before[ends[-1] + 1] - before[first] <= MAX_TOKENS:
        ends.append(ends[-1] + 1)
    return max(ends, key=merit)
