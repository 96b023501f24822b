"""The ingestion run. Each stage commits whole, so a repeat carries on from the last one finished."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import SQLModel, col

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.files.storage import Storage
from domain.ingestion.reading import ReadBlock, Reader, Reading
from domain.materials import access
from domain.materials.entities import BLOCK_SEPARATOR, BlockKind, ContentBlock, Edition
from domain.runs.leases import Lease
from domain.search import keywords, vectors
from domain.search.chunking import make_chunks

READING_SHARE = 0.4  # of the progress bar
EMBEDDING_BATCH = 32
INSERT_BATCH = 500


async def ingest(lease: Lease, read: Reader) -> None:
    async with lease.work() as work:
        edition = await access.edition_to_read(work, UUID(lease.run.arguments["edition_id"]))
        file = await access.file_of(work, edition)
    if edition.reader is None:
        await lease.report(0, "READING")
        path = Storage(lease.runtime.settings).path(file.blob_id)
        reading = await read(path, edition.format, lambda share: lease.report(share * READING_SHARE, "READING"))
        await _store(lease, edition, reading)
    await _embed(lease, edition)
    async with lease.work() as work:
        await work.execute(sa.update(Edition).where(col(Edition.id) == edition.id).values(is_current=True))


async def reindex_stale_editions(runtime: Runtime) -> None:
    """Reopen the runs of materials embedded by another model. Meanwhile, keyword search still finds them."""
    async with runtime.work(GUEST) as work:
        await work.execute(sa.select(sa.func.reopen_stale_ingestions(runtime.settings.embedding_model)))


def place_blocks(edition: Edition, read: Sequence[ReadBlock]) -> list[ContentBlock]:
    """Give each block its offsets and the path of headings above it."""
    blocks: list[ContentBlock] = []
    headings: list[ReadBlock] = []
    offset = 0
    for position, block in enumerate(read):
        if block.kind is BlockKind.HEADING:
            headings = [*(heading for heading in headings if heading.level < block.level), block]
        blocks.append(
            ContentBlock(
                organization_id=edition.organization_id,
                edition_id=edition.id,
                position=position,
                kind=block.kind,
                text=block.text,
                heading_path=[heading.text[:200] for heading in headings],
                start_offset=offset,
                end_offset=offset + len(block.text),
                page=block.words[0][2] if block.words else None,
                words=block.words,
            )
        )
        offset += len(block.text) + len(BLOCK_SEPARATOR)
    return blocks


async def _store(lease: Lease, edition: Edition, reading: Reading) -> None:
    edition.sqlmodel_update(reading.model_dump(exclude={"blocks"}))
    blocks = await asyncio.to_thread(place_blocks, edition, reading.blocks)
    chunks = await asyncio.to_thread(make_chunks, edition, blocks)
    async with lease.work() as work:
        await work.add(edition)
        await _insert(work, blocks)
        await _insert(work, chunks)
        await keywords.index(work, edition.id)


async def _insert(work: UnitOfWork, rows: Sequence[SQLModel]) -> None:
    for start in range(0, len(rows), INSERT_BATCH):
        await work.execute(sa.insert(type(rows[0])), [row.model_dump() for row in rows[start : start + INSERT_BATCH]])


async def _embed(lease: Lease, edition: Edition) -> None:
    async with lease.runtime.work(lease.principal) as metered:
        chunks = await vectors.chunks_to_embed(metered, edition.id)
        meter = Meter(metered, edition.organization_id, "ingest")
        await metered.commit()
        for start in range(0, len(chunks), EMBEDDING_BATCH):
            await lease.report(READING_SHARE + (1 - READING_SHARE) * start / len(chunks), "INDEXING")
            batch = chunks[start : start + EMBEDDING_BATCH]
            embeddings = await encoders.embed_passages(meter, [chunk.in_context(chunk.text) for chunk in batch])
            async with lease.work() as work:
                await vectors.store(work, batch, embeddings)
