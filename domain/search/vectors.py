"""Embeddings in pgvector. Each records its model, and only the model in force is searched."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.work import UnitOfWork
from domain.materials.entities import Edition
from domain.search.entities import Chunk, ChunkVector

_BORROW = sa.text("""
    WITH alike AS (
        UPDATE chunks AS own SET written_context = twin.written_context FROM chunks AS twin
        WHERE own.edition_id = :edition AND twin.edition_id = :twin
          AND (own.start_offset, own.text, own.context) = (twin.start_offset, twin.text, twin.context)
        RETURNING own.id, twin.id AS twin_id
    )
    INSERT INTO chunk_vectors (chunk_id, organization_id, edition_id, model, embedding)
    SELECT id, organization_id, :edition, model, embedding FROM alike JOIN chunk_vectors ON chunk_id = twin_id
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
    rows = [
        {
            "chunk_id": chunk.id,
            "organization_id": chunk.organization_id,
            "edition_id": chunk.edition_id,
            "model": work.runtime.settings.embedding_model,
            "embedding": embedding,
        }
        for chunk, embedding in zip(chunks, embeddings, strict=True)
    ]
    adding = insert(ChunkVector)
    newer = {"model": adding.excluded.model, "embedding": adding.excluded.embedding}
    await work.execute(adding.on_conflict_do_update(index_elements=["chunk_id"], set_=newer), rows)


async def nearest(work: UnitOfWork, editions: Sequence[Edition], embedding: list[float], count: int) -> list[UUID]:
    candidates = select(ChunkVector.chunk_id).where(
        col(ChunkVector.edition_id).in_([edition.id for edition in editions]),
        ChunkVector.model == work.runtime.settings.embedding_model,
    )
    distance = col(ChunkVector.embedding).op("<=>", return_type=sa.Float)(embedding)
    return list(await work.all(candidates.order_by(distance).limit(count)))
