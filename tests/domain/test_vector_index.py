from uuid import UUID

import numpy as np
import pytest
import sqlalchemy as sa
from pydantic import SecretStr
from sqlmodel import col, select

from bench.servers import serving
from domain.core.principal import GUEST, Role
from domain.ingestion.pipeline import reindex_stale_editions
from domain.search import vector_index, vectors
from domain.search.entities import Chunk
from domain.search.scope import Filter, scope_of
from tests.support.documents import NOTES
from tests.support.qdrant import KEY, LoopbackQdrant

LOG = "\n\n".join(f"# Day {day}\n\nEntry {day}." for day in range(60)).encode()
BY_MEANING = "Где заправить лодку топливом?"


@pytest.fixture
async def qdrant():
    server = LoopbackQdrant()
    async with serving(server.app) as port:
        server.settings = {"qdrant_url": f"http://127.0.0.1:{port}", "qdrant_key": SecretStr(KEY)}
        yield server


@pytest.fixture(params=["pgvector, exact", "pgvector, HNSW", "Qdrant"])
async def indexed(request, variant, qdrant, monkeypatch):
    if "HNSW" in request.param:
        monkeypatch.setattr(vector_index, "EXACT_UP_TO", 0)
    return await variant(**(qdrant.settings if request.param == "Qdrant" else {})).author()


def inside(author):
    return author.product.runtime.work(GUEST.joining(UUID(author.organization), Role.ADMIN))


def unit_vectors(count, seed):
    drawn = np.random.default_rng(seed).normal(size=(count, 384))
    return drawn / np.linalg.norm(drawn, axis=1, keepdims=True)


async def test_an_index_gives_the_nearest_within_the_scope_and_storing_again_replaces(indexed):
    wanted, _ = await indexed.ingest("log.md", LOG), await indexed.ingest("notes.md", NOTES)
    async with inside(indexed) as work:
        index = vector_index.index_in_force(work.runtime.settings)
        everything = await scope_of(work, UUID(indexed.course))
        scope = await scope_of(work, UUID(indexed.course), Filter([UUID(wanted["id"])]))
        chunks = await work.all(select(Chunk).where(col(Chunk.edition_id).in_(everything.edition_ids)))
        own = [at for at, chunk in enumerate(chunks) if chunk.edition_id in scope.edition_ids]
        stored = unit_vectors(len(chunks), 1)
        await vectors.store(work, chunks, stored.tolist())
        outsider = next(at for at in range(len(chunks)) if at not in own)
        query = 3 * stored[outsider] + 2 * stored[own[7]] + stored[own[3]]
        query = (query / np.linalg.norm(query)).tolist()
        assert await index.nearest(work, everything, query, 1) == [chunks[outsider].id]
        assert await index.nearest(work, scope, query, 2) == [chunks[own[7]].id, chunks[own[3]].id]
        assert len(await index.nearest(work, scope, query, 100)) == 60


async def test_a_copy_is_found_by_meaning_and_a_deleted_material_is_not(indexed):
    first = await indexed.ingest("notes.md", NOTES)
    copy = await indexed.ingest("notes.md", NOTES)
    await indexed.act_on("deleteMaterial", first["id"])
    found = await indexed.search(BY_MEANING)
    assert "Diesel" in found[0]["text"]
    assert {each["material"]["id"] for each in found} == {copy["id"]}


async def test_a_large_course_is_searched_through_the_graph_despite_row_level_security(author, monkeypatch):
    monkeypatch.setattr(vector_index, "EXACT_UP_TO", 10)
    await author.ingest("log.md", LOG)
    scans = sa.text("SELECT pg_stat_get_xact_numscans('ix_chunk_vectors_hnsw_384'::regclass)")
    async with inside(author) as work:
        scope, before = await scope_of(work, UUID(author.course)), (await work.execute(scans)).scalar()
        await vector_index.PgvectorIndex().nearest(work, scope, unit_vectors(1, 2)[0].tolist(), 5)
        assert (await work.execute(scans)).scalar() == before + 1
        assert (await work.execute(sa.text("SHOW enable_sort"))).scalar() == "on"


async def test_vectors_move_to_qdrant_outlast_its_outage_and_leave_with_their_material(variant, qdrant):
    before = variant(fresh=True)
    author = await before.author()
    material = await author.ingest("notes.md", NOTES)
    after = variant(database_url=before.settings.database_url, **qdrant.settings)
    author.product, author.http = after, after.http
    await reindex_stale_editions(after.runtime)
    assert (await author.finish(material["run"]["id"]))["status"] == "SUCCEEDED"
    assert (qdrant.size, "Diesel" in (await author.search(BY_MEANING))[0]["text"]) == (3, True)

    qdrant.is_down = True
    assert "Marlin" in (await author.search("Marlin"))[0]["text"]
    assert "Qdrant" in (await author.ingest("log.md", LOG))["error"]
    qdrant.is_down = False
    await author.act_on("deleteMaterial", material["id"])
    await vectors.clear_discarded(after.runtime)
    assert qdrant.size == 0
