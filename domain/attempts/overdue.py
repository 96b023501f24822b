"""Ends attempts whose students have closed the page."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from domain.attempts import access
from domain.attempts.log import Record
from domain.attempts.terms import GRACE
from domain.core.failures import explain
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork

LONGEST_QUEUE = timedelta(seconds=40)  # in which an answer that arrived in time may still be waiting

Ender = Callable[[UnitOfWork, Record], Awaitable[object]]


async def sweep(runtime: Runtime, *enders: Ender) -> None:
    """Each ender is given every attempt that is past its deadline, and minds its own kind."""
    async with runtime.work(GUEST) as work:
        overdue = sa.text("SELECT * FROM overdue_attempts(:at)")
        due = (await work.execute(overdue, {"at": now() - GRACE - LONGEST_QUEUE})).all()
    for attempt_id, organization_id, user_id in due:
        try:
            async with runtime.work(replace(GUEST, user_id=user_id).joining(organization_id, Role.STUDENT)) as work:
                record = await access.lock(work, attempt_id)
                for ender in enders:
                    await ender(work, record)
        except Exception as error:
            explain(error)  # logs it, and the others still end
