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


def check_agreement(given: Licence, notices: str) -> None:
    """A file's own notice outranks what was said of it, if it asks for more."""
    stated = licences.mentioned_in(notices)
    if stated and all(each.terms - given.terms for each in stated) and given.id != licences.OWN_WORK:
        raise Invalid(
            "The file says that it is under {stated}, not {given}.", stated=stated[0].label, given=given.label
        )


async def stored(lease: Lease, made: Normalised, name: str) -> File:
    async with lease.runtime.work(lease.principal) as work:
        return await keeping.store(work, made.model, lease.run.organization_id, f"{name}.glb")


async def make_ready(work: UnitOfWork, asset: Asset, made: Normalised, file: File) -> None:
    licences.admitted(asset.licence, is_commercial=await library.is_commercial(work, asset.organization_id))
    check_agreement(Licence(asset.licence), made.stated_licence)
    asset.file_id = (await work.add(keeping.copy_of(file, asset.organization_id))).id
    asset.size, asset.triangles, asset.lost_textures = made.size, made.triangles, made.lost_textures
    asset.status, asset.fault, asset.thumbnail = AssetStatus.READY, None, made.thumbnail
    asset.author = asset.author or line_of(made.stated_author, LONGEST_AUTHOR)
    asset.picture_model = asset.picture_vector = None
