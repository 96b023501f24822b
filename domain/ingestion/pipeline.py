"""The ingestion run. A repeat skips the stages that are finished, and the finished pieces of the one that is not."""

from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from domain.citations import succession
from domain.core.errors import Invalid
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.digests import distilling
from domain.ingestion import context_lines, indexing, links, twins
from domain.ingestion.reading import Lane, NeedsLane, Reader
from domain.ingestion.storing import read_and_store, reading_share
from domain.materials import access
from domain.materials.entities import Edition
from domain.runs.leases import Lease
from domain.search.vector_index import index_in_force


async def ingest(lease: Lease, read: Reader, fetch: links.Fetcher) -> None:
    if not lease.run.arguments.get("edition_id"):
        await lease.note(edition_id=str((await links.fetch_edition(lease, fetch)).id))
    if lease.run.queue == Lane.LINKS:
        await lease.move_to(Lane.QUICK)
    async with lease.work() as work:
        edition = await access.edition_to_read(work, UUID(lease.run.arguments["edition_id"]))
        recipe = await twins.recipe_for(work, edition)
    if edition.reader is None and not await twins.copy_reading(lease, edition, recipe):
        try:
            await read_and_store(lease, edition, recipe, read)
        except NeedsLane as long_job:
            await lease.move_to(long_job.lane)
        except Invalid:
            if "material_id" in lease.run.arguments and not edition.format.is_recording:
                await links.forget_copy(lease, edition)
            raise
    await lease.report(reading_share(edition), "INDEXING")
    await indexing.index(lease, edition)
    await distilling.distil(lease, edition)
    if not edition.is_current:
        async with lease.work() as work:
            await _make_current(work, edition)


async def reindex_stale_editions(runtime: Runtime) -> None:
    """Reopen the runs of materials with another model's vectors, in another index, or with no digest.

    Meanwhile, keyword search still finds them.
    """
    settings = runtime.settings
    async with runtime.work(GUEST) as work:
        in_force = settings.embedding_model, index_in_force(settings).name.value
        await work.execute(sa.select(sa.func.reopen_stale_ingestions(*in_force)))


async def _make_current(work: UnitOfWork, edition: Edition) -> None:
    material = await access.material_to_read(work, edition.material_id)
    links.adopt_title(material, edition.title)
    is_earlier = (col(Edition.material_id) == material.id) & (col(Edition.id) != edition.id)
    await work.execute(sa.update(Edition).where(is_earlier).values(is_current=False))
    await work.execute(sa.update(Edition).where(col(Edition.id) == edition.id).values(is_current=True))
    await succession.carry_over(work, edition)
    await context_lines.request(work, material, edition)
