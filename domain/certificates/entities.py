from datetime import datetime
from uuid import UUID

from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, refers_to


class Certificate(TenantEntity, table=True):
    """It holds the names as they were, and outlives its course."""

    __tablename__ = "certificates"

    code: str = Field(unique=True)
    user_id: UUID = belongs_to("users")
    course_id: UUID | None = refers_to("courses")
    round: int
    version: int
    student_name: str
    course_title: str
    organization_name: str
    time_zone: str
    expires_at: datetime | None = Field(default=None, index=True)
    reminded_at: datetime | None = None
    revoked_at: datetime | None = None
