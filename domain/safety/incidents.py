"""The queue that an organisation's safety contacts work through. Being an admin does not open it."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal
from domain.core.tables import among, now
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.safety import contacts
from domain.safety.entities import Alert, Entry, Incident, IncidentStatus, Severity

LONGEST_NOTE = 2000


def visible(principal: Principal) -> SelectOfScalar[Incident]:
    return select(Incident).where(col(Incident.organization_id).in_(contacts.watched_ids(principal)))


async def listed(
    work: UnitOfWork,
    organization_id: UUID,
    wanted: Slice,
    statuses: Sequence[IncidentStatus] | None,
    severity: Severity | None,
) -> Page[Incident]:
    await contacts.require_contact(work, organization_id)
    rows = visible(work.principal).filter_by(organization_id=organization_id)
    rows = rows.where(col(Incident.status).in_(statuses or list(IncidentStatus)))
    return await paginate(work, rows.filter_by(severity=severity) if severity else rows, wanted, descending=True)


async def open_counts(work: UnitOfWork, organization_ids: Sequence[UUID]) -> dict[UUID, int]:
    """Only of those whose contact the caller is."""
    waiting = visible(work.principal).filter_by(status=IncidentStatus.OPEN)
    counts = waiting.with_only_columns(col(Incident.organization_id), sa.func.count()).group_by(
        col(Incident.organization_id)
    )
    watched = await contacts.watched_among(work, organization_ids)
    return dict.fromkeys(watched, 0) | {key: count for key, count in await work.execute(counts) if key in watched}


async def standing(work: UnitOfWork, organization_id: UUID) -> tuple[int, str]:
    """How many are open, and a mark that changes with anything that the queue shows."""
    await contacts.require_contact(work, organization_id)
    is_open, is_high = col(Incident.status) == IncidentStatus.OPEN, col(Incident.severity) == Severity.HIGH
    counts = (
        sa.func.count().filter(is_open),
        sa.func.count().filter(is_high),
        sa.func.sum(sa.func.jsonb_array_length(Incident.history)),
    )
    mail = sa.func.count(col(Alert.sent_at)), sa.func.sum(Alert.tries)
    queue = (await work.execute(sa.select(*counts).where(col(Incident.organization_id) == organization_id))).one()
    alerts = (await work.execute(sa.select(*mail).where(col(Alert.organization_id) == organization_id))).one()
    return queue[0], ".".join(str(each or 0) for each in (*queue, *alerts))


async def alerts_of(work: UnitOfWork, incident_ids: Sequence[UUID]) -> dict[UUID, list[Alert]]:
    seen = visible(work.principal).with_only_columns(col(Incident.id)).where(among(Incident.id, incident_ids))
    rows = await work.all(select(Alert).where(col(Alert.incident_id).in_(seen)).order_by(col(Alert.created_at)))
    return {each: [row for row in rows if row.incident_id == each] for each in incident_ids}


async def update(work: UnitOfWork, incident_id: UUID, status: IncidentStatus | None, note: str | None) -> Incident:
    incident = await work.first(visible(work.principal).filter_by(id=incident_id).with_for_update())
    if incident is None:
        raise NotFound("This incident doesn't exist, or you aren't a safety contact.")
    status, note = status or incident.status, optional_text(note, field="note", limit=LONGEST_NOTE)
    if note or status is not incident.status:
        entry = Entry(at=now().isoformat(), by=(await accounts.me(work)).name, status=status, note=note)
        incident.status, incident.history = status, [*incident.history, entry]
        work.changed(incident.organization_id)
    return incident
