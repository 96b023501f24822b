"""A language model's line of context for each chunk. It is a run of its own, so the material is searchable first."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import UUID

import sqlalchemy as sa
import structlog
from sqlmodel import col, select

from domain.ai import batches, encoders, gateway, routing
from domain.ai.metering import Meter
from domain.ai.models import Model, Tier
from domain.ai.provider import ProviderError
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.ingestion.reading import Lane
from domain.materials import access
from domain.materials.entities import ContentBlock, Edition, Material
from domain.materials.kinds import BlockKind
from domain.runs import requests
from domain.runs.leases import Lease
from domain.search import keywords, parents, vectors
from domain.search.entities import Chunk, ParentChunk

WRITE_CONTEXT = requests.RunKind("write_context", queue=Lane.CONTEXT)
ROOM = 32  # tokens of the encoder's window that are kept free for the line
MIN_BATCH = 20  # parents; fewer are not worth a wait of up to a day
POLL = timedelta(minutes=2)
MAX_FAILURES = 3
OPENING_CHARACTERS = 5000  # providers cache no prefix shorter than about 1,000 tokens
MAX_HEADINGS = 100

log = structlog.get_logger()

CONTEXT = gateway.Task(
    Path(__file__).parent / "prompts" / "context.v1.md",
    gateway.object_with(lines={"type": "array", "items": {"type": "string"}}),
    tier=Tier.SMALL,
    patience_seconds=120,
)


async def writers(work: UnitOfWork, edition: Edition) -> routing.Route:
    """Unless asked to, the local model writes none: students would wait behind a book for hours."""
    are_wanted = work.runtime.settings.context_lines
    route = await routing.route_for(work, edition.organization_id)
    return [model for model in route if (not model.is_local if are_wanted is None else are_wanted)]


async def request(work: UnitOfWork, material: Material, edition: Edition) -> None:
    if await writers(work, edition):
        await requests.start(
            work, WRITE_CONTEXT, edition.organization_id, corpus_id=material.corpus_id, edition_id=str(edition.id)
        )


async def write_context_lines(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        edition = await access.edition_to_read(work, UUID(lease.run.arguments["edition_id"]))
        meter, route = Meter(work, edition.organization_id, "context"), await writers(work, edition)
        if not route:
            return
        document = await _describe_document(work, edition)
        families = await _without_lines(work, edition)
        questions = {
            key: gateway.Question({"passages": [{"section": c.context, "text": c.text} for c in chunks]}, document)
            for key, chunks in families.items()
        }
        batched = await _ask_in_a_batch(lease, meter, route[0].at(CONTEXT.tier), questions)
        failures = 0
        for done, (key, chunks) in enumerate(families.items()):
            await lease.report(done / len(families), "INDEXING")
            try:
                route = await writers(work, edition)  # the organisation's rules may have changed meanwhile
                reply = batched.get(key) or (await gateway.complete(meter, route, CONTEXT, questions[key])).document
                await _apply(lease, meter, chunks, reply["lines"])
                failures = 0
            except ProviderError:
                if (failures := failures + 1) >= min(MAX_FAILURES, len(families)):
                    await _index_words(lease, edition)
                    raise
    await _index_words(lease, edition)


async def _index_words(lease: Lease, edition: Edition) -> None:
    async with lease.work() as work:
        await keywords.index(work, edition.id)


async def _describe_document(work: UnitOfWork, edition: Edition) -> dict[str, Any]:
    """The same for every question about the edition, so that the provider can cache it."""
    texts = select(ContentBlock.text).where(ContentBlock.edition_id == edition.id).order_by(col(ContentBlock.position))
    headings = await work.all(texts.where(ContentBlock.kind == BlockKind.HEADING).limit(MAX_HEADINGS))
    opening = "\n".join(await work.all(texts.where(ContentBlock.start_offset < OPENING_CHARACTERS)))
    title = edition.title or (await access.material_to_read(work, edition.material_id)).title
    return {"title": title, "headings": [text[:100] for text in headings], "opening": opening[:OPENING_CHARACTERS]}


async def _without_lines(work: UnitOfWork, edition: Edition) -> dict[str, list[Chunk]]:
    """By parent."""
    pairs = select(ParentChunk.id, Chunk).join(Chunk, parents.IS_CHILD)
    waiting = pairs.where(ParentChunk.edition_id == edition.id, col(Chunk.written_context).is_(None))
    families: dict[str, list[Chunk]] = {}
    for parent_id, chunk in await work.session.exec(waiting.order_by(col(Chunk.start_offset))):
        work.session.expunge(chunk)  # it is written under the lease, not by this session
        families.setdefault(parent_id.hex, []).append(chunk)
    return families


async def _ask_in_a_batch(
    lease: Lease, meter: Meter, model: Model, questions: dict[str, gateway.Question]
) -> dict[str, dict[str, Any]]:
    """The replies that a batch gave. Whatever it did not answer is asked directly."""
    asked = lease.run.arguments
    if "batch" not in asked and len(questions) >= MIN_BATCH:
        await lease.note(batch=await batches.submit(meter, model, CONTEXT, questions), batch_model=model.name)
    elif asked.get("batch") and asked["batch_model"] == model.name:
        if (replies := await batches.collect(meter, model, CONTEXT, asked["batch"])) is not None:
            await lease.note(batch=None)
            return replies
    else:
        return {}
    if lease.run.arguments["batch"]:
        await lease.postpone(POLL)
    return {}


async def _apply(lease: Lease, meter: Meter, chunks: Sequence[Chunk], lines: Sequence[str]) -> None:
    if len(lines) != len(chunks):  # there is then no telling which line is whose
        raise ProviderError("The language model didn't reply in the form we asked for.")
    ruler = await encoders.ruler(lease.runtime)
    for chunk, line in zip(chunks, lines, strict=True):
        words = storable(line).strip().rstrip(".").split()[:ROOM]
        beginnings = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
        sizes = await ruler.count([f"{text}." for text in beginnings])
        room = min(ROOM, ruler.window - chunk.token_count)
        chunk.written_context = next((text for text, size in zip(beginnings, sizes, strict=True) if size <= room), "")
    embeddings = await encoders.embed_passages(meter, [chunk.in_context(chunk.text) for chunk in chunks])
    async with lease.work() as work:
        for chunk in chunks:
            await work.execute(
                sa.update(Chunk).where(col(Chunk.id) == chunk.id).values(written_context=chunk.written_context)
            )
        await vectors.store(work, chunks, embeddings)
