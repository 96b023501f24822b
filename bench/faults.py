"""Ways to break an ingestion, and a count of what it left behind."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import psycopg
from redis.asyncio import Redis

from bench.client import Client
from bench.installation import Installation

Fault = Callable[[Installation, Client, str, bytes], Awaitable[Any]]


async def no_fault(_installation: Installation, author: Client, name: str, content: bytes) -> Any:
    return await author.add(name, content)


def killing(process: str, stage: str) -> Fault:
    async def fault(installation: Installation, author: Client, name: str, content: bytes) -> Any:
        material = await author.add(name, content)
        await _reach(author, material, stage)
        await installation.kill(process)
        return material

    return fault


async def wipe_redis_while_indexing(installation: Installation, author: Client, name: str, content: bytes) -> Any:
    material = await author.add(name, content)
    await _reach(author, material, "INDEXING")
    await _wipe_redis(installation)
    return material


async def wipe_redis_while_queued(installation: Installation, author: Client, name: str, content: bytes) -> Any:
    """The worker is held still, so that the message is surely in Redis when it is wiped."""
    worker = installation.child("ingestion-worker")
    worker.suspend()
    try:
        material = await author.add(name, content)
        await _wipe_redis(installation)
    finally:
        worker.resume()
    return material


FAULTS: dict[str, Fault] = {
    "Worker killed while reading": killing("ingestion-worker", "READING"),
    "Worker killed while indexing": killing("ingestion-worker", "INDEXING"),
    "Web process killed while indexing": killing("web", "INDEXING"),
    "Redis wiped while queued": wipe_redis_while_queued,
    "Redis wiped while indexing": wipe_redis_while_indexing,
    "Redis killed while indexing": killing("redis", "INDEXING"),
    "Encoder killed while indexing": killing("encoder", "INDEXING"),
    "Postgres killed while indexing": killing("postgres", "INDEXING"),
}


def stored_rows(installation: Installation, material_id: str) -> dict[str, int]:
    with psycopg.connect((installation.record.database_url or "").replace("+psycopg", "")) as database:
        editions = [row[0] for row in database.execute("SELECT id FROM editions WHERE material_id = %s", [material_id])]
        counts = {
            table: database.execute(f"SELECT FROM {table} WHERE edition_id = ANY(%s)", [editions]).rowcount
            for table in ("content_blocks", "chunks", "chunk_vectors")
        }
    return {"editions": len(editions), **counts}


async def _reach(author: Client, material: Any, stage: str) -> None:
    while (run := await author.get("run", material["run"]["id"], "status stage"))["stage"] != stage:
        if run["status"] not in ("QUEUED", "RUNNING"):
            raise RuntimeError(f"the run was over before it was seen {stage}; use a longer document")
        await asyncio.sleep(0.02)


async def _wipe_redis(installation: Installation) -> None:
    async with Redis.from_url(installation.record.redis_url or "") as redis:
        await redis.flushall()
