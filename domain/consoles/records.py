"""Reading the audit log, and the certificates that need renewing."""

from datetime import timedelta
from uuid import UUID

from sqlalchemy.orm import aliased
from sqlmodel import col, select

from domain.audit.entities import AuditEntry, AuditEvent
from domain.certificates.entities import Certificate
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import within
from domain.core.work import UnitOfWork
from domain.identity import organizations, platform
from domain.identity.entities import ApiKey, Membership
from domain.learning import enrolments


async def audit_log(
    work: UnitOfWork, organization_id: UUID | None, event: AuditEvent | None, wanted: Slice
) -> Page[AuditEntry]:
    """An organisation's has its admins' actions, and its members' and keys' sign-ins and refusals since they joined."""
    chosen = select(AuditEntry).filter_by(event=event) if event else select(AuditEntry)
    if organization_id is None:
        await platform.require_admin(work)
        return await paginate(work, chosen, wanted, descending=True)
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    member = select(Membership.id).filter_by(organization_id=organization_id, user_id=AuditEntry.actor_id)
    key = select(ApiKey.id).filter_by(organization_id=organization_id, id=AuditEntry.actor_id)
    is_ours = member.where(Membership.created_at <= AuditEntry.created_at).exists() | key.exists()
    is_personal = col(AuditEntry.organization_id).is_(None) & (col(AuditEntry.event) != AuditEvent.ADMIN_ACTION)
    chosen = chosen.where((col(AuditEntry.organization_id) == organization_id) | (is_personal & is_ours))
    return await paginate(work, chosen, wanted, descending=True)


async def expiring_certificates(work: UnitOfWork, organization_id: UUID, days: int, wanted: Slice) -> Page[Certificate]:
    """Those of current students that have run out or will within the days, and have not been renewed. Soonest first."""
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    later, same = aliased(Certificate), {"course_id": Certificate.course_id, "user_id": Certificate.user_id}
    renewed = select(later.id).filter_by(**same, revoked_at=None).where(later.created_at > Certificate.created_at)
    chosen = select(Certificate).filter_by(organization_id=organization_id, revoked_at=None)
    horizon = now() + timedelta(within(days, 0, 3660, field="withinDays"))
    chosen = chosen.where(
        col(Certificate.expires_at) < horizon, ~renewed.exists(), enrolments.active().filter_by(**same).exists()
    )
    return await paginate(work, chosen, wanted, by=("expires_at", "id"))
