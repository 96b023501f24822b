from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from uuid import UUID

import redis

from domain.audit.entities import AuditEntry, AuditEvent
from domain.core.errors import DomainError, Forbidden, QuotaExceeded, RateLimited
from domain.core.failures import OUTAGES
from domain.core.principal import Principal
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork

REPEAT_SECONDS = 60


@dataclass
class _Change:
    action: str
    details: dict[str, str]
    recorded_for: set[UUID | None] = field(default_factory=set)


_change: ContextVar[_Change | None] = ContextVar("change", default=None)


@contextmanager
def changing(action: str, details: dict[str, str]) -> Iterator[None]:
    """Names the mutation under way. It is recorded if it turns out to need an admin, so none can be forgotten."""
    token = _change.set(_Change(action, details))
    try:
        yield
    finally:
        _change.reset(token)


async def note_admin_power(work: UnitOfWork, organization_id: UUID | None) -> None:
    """In the change's own transaction, so that one which fails leaves no entry."""
    if (change := _change.get()) and organization_id not in change.recorded_for:
        change.recorded_for.add(organization_id)
        await record(work, AuditEvent.ADMIN_ACTION, change.action, organization_id, details=change.details)


async def record(
    work: UnitOfWork,
    event: AuditEvent,
    action: str,
    organization_id: UUID | None = None,
    *,
    actor_id: UUID | None = None,
    details: dict[str, str] | None = None,
) -> None:
    entry = AuditEntry(
        event=event,
        action=action[:200],
        actor_id=actor_id or (None if work.principal.is_guest else work.principal.user_id),
        organization_id=organization_id,
        address=work.address,
        details=details or {},
    )
    await work.insert([entry])


async def note_export(work: UnitOfWork, name: str, organization_ids: Iterable[UUID]) -> None:
    for each in set(organization_ids):
        await record(work, AuditEvent.DATA_EXPORTED, name, each)


def is_recorded(error: object) -> bool:
    return isinstance(error, Forbidden | QuotaExceeded | RateLimited)


async def note_refusal(runtime: Runtime, principal: Principal, address: str, action: str, error: DomainError) -> None:
    """The same refusal counts once a minute, or a client in a loop could fill the disk."""
    key = runtime.keys.password(f"refused:{principal.user_id}:{address}:{action}:{error.code}")
    with suppress(redis.RedisError):
        if not await runtime.redis.set(f"coursewright:refused:{key}", 1, ex=REPEAT_SECONDS, nx=True):
            return
    event = AuditEvent.RATE_LIMITED if isinstance(error, RateLimited) else AuditEvent.REFUSED
    with suppress(*OUTAGES):
        async with runtime.work(principal) as work:
            work.address = address
            await record(work, event, action, details={"code": error.code})
