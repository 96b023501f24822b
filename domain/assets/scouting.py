"""The run that asks the outside collections, and has a vision model judge what it finds."""

import asyncio
import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from PIL import Image
from sqlmodel import col

from domain.ai import encoders, gateway, routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.assets import collections, finds, library, searching
from domain.assets.adding import QUEUE
from domain.assets.collections.listing import Listing, OpenWeb
from domain.assets.entities import Asset, AssetSource, AssetStatus
from domain.assets.searching import Candidate
from domain.core.errors import DomainError, NotFound
from domain.core.work import UnitOfWork
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

SCOUT = requests.RunKind("search-assets", QUEUE)
SHOWN, JUDGED = 12, 6
THUMBNAIL_PIXELS, MOST_PIXELS = 256, 25_000_000

JUDGE = gateway.Task(
    Path(__file__).parent / "prompts/judge.v1.md",
    gateway.object_with(score={"type": "integer", "enum": list(range(11))}),
    max_tokens=50,
)


async def request(work: UnitOfWork, organization_id: UUID, query: str) -> Run:
    await library.enter(work, organization_id)
    return await requests.start(work, SCOUT, organization_id, query=searching.checked(query))


async def outcome(work: UnitOfWork, run_id: UUID) -> tuple[Run, list[Candidate], list[dict[str, Any]]]:
    """With the stored errors of the collections that didn't answer."""
    run = await requests.get(work, run_id)
    if run.kind != SCOUT.name:
        raise NotFound("This task doesn't exist, or you don't have access to it.")
    scores = {UUID(name): score for name, score in run.arguments.get("scores", {}).items()}
    assets = await work.all(library.visible(work.principal).where(col(Asset.id).in_(scores)))
    found = sorted((Candidate(each, scores[each.id]) for each in assets), key=lambda each: -each.score)
    return run, found, run.arguments.get("notices", [])


async def scout(lease: Lease, *, open_web: OpenWeb) -> None:
    query, notices = lease.run.arguments["query"], []

    async def ask(source: AssetSource) -> Sequence[Listing]:
        try:
            async with open_web(lease.runtime, source) as web:
                return await collections.CONNECTORS[source].search(web, query)
        except DomainError as error:
            notices.append(error.stored())
            return []

    await lease.report(0.1, "SEARCHING")
    sources = collections.searchable(lease.runtime.settings)
    replies = await asyncio.gather(*map(ask, sources))
    async with lease.runtime.work(lease.principal) as work:
        await library.enter(work, lease.run.organization_id)
        meter = Meter(work, lease.run.organization_id, "assets")
        for source, listings in zip(sources, replies, strict=True):
            await finds.keep(meter, source, listings)
        vector = await encoders.embed_query(meter, query)

        async def rank() -> list[Candidate]:
            await work.commit()
            work.session.expunge_all()
            found = await searching.among_assets(meter, query, vector, AssetStatus.READY, AssetStatus.LISTED)
            await work.commit()
            return searching.best(found, SHOWN)

        ranked = await rank()
        await lease.report(0.5, "DOWNLOADING")
        await asyncio.gather(
            *(_fetch_thumbnail(lease, asset, open_web) for asset, _ in ranked if isinstance(asset, Asset))
        )
        scores = await _judged(lease, meter, query, await rank())
    await lease.note(scores=scores, notices=notices)


async def _fetch_thumbnail(lease: Lease, asset: Asset, open_web: OpenWeb) -> None:
    """A model without one is still a find."""
    if asset.thumbnail or not asset.thumbnail_url:
        return
    with suppress(DomainError, OSError, ValueError, Image.DecompressionBombError):
        async with open_web(lease.runtime, asset.source) as web:
            thumbnail = await asyncio.to_thread(_redrawn, await web.content(asset.thumbnail_url), "WEBP")
        async with lease.work() as work:
            lacking = col(Asset.id) == asset.id, col(Asset.thumbnail).is_(None)
            await work.execute(sa.update(Asset).where(*lacking).values(thumbnail=thumbnail))


def _redrawn(content: bytes, kind: str) -> bytes:
    with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF"]) as picture:
        if picture.width * picture.height > MOST_PIXELS:
            raise ValueError("too large")
        small = picture.convert("RGBA")
    small.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS))
    written = io.BytesIO()
    Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB").save(written, kind)
    return written.getvalue()


async def _judged(lease: Lease, meter: Meter, query: str, ranked: Sequence[Candidate]) -> dict[str, float]:
    """The first few move up or down by the model's mark. One that fails costs only its marks."""
    assets = [(asset, score) for asset, score in ranked if isinstance(asset, Asset)]
    scores = {str(asset.id): score for asset, score in assets}
    route = await routing.vision_route(meter.work, meter.organization_id)
    with suppress(ProviderError):
        for asset, score in assets[:JUDGED] if route else ():
            if asset.thumbnail:
                await lease.report(0.8, "JUDGING")
                question = gateway.Question({"wanted": query}, picture=_redrawn(asset.thumbnail, "JPEG"))
                mark = (await gateway.complete(meter, route, JUDGE, question)).document["score"]
                scores[str(asset.id)] = (score + mark / 10) / 2
    return scores
