"""The feed of what people and agents have done in a library."""

from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.library import access
from domain.library.entities import Event, Happening, InLibrary, Library
from domain.runs.entities import Run


async def record(
    work: UnitOfWork,
    where: Library | InLibrary,
    kind: Happening,
    subject: str,
    count: int = 1,
    run_id: UUID | None = None,
) -> None:
    place = access.place_of(where)
    await work.add(
        Event(**place, user_id=work.principal.user_id, kind=kind, subject=subject[:200], count=count, run_id=run_id)
    )


async def feed(work: UnitOfWork, library_id: UUID, wanted: Slice) -> Page[Event]:
    await access.library_to_read(work, library_id)
    return await paginate(work, select(Event).filter_by(library_id=library_id), wanted, descending=True)


async def standing(work: UnitOfWork, library_id: UUID) -> tuple[Library, object]:
    """With a mark that changes whenever its pages should be fetched again."""
    library = await access.library_to_read(work, library_id)
    latest = await work.first(select(sa.func.max(Event.created_at)).where(Event.library_id == library_id))
    running = select(Run).filter_by(corpus_id=library_id, finished_at=None).order_by(col(Run.created_at)).limit(20)
    states = [(each.id, each.outward_state) for each in await work.all(running)]
    return library, (library.title, library.paper_count, latest, states)
