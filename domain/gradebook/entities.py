from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to, refers_to


class GradeOverride(TenantEntity, table=True):
    """One is added for every change. The latest is also kept on the student's result."""

    __tablename__ = "grade_overrides"

    enrolment_id: UUID = belongs_to("enrolments")
    round: int
    block_id: UUID
    percent: float | None  # None gives the attempts their say again
    reason: str | None = None
    author_id: UUID | None = refers_to("users")
