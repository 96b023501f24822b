"""Adding one model to the library: an upload, or one that a search has listed."""

import asyncio
from pathlib import Path
from uuid import UUID, uuid4

from sqlmodel import select

from domain.ai.metering import Meter
from domain.assets import indexing, library, licences, preparing, unpacking
from domain.assets.collections import CONNECTORS
from domain.assets.collections.listing import OpenWeb
from domain.assets.entities import LONGEST_NAME, Asset, AssetSource, AssetStatus
from domain.assets.preparing import LONGEST_AUTHOR, Normalise, line_of
from domain.assets.unpacking import Unpacked
from domain.core.errors import Conflict, DomainError, Invalid
from domain.core.settings import is_web_address
from domain.core.tables import now
from domain.core.text import optional_text, storable
from domain.core.work import UnitOfWork
from domain.files import keeping, uploads
from domain.files.entities import File
from domain.identity.entities import User
from domain.ingestion.scratch import scratch_folder
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

QUEUE = "assets"
PREPARE = requests.RunKind("prepare-asset", QUEUE)
LONGEST_URL = 500


async def add(
    work: UnitOfWork,
    organization_id: UUID,
    file_id: UUID,
    licence: str,
    *,
    name: str | None,
    author: str | None,
    page_url: str | None,
) -> Asset:
    await library.enter(work, organization_id)
    admitted = licences.admitted(licence, is_commercial=await library.is_commercial(work, organization_id))
    if (page_url := optional_text(page_url, field="pageUrl", limit=LONGEST_URL)) and not is_page(page_url):
        raise Invalid("Give an address that starts with http:// or https://.", field="pageUrl")
    original = await uploads.take(work, file_id, organization_id)
    name = optional_text(name, field="name", limit=LONGEST_NAME) or unpacking.title_of(original.name)
    asset = Asset(
        organization_id=organization_id,
        source=AssetSource.UPLOAD,
        source_key=uuid4().hex,
        status=AssetStatus.PREPARING,
        name=line_of(name, LONGEST_NAME),
        licence=admitted.id,
        author=line_of(optional_text(author, field="author", limit=LONGEST_AUTHOR) or "", LONGEST_AUTHOR),
        page_url=page_url,
        original_id=original.id,
    )
    return await _begin(work, await work.add(asset))


def is_page(url: str) -> bool:
    return is_web_address(url) and url.startswith("http") and len(url) <= LONGEST_URL and url.split() == [storable(url)]


async def adopt(work: UnitOfWork, asset_id: UUID) -> Asset:
    """Also tries a failed one again. One that is ready, or on its way, is left as it is."""
    asset = await library.get(work, asset_id, lock=True)
    run = await work.first(select(Run).where(Run.id == asset.run_id))
    if asset.status is AssetStatus.READY or (asset.status is AssetStatus.PREPARING and run and not run.status.is_over):
        return asset
    if asset.source is AssetSource.PACK:
        raise Conflict("Import its pack again, or upload this model by itself.")
    licences.admitted(asset.licence, is_commercial=await library.is_commercial(work, asset.organization_id))
    return await _begin(work, asset)


async def _begin(work: UnitOfWork, asset: Asset) -> Asset:
    run = await requests.start(work, PREPARE, asset.organization_id, asset_id=str(asset.id))
    asset.status, asset.fault, asset.run_id = AssetStatus.PREPARING, None, run.id
    asset.added_by, asset.created_at = work.principal.user_id, now()
    return asset


async def prepare(lease: Lease, *, normalise: Normalise, open_web: OpenWeb) -> None:
    async with lease.work() as work:
        asset = await library.get(work, UUID(lease.run.arguments["asset_id"]))
    try:
        if asset.status is not AssetStatus.READY:
            async with scratch_folder(lease.runtime.settings) as scratch:
                await _prepare(lease, asset, scratch / "model", normalise, open_web)
    except DomainError as error:
        async with lease.work() as work:
            asset = await library.get(work, asset.id, lock=True)
            asset.status, asset.fault = AssetStatus.FAILED, error.stored()
        raise
    await lease.report(0.9, "INDEXING")
    async with lease.runtime.work(lease.principal) as work:
        await indexing.index(Meter(work, asset.organization_id, "assets"), [await library.get(work, asset.id)])


async def _prepare(lease: Lease, asset: Asset, folder: Path, normalise: Normalise, open_web: OpenWeb) -> None:
    found = await (
        _uploaded(lease, asset, folder) if asset.original_id else _downloaded(lease, asset, folder, open_web)
    )
    if not found.models:
        raise unpacking.no_models()
    if len(found.models) > 1:
        raise Invalid("This zip holds {count} models. Import it as a pack.", count=len(found.models))
    await lease.report(0.3, "NORMALISING")
    made = await normalise(lease.runtime.settings, folder, found.models[0])
    file = await preparing.stored(lease, made, asset.name)
    async with lease.work() as work:
        asset = await library.get(work, asset.id, lock=True)
        asset.author = asset.author or line_of(unpacking.author_in(found.notices), LONGEST_AUTHOR)
        await preparing.make_ready(work, asset, made, file, found.notices)
        if not asset.author and asset.original_id and asset.licence not in (licences.CC0, licences.PUBLIC_DOMAIN):
            uploader = await work.first(select(User.name).where(User.id == work.principal.user_id))
            asset.author = line_of(uploader or "", LONGEST_AUTHOR)


async def _uploaded(lease: Lease, asset: Asset, folder: Path) -> Unpacked:
    async with lease.runtime.work(lease.principal) as work:
        [original] = await work.all(select(File).where(File.id == asset.original_id))
    path = await keeping.write_out(lease.runtime, original, folder.with_name("upload"))
    return await asyncio.to_thread(unpacking.unpack, path, original.name, folder)


async def _downloaded(lease: Lease, asset: Asset, folder: Path, open_web: OpenWeb) -> Unpacked:
    await lease.report(0.05, "DOWNLOADING")
    folder.mkdir()
    async with open_web(lease.runtime, asset.source) as web:
        model = await CONNECTORS[asset.source].download(web, asset.source_key, folder)
    is_zip = model.suffix == ".zip"
    return await asyncio.to_thread(unpacking.unpack, model, "", folder) if is_zip else Unpacked([model.name])
