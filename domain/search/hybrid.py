import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from uuid import UUID

from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.errors import Unavailable
from domain.core.paging import check_page_size
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.search import keywords
from domain.search.entities import Chunk
from domain.search.scope import Filter, Scope, scope_of
from domain.search.vector_index import index_in_force

MAX_QUERY = 2000
CANDIDATES_PER_INDEX = 50
RERANKED = 16
FUSION_DAMPING = 10
EXACT_BONUS = 5.0  # logits
RANK_WEIGHT = 2.0  # logits for each e-fold of a passage's fused rank


class Retrieval(StrEnum):
    HYBRID = "HYBRID"
    KEYWORDS = "KEYWORDS"
    VECTORS = "VECTORS"


@dataclass(frozen=True)
class Passage:
    chunk: Chunk
    score: float  # the reranker's logit
    rank: int  # from 1, before reranking


async def candidates(
    work: UnitOfWork, scope: Scope, query: str, embedding: list[float] | None, count: int, *, uses_keywords: bool = True
) -> list[Chunk]:
    """The keyword and vector rankings, fused."""
    depth = max(count, CANDIDATES_PER_INDEX)
    try:
        by_meaning = (
            await index_in_force(work.runtime.settings).nearest(work, scope, embedding, depth) if embedding else []
        )
    except Unavailable as fault:
        scope.faults.append(fault)
        by_meaning = []  # keywords still answer
    by_words = await keywords.best(work, scope, query, depth) if uses_keywords or not by_meaning else []
    leaders = fuse([by_words, by_meaning])[:count]
    chunks = {chunk.id: chunk for chunk in await work.all(select(Chunk).where(col(Chunk.id).in_(leaders)))}
    return [chunks[each] for each in leaders if each in chunks]


async def search(
    meter: Meter, scope: Scope, query: str, count: int = RERANKED, way: Retrieval = Retrieval.HYBRID
) -> list[Passage]:
    """The candidates in the cross-encoder's order."""
    if not scope.editions:
        return []
    embedding = None if way is Retrieval.KEYWORDS else await encoders.embed_query(meter, query)
    chunks = await candidates(meter.work, scope, query, embedding, count, uses_keywords=way is not Retrieval.VECTORS)
    scores = await encoders.rerank(meter, query, [chunk.in_context(chunk.text) for chunk in chunks])
    return sorted(map(Passage, chunks, scores, range(1, count + 1)), key=lambda passage: -passage.score)


async def look_up(
    work: UnitOfWork, corpus_id: UUID, query: str, count: int, wanted: Filter | None = None
) -> list[Passage]:
    """For a person's search, which is seldom the kind of question that the reranker was trained on.

    So the fused rank keeps a say, and the very words that were typed count for much.
    """
    scope = await scope_of(work, corpus_id, wanted)
    check_page_size(count)
    query = required_text(query, field="query", limit=MAX_QUERY)
    typed = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, query.split())) + r"(?!\w)", re.IGNORECASE)

    def weighed(found: Passage) -> Passage:
        bonus = EXACT_BONUS * bool(typed.search(found.chunk.text))
        return replace(found, score=found.score + bonus - RANK_WEIGHT * math.log(found.rank))

    passages = await search(Meter(work, scope.organization_id, "search"), scope, query, max(count, RERANKED))
    return sorted(map(weighed, passages), key=lambda passage: -passage.score)[:count]


def fuse(rankings: Sequence[Sequence[UUID]]) -> list[UUID]:
    """Reciprocal rank fusion."""
    scores: defaultdict[UUID, float] = defaultdict(float)
    for ranking in rankings:
        for rank, chunk_id in enumerate(ranking, start=1):
            scores[chunk_id] += 1 / (FUSION_DAMPING + rank)
    return sorted(scores, key=lambda chunk_id: -scores[chunk_id])
