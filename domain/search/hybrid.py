import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.paging import check_page_size
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.materials.access import searchable_editions
from domain.search import keywords, vectors
from domain.search.entities import Chunk

MAX_QUERY = 2000
CANDIDATES_PER_INDEX = 50
RERANKED = 16
FUSION_DAMPING = 10
EXACT_BONUS = 5.0  # logits


@dataclass(frozen=True)
class Passage:
    chunk: Chunk
    score: float  # the reranker's logit


async def search(work: UnitOfWork, corpus_id: UUID, query: str, count: int, *, task: str = "search") -> list[Passage]:
    """Keyword and vector rankings are fused, and a cross-encoder orders the leaders. Best first."""
    corpus = await corpus_to_read(work, corpus_id)
    check_page_size(count)
    query = required_text(query, field="query", limit=MAX_QUERY)
    editions = await searchable_editions(work, corpus_id)
    if not editions:
        return []
    meter = Meter(work, corpus.organization_id, task)
    depth = max(count, CANDIDATES_PER_INDEX)
    by_meaning = await vectors.nearest(work, editions, await encoders.embed_query(meter, query), depth)
    by_words = await keywords.best(work, editions, query, depth)
    leaders = fuse([by_words, by_meaning])[: max(count, RERANKED)]
    chunks = await work.all(select(Chunk).where(col(Chunk.id).in_(leaders)).order_by(col(Chunk.start_offset)))
    scores = await encoders.rerank(meter, query, [chunk.in_context(chunk.text) for chunk in chunks])
    return sorted(map(Passage, chunks, scores), key=lambda passage: -passage.score)[:count]


async def look_up(work: UnitOfWork, corpus_id: UUID, query: str, count: int) -> list[Passage]:
    """For a person's search. The reranker judges answers to questions, and can bury the very words that were typed."""
    check_page_size(count)
    passages = await search(work, corpus_id, query, max(count, RERANKED))
    typed = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, query.split())) + r"(?!\w)", re.IGNORECASE)
    lifted = (Passage(each.chunk, each.score + EXACT_BONUS * bool(typed.search(each.chunk.text))) for each in passages)
    return sorted(lifted, key=lambda passage: -passage.score)[:count]


def fuse(rankings: Sequence[Sequence[UUID]]) -> list[UUID]:
    """Reciprocal rank fusion."""
    scores: defaultdict[UUID, float] = defaultdict(float)
    for ranking in rankings:
        for rank, chunk_id in enumerate(ranking, start=1):
            scores[chunk_id] += 1 / (FUSION_DAMPING + rank)
    return sorted(scores, key=lambda chunk_id: -scores[chunk_id])
