"""How long the queues are. Only numbers cross from one organisation to another."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from domain.core.work import UnitOfWork


class Backlog(NamedTuple):
    queue: str
    waiting: int
    running: int
    wait_seconds: float


async def backlogs(work: UnitOfWork) -> list[Backlog]:
    return [Backlog(*row) for row in await work.execute(sa.text("SELECT * FROM backlogs()"))]


async def runs_ahead(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, int]:
    """For those that are waiting, how many have waited longer in the same queue."""
    counted = await work.execute(sa.text("SELECT * FROM runs_ahead(:ids)"), {"ids": list(ids)})
    return {row.id: row.ahead for row in counted}
