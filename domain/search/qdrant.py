"""Vectors in Qdrant, a collection for each embedding model. It holds ids and numbers, and no text."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any
from uuid import UUID

import structlog
from qdrant_client import AsyncQdrantClient, models
from qdrant_client.http.exceptions import ApiException, UnexpectedResponse

from domain.core.errors import Unavailable
from domain.core.settings import Settings
from domain.core.work import UnitOfWork
from domain.search.entities import ChunkVector, IndexName
from domain.search.scope import Scope

SEARCH_WIDTH = 200

log = structlog.get_logger()


class QdrantIndex:
    name = IndexName.QDRANT

    def __init__(self, settings: Settings) -> None:
        self._client = _client(settings.qdrant_url, settings.qdrant_key and settings.qdrant_key.get_secret_value())
        self._collection = _collection_for(settings.embedding_model)

    async def add(self, vectors: Sequence[ChunkVector]) -> None:
        points = [
            models.PointStruct(
                id=str(each.chunk_id),
                vector=list(map(float, each.embedding)),
                payload={"edition": str(each.edition_id)},
            )
            for each in vectors
        ]
        with _explained():
            if not await self._client.collection_exists(self._collection):
                await self._create(len(points[0].vector))
            await self._client.upsert(self._collection, points, wait=True)

    async def nearest(self, work: UnitOfWork, scope: Scope, embedding: list[float], count: int) -> list[UUID]:
        await work.commit()
        inside = models.FieldCondition(key="edition", match=models.MatchAny(any=list(map(str, scope.edition_ids))))
        with _explained(unless=404):  # nothing has been added yet
            found = await self._client.query_points(
                self._collection,
                embedding,
                query_filter=models.Filter(must=[inside]),
                search_params=models.SearchParams(hnsw_ef=SEARCH_WIDTH),
                limit=count,
                with_payload=False,
            )
            return [UUID(point.id) for point in found.points]
        return []

    async def remove(self, model: str, chunk_ids: Sequence[UUID]) -> None:
        with _explained(unless=404):
            await self._client.delete(_collection_for(model), list(map(str, chunk_ids)), wait=True)

    async def _create(self, size: int) -> None:
        with _explained(unless=409):  # another worker was first
            await self._client.create_collection(
                self._collection, models.VectorParams(size=size, distance=models.Distance.DOT)
            )
        await self._client.create_payload_index(self._collection, "edition", models.PayloadSchemaType.KEYWORD)


@cache
def _client(url: str, key: str | None) -> Any:
    return AsyncQdrantClient(url=url, port=None, api_key=key, timeout=10, check_compatibility=False)


def _collection_for(model: str) -> str:
    return f"coursewright-{hashlib.sha256(model.encode()).hexdigest()[:12]}"


@contextmanager
def _explained(unless: int | None = None) -> Iterator[None]:
    try:
        yield
    except ApiException as error:
        if not (isinstance(error, UnexpectedResponse) and error.status_code == unless):
            log.warning("qdrant_failed", error=str(error)[:300])
            raise Unavailable("The vector index isn't answering. Check Qdrant's address and key.") from None
