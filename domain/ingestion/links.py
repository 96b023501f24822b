"""The first stage for a link: fetch what it leads to, and keep that as the material's file."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.core.text import storable
from domain.files import keeping
from domain.files.uploads import plain_name
from domain.ingestion.adding import new_edition, title_from, title_of_link
from domain.ingestion.scratch import scratch_folder
from domain.materials import access, editing
from domain.materials.entities import Edition, Material
from domain.materials.kinds import Format
from domain.runs.leases import Lease


@dataclass(frozen=True)
class Fetched:
    path: Path
    name: str
    title: str | None = None


Fetcher = Callable[[Settings, str, Path], Awaitable[Fetched]]


async def fetch_edition(lease: Lease, fetch: Fetcher) -> Edition:
    material_id = UUID(lease.run.arguments["material_id"])
    async with lease.work() as work:
        material = await access.material_to_edit(work, material_id)
        if edition := await work.first(select(Edition).where(Edition.material_id == material_id)):
            return edition
    await lease.report(0, "FETCHING")
    async with scratch_folder(lease.runtime.settings) as folder, lease.runtime.work(lease.principal) as work:
        fetched = await fetch(lease.runtime.settings, material.source_url or "", folder)
        if fetched.path.stat().st_size == 0:
            raise Invalid("The page at this link is empty.")
        file = await keeping.store(work, fetched.path, material.organization_id, plain_name(fetched.name))
    async with lease.work() as work:
        file.is_waiting = False
        material = await access.material_to_edit(work, material_id)
        edition = await work.add(await new_edition(work, material, await work.add(file)))
        adopt_title(material, fetched.title or (None if edition.format is Format.HTML else title_from(file.name)))
    return edition


async def forget_copy(lease: Lease, edition: Edition) -> None:
    """It could not be read, so a retry should see what the link leads to by then."""
    await lease.note(edition_id=None)
    async with lease.work() as work:
        await editing.delete_editions(work, col(Edition.id) == edition.id)


def adopt_title(material: Material, title: str | None) -> None:
    """A link takes its page's title, unless an author has named it meanwhile."""
    title = " ".join(storable(title or "").split())[:200]
    if title and material.source_url and material.title == title_of_link(material.source_url):
        material.title = title
