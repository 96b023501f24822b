"""What searches the vectors: pgvector, or Qdrant if it is set."""

from collections.abc import Sequence
from typing import Protocol
from uuid import UUID

import sqlalchemy as sa

from domain.core.settings import Settings
from domain.core.work import UnitOfWork
from domain.search.entities import HNSW_DIMENSIONS, ChunkVector, IndexName
from domain.search.scope import Scope

EXACT_UP_TO = 8000  # chunks; comparing this many takes about 10 ms
SEARCH_WIDTH = 200


class VectorIndex(Protocol):
    """Of unit vectors from the embedding model in force."""

    name: IndexName

    async def add(self, vectors: Sequence[ChunkVector]) -> None:
        """Before their rows are stored. Adding one again replaces it."""

    async def nearest(self, work: UnitOfWork, scope: Scope, embedding: list[float], count: int) -> list[UUID]:
        """Chunk ids, nearest first."""


def index_in_force(settings: Settings) -> VectorIndex:
    if settings.qdrant_url is None:
        return PgvectorIndex()
    from domain.search.qdrant import QdrantIndex  # its client is slow to import

    return QdrantIndex(settings)


class PgvectorIndex:
    name = IndexName.PGVECTOR

    async def add(self, vectors: Sequence[ChunkVector]) -> None:
        """Postgres indexes a row as it is stored."""

    async def nearest(self, work: UnitOfWork, scope: Scope, embedding: list[float], count: int) -> list[UUID]:
        """All tenants share one graph. A small course is a few scattered points in it, so it is searched exactly."""
        if scope.chunk_count > EXACT_UP_TO and len(embedding) in HNSW_DIMENSIONS:
            found = await self._through_graph(work, scope, embedding, count)
            if len(found) == count:
                return found
        return await self.exactly(work, scope, embedding, count)

    async def exactly(self, work: UnitOfWork, scope: Scope, embedding: list[float], count: int) -> list[UUID]:
        return await _ordered(work, scope, embedding, count, "embedding <#> CAST(:embedding AS vector)")

    async def _through_graph(self, work: UnitOfWork, scope: Scope, embedding: list[float], count: int) -> list[UUID]:
        half = f"halfvec({len(embedding)})"
        distance = f"embedding::{half} <#> CAST(:embedding AS {half})"
        is_indexed = f"vector_dims(embedding) = {len(embedding)} AND indexed_in = '{self.name}'"
        # The planner cannot judge that condition, and would sort the whole course instead.
        walk = sa.text("""
            SELECT set_config('enable_sort', 'off', true), set_config('hnsw.ef_search', :width, true),
                   set_config('hnsw.iterative_scan', 'relaxed_order', true)
        """)
        await work.execute(walk, {"width": str(SEARCH_WIDTH)})
        # A filtered walk meets some near points late, so it goes on for longer and is put in order afterwards.
        found = await _ordered(work, scope, embedding, max(count, SEARCH_WIDTH // 2), distance, is_indexed)
        await work.execute(sa.text("SET LOCAL enable_sort TO DEFAULT"))
        return found[:count]


async def _ordered(
    work: UnitOfWork, scope: Scope, embedding: list[float], count: int, distance: str, condition: str = "true"
) -> list[UUID]:
    nearest = sa.text(f"""
        SELECT {distance} AS distance, chunk_id FROM chunk_vectors
        WHERE edition_id = ANY(:editions) AND model = :model AND {condition} ORDER BY distance LIMIT :count
    """)
    values = {"editions": scope.edition_ids, "model": work.runtime.settings.embedding_model, "count": count}
    return [chunk_id for _, chunk_id in sorted(await work.execute(nearest, values | {"embedding": str(embedding)}))]
