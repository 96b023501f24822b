"""Search time at 10,000 and 100,000 chunks, and the vector index's recall against exact search.

python -m bench.scale SCIFACT_FOLDER

The words are SciFact's sentences, drawn at random. The vectors are synthetic: blends of three real sentences' vectors,
with noise, so that real queries land among them.
"""

import argparse
import asyncio
import json
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from pgvector.psycopg import register_vector

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table
from bench.scifact import SciFact
from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.work import UnitOfWork
from domain.search import hybrid, keywords
from domain.search.scope import scope_of
from domain.search.vector_index import PgvectorIndex

CHUNKS_A_MATERIAL = 2500
ANCHORS, NOISE = 1500, 0.02
TIMED_QUERIES, RECALL_QUERIES = 60, 100
_HNSW = "ix_chunk_vectors_hnsw_384"


class Filler:
    """Puts chunks into real materials, past the readers and the embedding model."""

    def __init__(self, installation: Installation, work: UnitOfWork, sentences: Sequence[str], anchors: Any) -> None:
        self._installation, self._work, self._sentences, self._anchors = installation, work, sentences, anchors
        self._random = np.random.default_rng(0)

    async def fill(self, author: Client, sizes: dict[str, int]) -> None:
        """The graph is built once afterwards, which is much quicker than row by row."""
        with self._installation.connect_as_owner() as database:
            register_vector(database)
            [(definition,)] = database.execute("SELECT indexdef FROM pg_indexes WHERE indexname = %s", [_HNSW])
            database.execute(f"DROP INDEX {_HNSW}")
            for course, size in sizes.items():
                for done in range(0, size, CHUNKS_A_MATERIAL):
                    material = await author.ingest("part.txt", f"Part {uuid4()}.".encode(), corpusId=course)
                    edition = (await author.get("material", material["id"], "edition { id }"))["edition"]["id"]
                    self._copy(database, UUID(author.organization), UUID(edition), min(CHUNKS_A_MATERIAL, size - done))
                    await keywords.index(self._work, UUID(edition))
                    await self._work.commit()
            database.execute("SET maintenance_work_mem = '1GB'")
            database.execute(definition)
            database.execute("VACUUM ANALYZE")

    def _copy(self, database: Any, organization: UUID, edition: UUID, count: int) -> None:
        ids, random = [uuid4() for _ in range(count)], self._random
        columns = "id, created_at, organization_id, edition_id, start_offset, text, context, sentences, token_count"
        with database.cursor().copy(f"COPY chunks ({columns}, dictionary, terms, term_count) FROM STDIN") as rows:
            for number, chunk_id in enumerate(ids, start=1):
                text = " ".join(self._sentences[at] for at in random.integers(len(self._sentences), size=3))[:500]
                spans = json.dumps([[0, len(text)]])
                rows.write_row(
                    (chunk_id, "now", organization, edition, number * 600, text, "", spans, 110, "english", "", 0)
                )
        blended = self._anchors[random.integers(len(self._anchors), size=(count, 3))]
        vectors = (blended * random.dirichlet([1, 1, 1], count)[..., None]).sum(axis=1)
        vectors += random.normal(0, NOISE, vectors.shape)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        columns = "chunk_id, organization_id, edition_id, model, embedding, indexed_in"
        with database.cursor().copy(f"COPY chunk_vectors ({columns}) FROM STDIN (FORMAT BINARY)") as rows:
            rows.set_types(["uuid", "uuid", "uuid", "varchar", "vector", "varchar"])
            for chunk_id, vector in zip(ids, vectors, strict=True):
                model = self._work.runtime.settings.embedding_model
                rows.write_row((chunk_id, organization, edition, model, vector, "PGVECTOR"))


async def p95(call: Callable[[str], Awaitable[object]], queries: Sequence[str]) -> float:
    """In milliseconds, after five other queries."""
    times = []
    for query in queries[: 5 + TIMED_QUERIES]:
        began = time.perf_counter()
        await call(query)
        times.append(1000 * (time.perf_counter() - began))
    return float(np.percentile(times[5:], 95))


async def timings(author: Client, work: UnitOfWork, embedded: dict[str, list[float]]) -> list[float]:
    scope, queries = await scope_of(work, UUID(author.course)), list(embedded)
    return [
        await p95(lambda query: author.search(query, 10), queries),
        await p95(lambda query: hybrid.candidates(work, scope, query, embedded[query], hybrid.RERANKED), queries[::-1]),
        await p95(lambda query: PgvectorIndex().exactly(work, scope, embedded[query], 10), queries),
    ]


async def recall(work: UnitOfWork, course: str, embedded: dict[str, list[float]]) -> str:
    scope, index, shares = await scope_of(work, UUID(course)), PgvectorIndex(), []
    for vector in list(embedded.values())[:RECALL_QUERIES]:
        found = (await index.nearest(work, scope, vector, hybrid.CANDIDATES_PER_INDEX))[:10]
        shares.append(len(set(found) & set(await index.exactly(work, scope, vector, 10))) / 10)
    return f"{statistics.mean(shares):.3f}"


async def main(data: Path) -> None:
    print_machine()
    scifact = SciFact.read(data)
    sentences = [f"{each}." for _, text in scifact.abstracts.values() for each in text.rstrip(".").split(". ")]
    async with temporary_installation() as installation:
        await installation.start()
        author = await installation.author()
        async with installation.inside(author) as work:
            meter, queries = Meter(work, UUID(author.organization), "bench"), list(scifact.queries.values())
            anchors = await encoders.embed_passages(meter, sentences[:: len(sentences) // ANCHORS])
            embedded = dict(zip(queries, await encoders.embed_queries(meter, queries), strict=True))
            filler = Filler(installation, work, sentences, np.array(anchors))
            await filler.fill(author, {author.course: 10_000})
            small, recalls = (
                await timings(author, work, embedded),
                [["10,000 of 10,000", await recall(work, author.course, embedded)]],
            )
            await work.commit()
            medium, tiny = await author.new_course(), await author.new_course()
            await filler.fill(author, {author.course: 90_000, medium: 9000, tiny: 500})
            large = await timings(author, work, embedded)
            for size, course in (("100,000", author.course), ("9,000", medium), ("500", tiny)):
                recalls.append([f"{size} of 109,500", await recall(work, course, embedded)])
    names = "The `search` query", "Its two indexes alone, without the models", "Baseline: exact vector search alone"
    print_table(
        ["p95, ms", "10,000 chunks", "100,000", "Ratio (aim 3)"],
        [[name, f"{a:.0f}", f"{b:.0f}", f"{b / a:.1f}"] for name, a, b in zip(names, small, large, strict=True)],
    )
    print_table(["Chunks in the course, of those in the table", "Recall@10 (aim 0.95)"], recalls)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asyncio.run(main(parser.parse_args().data))
