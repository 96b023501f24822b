"""Putting a model through the quality gate, and keeping what comes out."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from domain.assets import library, licences
from domain.assets.entities import Asset, AssetStatus
from domain.assets.licences import Licence
from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.files import keeping
from domain.files.entities import File
from domain.runs.leases import Lease

LONGEST_AUTHOR = 80


class Normalised(NamedTuple):
    model: Path
    thumbnail: bytes
    size: list[float]
    triangles: int
    lost_textures: int
    stated_author: str  # these two are the file's own word
    stated_licence: str


Normalise = Callable[[Settings, Path, str], Awaitable[Normalised]]  # of the model at a path in a folder


def line_of(text: str, longest: int) -> str:
    return " ".join(storable(text).split())[:longest].strip()


def in_force(given: Licence, notices: str, *, is_commercial: bool) -> Licence:
    """A file's own notice outranks what was said of it, if it asks for more."""
    stated = licences.mentioned_in(notices)
    if not stated or not all(each.terms - given.terms for each in stated) or given.id == licences.OWN_WORK:
        return licences.admitted(given.id, is_commercial=is_commercial)
    strictest = max(stated, key=lambda each: (not each.suits(is_commercial=True), len(each.terms)))
    if not strictest.suits(is_commercial=is_commercial):
        raise Invalid(
            "The file says that it is under {stated}, which a commercial organisation can't use.",
            stated=strictest.label,
        )
    return strictest


async def stored(lease: Lease, made: Normalised, name: str) -> File:
    async with lease.runtime.work(lease.principal) as work:
        return await keeping.store(work, made.model, lease.run.organization_id, f"{name}.glb")


async def make_ready(work: UnitOfWork, asset: Asset, made: Normalised, file: File, notices: str = "") -> None:
    is_commercial = await library.is_commercial(work, asset.organization_id)
    for said in (notices, made.stated_licence):
        asset.licence = in_force(Licence(asset.licence), said, is_commercial=is_commercial).id
    asset.file_id = (await work.add(keeping.copy_of(file, asset.organization_id))).id
    asset.size, asset.triangles, asset.lost_textures = made.size, made.triangles, made.lost_textures
    asset.status, asset.fault, asset.thumbnail = AssetStatus.READY, None, made.thumbnail
    asset.author = asset.author or line_of(made.stated_author, LONGEST_AUTHOR)
    asset.picture_model = asset.picture_vector = None
