from datetime import datetime
from uuid import UUID

from domain.core.principal import Role
from domain.core.tables import TenantEntity, belongs_to, one_of, refers_to


class Invite(TenantEntity, table=True):
    """Its code is derived from its id and the installation's secret, so a database dump opens no door."""

    __tablename__ = "invites"

    course_id: UUID | None = belongs_to("courses", default=None)
    role: Role = one_of(Role)
    expires_at: datetime
    revoked_at: datetime | None = None

    # A personal invitation, which serves one address once.
    email: str | None = None
    name: str | None = None
    group_id: UUID | None = refers_to("groups")
    accepted_at: datetime | None = None
