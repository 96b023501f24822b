"""A file that an organisation has had read before is not read again: the result is copied."""

import asyncio
from datetime import timedelta

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.work import UnitOfWork
from domain.files.entities import File
from domain.files.keeping import copy_of
from domain.ingestion.reading import Lane, Reading
from domain.ingestion.storing import forget_reading
from domain.materials.entities import ContentBlock, Edition, Material, Picture
from domain.runs.entities import Run, RunStatus
from domain.runs.leases import Lease

READERS_VERSION = 2  # raise it when the readers improve enough that old results should not be reused
PATIENCE_SECONDS = 10


async def recipe_for(work: UnitOfWork, edition: Edition) -> str:
    """Everything but the file that decides what a reading holds."""
    settings = work.runtime.settings
    captions = await work.first(select(File.digest).where(File.id == edition.captions_id))
    options = settings.ocr_languages, settings.speech_model, settings.pdf_models, settings.vision_model
    return " ".join(map(str, (READERS_VERSION, *options, captions)))


async def find_twin(work: UnitOfWork, edition: Edition, recipe: str) -> Edition | None:
    twins = _of_same_file(edition).where(Edition.recipe == recipe)
    return await work.first(
        twins.order_by(col(Edition.created_at)).with_for_update(read=True, key_share=True, of=Edition)
    )


async def copy_reading(lease: Lease, edition: Edition, recipe: str) -> bool:
    """Whether there was one to copy. If an earlier upload of the file is being read, it waits for that."""
    for _ in range(2 * PATIENCE_SECONDS):
        async with lease.work() as work:
            lane = await _lane_of_earlier(work, edition)
            has_twin = await find_twin(work, edition, recipe) is not None
        if has_twin or lane is None:
            return has_twin and await _copy(lease, edition, recipe)
        if lane != Lane.QUICK:
            break
        await asyncio.sleep(0.5)
    return await lease.postpone(timedelta(0))


def _of_same_file(edition: Edition) -> SelectOfScalar[Edition]:
    digest = select(File.digest).where(File.id == edition.file_id).correlate(None).scalar_subquery()
    alike = select(Edition).join(File, col(File.id) == Edition.file_id).where(File.digest == digest)
    return alike.where(Edition.organization_id == edition.organization_id, Edition.id != edition.id)


async def _lane_of_earlier(work: UnitOfWork, edition: Edition) -> str | None:
    earlier = _of_same_file(edition).where(col(Edition.created_at) < edition.created_at, col(Edition.reader).is_(None))
    running = earlier.join(Material, col(Material.id) == Edition.material_id).join(Run, col(Run.id) == Material.run_id)
    open_runs = running.where(col(Run.status).in_([RunStatus.QUEUED, RunStatus.RUNNING]))
    return None if edition.captions_id else (await work.execute(open_runs.with_only_columns(col(Run.queue)))).scalar()


async def _copy(lease: Lease, edition: Edition, recipe: str) -> bool:
    await forget_reading(lease, edition)
    async with lease.work() as work:
        twin = await find_twin(work, edition, recipe)
        if twin is None:
            return False
        table = sa.inspect(ContentBlock).local_table
        own = {"id": sa.func.gen_random_uuid(), "edition_id": sa.literal(edition.id)}
        blocks = sa.select(*(own.get(column.name, column) for column in table.c)).where(table.c.edition_id == twin.id)
        await work.execute(sa.insert(ContentBlock).from_select([column.name for column in table.c], blocks))

        made = await work.all(select(File).where(File.source_id == twin.file_id, File.id != twin.captions_id))
        copies = {file.id: copy_of(file, edition.organization_id, source_id=edition.file_id) for file in made}
        await work.insert(list(copies.values()))
        await work.insert(
            [
                Picture(
                    edition_id=edition.id,
                    file_id=copies[picture.file_id].id,
                    **picture.model_dump(include={"organization_id", "number", "seconds"}),
                )
                for picture in await work.all(select(Picture).where(Picture.edition_id == twin.id))
            ]
        )
        edition.sqlmodel_update(twin.model_dump(include={*Reading.model_fields, "recipe"}))
        edition.view_id = copies[twin.view_id].id if twin.view_id else None
        await work.add(edition)
    return True
