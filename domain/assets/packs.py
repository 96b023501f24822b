"""Importing many at once: a zip of models, or a file of Objaverse's metadata."""

import asyncio
from pathlib import Path
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.ai.metering import Meter
from domain.assets import finds, indexing, library, licences, preparing, unpacking
from domain.assets.collections import objaverse
from domain.assets.entities import LONGEST_DESCRIPTION, LONGEST_NAME, Asset, AssetSource, AssetStatus
from domain.assets.licences import Licence
from domain.assets.preparing import LONGEST_AUTHOR, Normalise, line_of
from domain.core.errors import DomainError, Invalid, NotFound
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.files import keeping, uploads
from domain.files.entities import File
from domain.ingestion.reading import Lane
from domain.ingestion.scratch import scratch_folder
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

IMPORT = requests.RunKind("import-assets", Lane.LONG)
MOST_MODELS = 1000
AT_A_TIME = 200


async def request(
    work: UnitOfWork, organization_id: UUID, file_id: UUID, licence: str | None, author: str | None
) -> Run:
    await library.enter(work, organization_id)
    if licence:
        licence = licences.admitted(licence, is_commercial=await library.is_commercial(work, organization_id)).id
    author = optional_text(author, field="author", limit=LONGEST_AUTHOR)
    upload = await uploads.finished(work, file_id)
    return await requests.start(work, IMPORT, organization_id, file_id=str(upload.id), licence=licence, author=author)


async def get(work: UnitOfWork, run_id: UUID) -> Run:
    run = await requests.get(work, run_id)
    if run.kind != IMPORT.name:
        raise NotFound("This task doesn't exist, or you don't have access to it.")
    return run


async def import_pack(lease: Lease, *, normalise: Normalise) -> None:
    """It notes how many were `added` and `refused`. What an earlier import added is left alone."""
    async with lease.runtime.work(lease.principal) as work:
        await library.enter(work, lease.run.organization_id)
        upload = await uploads.finished(work, UUID(lease.run.arguments["file_id"]))
        is_commercial = await library.is_commercial(work, lease.run.organization_id)
    await lease.report(0, "READING")
    async with scratch_folder(lease.runtime.settings) as scratch:
        path = await keeping.write_out(lease.runtime, upload, scratch / "upload")
        if await asyncio.to_thread(unpacking.is_zip, path):
            await _add_models(lease, upload, path, normalise, is_commercial=is_commercial)
        else:
            await _list_objaverse(lease, upload, path)


async def _add_models(lease: Lease, upload: File, path: Path, normalise: Normalise, *, is_commercial: bool) -> None:
    folder, asked = path.with_name("pack"), lease.run.arguments
    models, notices = await asyncio.to_thread(unpacking.unpack, path, upload.name, folder)
    if not models:
        raise unpacking.no_models()
    if len(models) > MOST_MODELS:
        raise Invalid("A pack can hold up to {limit} models. Split it in two.", limit=MOST_MODELS)
    given = Licence(asked["licence"]) if asked["licence"] else _licence_in(notices)
    licence = preparing.in_force(given, notices, is_commercial=is_commercial)
    author = line_of(asked["author"] or unpacking.author_in(notices), LONGEST_AUTHOR)
    if "BY" in licence.terms and not author:
        raise Invalid("This licence asks for credit. Say who made the pack.")
    added = 0
    for at, model in enumerate(models):
        await lease.report(at / len(models), "NORMALISING")
        asset = Asset(
            organization_id=lease.run.organization_id,
            source=AssetSource.PACK,
            source_key=f"{upload.digest[:16]}:{line_of(model, 300)}",
            status=AssetStatus.FAILED,
            name=line_of(unpacking.title_of(model), LONGEST_NAME),
            description=line_of(unpacking.title_of(upload.name), LONGEST_DESCRIPTION),
            licence=licence.id,
            author=author,
            added_by=lease.principal.user_id,
        )
        added += await _add(lease, asset, folder, model, normalise)
        await lease.note_headway()
    await lease.note(added=added, refused=len(models) - added)


def _licence_in(notices: str) -> Licence:
    stated = licences.mentioned_in(notices)
    if len(stated) != 1:
        raise Invalid("The pack's own files don't name one licence. Choose it yourself.")
    return stated[0]


async def _add(lease: Lease, asset: Asset, folder: Path, model: str, normalise: Normalise) -> bool:
    """One that is refused is kept too, to show why."""
    same = select(Asset.id).filter_by(
        organization_id=asset.organization_id, source=asset.source, source_key=asset.source_key
    )
    async with lease.work() as work:
        await work.execute(sa.delete(Asset).where(col(Asset.id).in_(same), col(Asset.status) == AssetStatus.FAILED))
        if await work.first(same):
            return True
    try:
        made = await normalise(lease.runtime.settings, folder, model)
        file = await preparing.stored(lease, made, asset.name)
        async with lease.work() as work:
            await preparing.make_ready(work, asset, made, file)
            await work.add(asset)
    except DomainError as error:
        asset.fault = error.stored()
        async with lease.work() as work:
            await work.add(asset)
        return False
    async with lease.runtime.work(lease.principal) as work:
        await indexing.index(Meter(work, asset.organization_id, "assets"), [await library.get(work, asset.id)])
    return True


async def _list_objaverse(lease: Lease, upload: File, path: Path) -> None:
    listings, added = await asyncio.to_thread(objaverse.listings_in, path, upload.name), 0
    for start in range(0, len(listings), AT_A_TIME):
        await lease.report(start / len(listings), "INDEXING")
        async with lease.runtime.work(lease.principal) as work:
            meter = Meter(work, lease.run.organization_id, "assets")
            added += len(await finds.keep(meter, AssetSource.OBJAVERSE, listings[start : start + AT_A_TIME]))
        await lease.note_headway()
    await lease.note(added=added, refused=len(listings) - added, is_listing=True)
