"""Storing embeddings. Each records its model and its index, and only those in force are searched."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.search.entities import Chunk, ChunkVector
from domain.search.vector_index import VectorIndex, index_in_force

AT_A_TIME = 500
_CLEARING_LOCK = 0x56656374  # any number

_BORROW = sa.text("""
    WITH alike AS (
        UPDATE chunks AS own SET written_context = twin.written_context FROM chunks AS twin
        WHERE own.edition_id = :edition AND twin.edition_id = :twin
          AND (own.start_offset, own.text, own.context) = (twin.start_offset, twin.text, twin.context)
        RETURNING own.id, twin.id AS twin_id
    )
    INSERT INTO chunk_vectors (chunk_id, organization_id, edition_id, model, embedding, indexed_in)
    SELECT id, organization_id, :edition, model, embedding, 'PGVECTOR'
    FROM alike JOIN chunk_vectors ON chunk_id = twin_id
""")


async def borrow(work: UnitOfWork, edition_id: UUID, twin_id: UUID) -> None:
    """Copy the vectors and written lines of the chunks that another edition of the same file has too."""
    await work.execute(_BORROW, {"edition": edition_id, "twin": twin_id})


async def chunks_to_embed(work: UnitOfWork, edition_id: UUID, *, after: int, count: int) -> Sequence[Chunk]:
    is_done = sa.exists().where(
        col(ChunkVector.chunk_id) == Chunk.id, col(ChunkVector.model) == work.runtime.settings.embedding_model
    )
    waiting = select(Chunk).where(Chunk.edition_id == edition_id, Chunk.start_offset > after, ~is_done)
    return await work.all(waiting.order_by(col(Chunk.start_offset)).limit(count))


async def store(work: UnitOfWork, chunks: Sequence[Chunk], embeddings: Sequence[list[float]]) -> None:
    index = index_in_force(work.runtime.settings)
    rows = [
        ChunkVector(
            chunk_id=chunk.id,
            organization_id=chunk.organization_id,
            edition_id=chunk.edition_id,
            model=work.runtime.settings.embedding_model,
            embedding=embedding,
            indexed_in=index.name,
        )
        for chunk, embedding in zip(chunks, embeddings, strict=True)
    ]
    await _add(work, index, rows)
    adding = insert(ChunkVector)
    newer = {name: adding.excluded[name] for name in ("model", "embedding", "indexed_in")}
    await work.execute(
        adding.on_conflict_do_update(index_elements=["chunk_id"], set_=newer), [row.model_dump() for row in rows]
    )


async def move_some(work: UnitOfWork, edition_id: UUID) -> bool:
    """Put vectors that are in another index into the one in force. Returns whether there were any."""
    index = index_in_force(work.runtime.settings)
    astray = select(ChunkVector).where(ChunkVector.edition_id == edition_id, ChunkVector.indexed_in != index.name)
    if rows := await work.all(astray.limit(AT_A_TIME)):
        await _add(work, index, rows)
        for row in rows:
            row.indexed_in = index.name
    return bool(rows)


async def clear_discarded(runtime: Runtime) -> None:
    """Take deleted chunks out of Qdrant. Until then no search reaches them, since their editions are in no scope."""
    if runtime.settings.qdrant_url is None:
        return
    from domain.search.qdrant import QdrantIndex

    while True:
        async with runtime.work(GUEST) as work:
            if not (await work.execute(sa.select(sa.func.pg_try_advisory_xact_lock(_CLEARING_LOCK)))).scalar():
                return
            by_model = defaultdict(list)
            taken = await work.execute(sa.text("SELECT * FROM take_discarded_vectors(:count)"), {"count": AT_A_TIME})
            for chunk_id, model in taken:
                by_model[model].append(chunk_id)
            for model, chunk_ids in by_model.items():
                await QdrantIndex(runtime.settings).remove(model, chunk_ids)
        if not by_model:
            return


async def _add(work: UnitOfWork, index: VectorIndex, rows: Sequence[ChunkVector]) -> None:
    """Until the rows are committed, a vector that was once discarded could be cleared out again."""
    await work.execute(sa.select(sa.func.pg_advisory_xact_lock_shared(_CLEARING_LOCK)))
    await index.add(rows)
