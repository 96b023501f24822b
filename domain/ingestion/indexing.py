"""The indexing stage: chunks, their terms and their vectors, a few at a time so that memory stays flat."""

from collections.abc import AsyncIterator, Sequence

import sqlalchemy as sa
from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.ingestion import context_lines, twins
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


async def make_chunks(lease: Lease, edition: Edition) -> None:
    async with lease.work() as work:
        for kind in (Chunk, ParentChunk):
            await work.execute(sa.delete(kind).where(col(kind.edition_id) == edition.id))
        material = await access.material_to_read(work, edition.material_id)
        reserve = context_lines.ROOM if await context_lines.are_wanted(work) else 0
    title = edition.title or ("" if material.source_url and "/" in material.title else material.title)
    chunker = Chunker(edition, title, await encoders.ruler(lease.runtime), reserve)
    async for blocks in _in_batches(lease, edition):
        chunks = await chunker.cut(blocks)
        async with lease.work() as work:
            await work.insert(chunks)
    async with lease.work() as work:
        await work.insert(make_parents(edition, chunker.outlines))
        if twin := await twins.find_twin(work, edition, edition.recipe or ""):
            await vectors.borrow(work, edition.id, twin.id)
        await keywords.index(work, edition.id)
        await work.execute(sa.update(Edition).where(col(Edition.id) == edition.id).values(is_chunked=True))


async def embed_chunks(lease: Lease, edition: Edition) -> None:
    share, offset = reading_share(edition), -1
    async with lease.runtime.work(lease.principal) as metered:
        meter = Meter(metered, edition.organization_id, "ingest")
        length = await metered.first(select(sa.func.max(Chunk.start_offset)).where(Chunk.edition_id == edition.id))
        while batch := await vectors.chunks_to_embed(metered, edition.id, after=offset, count=EMBEDDING_BATCH):
            embeddings = await encoders.embed_passages(meter, [chunk.in_context(chunk.text) for chunk in batch])
            offset = batch[-1].start_offset
            async with lease.work() as work:
                await vectors.store(work, batch, embeddings)
            await lease.report(share + (1 - share) * offset / ((length or 0) + 1), "INDEXING")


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
