"""The indexing stage: chunks, their terms and their vectors, a few at a time so that memory stays flat."""

import asyncio
from collections.abc import AsyncIterator, Sequence

import sqlalchemy as sa
from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.work import UnitOfWork
from domain.ingestion import context_lines, twins
from domain.ingestion.adding import title_of_link
from domain.ingestion.storing import reading_share
from domain.materials import access
from domain.materials.entities import ContentBlock, Edition
from domain.materials.kinds import BlockKind
from domain.runs.leases import Lease
from domain.search import keywords, vectors
from domain.search.chunking import Chunker
from domain.search.entities import Chunk, ParentChunk
from domain.search.parents import make_parents

BLOCKS_AT_A_TIME = 300
EMBEDDING_BATCH = 64


async def index(lease: Lease, edition: Edition) -> None:
    """Embedding is most of the work, so it begins with the first chunks, and a second batch is always on its way."""
    async with lease.work() as work:
        twin = await twins.find_twin(work, edition, edition.recipe or "")
        length = await work.first(
            select(sa.func.max(ContentBlock.end_offset)).where(ContentBlock.edition_id == edition.id)
        )
        for kind in () if edition.is_chunked else (Chunk, ParentChunk):
            await work.execute(sa.delete(kind).where(col(kind.edition_id) == edition.id))
    if twin and not edition.is_chunked:
        await _make_chunks(lease, edition, twin)
    embedder = _Embedder(lease, edition, length or 1)
    jobs = [embedder.embed(), embedder.embed(), *([] if edition.is_chunked else [_make_chunks(lease, edition, None)])]
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    while True:
        async with lease.work() as work:
            if not await vectors.move_some(work, edition.id):
                return


async def _make_chunks(lease: Lease, edition: Edition, twin: Edition | None) -> None:
    async with lease.work() as work:
        material = await access.material_to_read(work, edition.material_id)
        reserve = context_lines.ROOM if await context_lines.writers(work, edition) else 0
    is_unnamed = material.source_url and material.title == title_of_link(material.source_url)
    title = edition.title or ("" if is_unnamed else material.title)
    chunker = Chunker(edition, title, await encoders.ruler(lease.runtime), reserve)
    async for blocks in _in_batches(lease, edition):
        chunks = await chunker.cut(blocks)
        async with lease.work() as work:
            await work.insert(chunks)
    async with lease.work() as work:
        await work.insert(make_parents(edition, chunker.outlines))
        if twin:
            await vectors.borrow(work, edition.id, twin.id)
        await keywords.index(work, edition.id)
        await work.execute(sa.update(Edition).where(col(Edition.id) == edition.id).values(is_chunked=True))
    edition.is_chunked = True


class _Embedder:
    """Hands the chunks that lack a vector, in order, to whichever call of `embed` is free."""

    def __init__(self, lease: Lease, edition: Edition, length: int) -> None:
        self._lease, self._edition, self._length = lease, edition, length
        self._offset, self._taking = -1, asyncio.Lock()

    async def embed(self) -> None:
        lease, share = self._lease, reading_share(self._edition)
        async with lease.runtime.work(lease.principal) as metered:
            meter = Meter(metered, self._edition.organization_id, "ingest")
            while batch := await self._take(metered):
                embeddings = await encoders.embed_passages(meter, [chunk.in_context(chunk.text) for chunk in batch])
                async with lease.work() as work:
                    await vectors.store(work, batch, embeddings)
                await lease.report(share + 0.98 * (1 - share) * self._offset / self._length, "INDEXING")

    async def _take(self, work: UnitOfWork) -> Sequence[Chunk]:
        async with self._taking:
            while True:
                is_complete = self._edition.is_chunked
                batch = await vectors.chunks_to_embed(work, self._edition.id, after=self._offset, count=EMBEDDING_BATCH)
                await work.commit()
                if batch or is_complete:
                    self._offset = batch[-1].start_offset if batch else self._offset
                    return batch
                await asyncio.sleep(0.05)


async def _in_batches(lease: Lease, edition: Edition) -> AsyncIterator[Sequence[ContentBlock]]:
    """A batch ends before a run of headings where it can, so that no heading is parted from its text."""
    position = 0
    while True:
        async with lease.runtime.work(lease.principal) as work:
            rest = select(ContentBlock).where(ContentBlock.edition_id == edition.id, ContentBlock.position >= position)
            blocks = await work.all(rest.order_by(col(ContentBlock.position)).limit(BLOCKS_AT_A_TIME))
        if len(blocks) < BLOCKS_AT_A_TIME:
            yield blocks
            return
        is_heading = [block.kind is BlockKind.HEADING for block in blocks]
        starts = (at for at in range(1, len(blocks)) if is_heading[at] and not is_heading[at - 1])
        end = max(starts, default=len(blocks))
        yield blocks[:end]
        position += end
