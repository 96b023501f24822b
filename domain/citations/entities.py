from uuid import UUID

import sqlalchemy as sa

from domain.core.tables import TenantEntity, belongs_to, json_column, refers_to


class Citation(TenantEntity, table=True):
    """One row for each quoted span, shared by everything that cites it."""

    __tablename__ = "citations"
    __table_args__ = (sa.UniqueConstraint("edition_id", "start_offset", "end_offset"),)

    edition_id: UUID = belongs_to("editions", index=False)
    start_offset: int
    end_offset: int
    quote: str
    page: int | None
    boxes: list[tuple[int, float, float, float, float]] = json_column()
    start_seconds: float | None = None
    end_seconds: float | None = None

    # Set once its edition has been replaced: the same words in the current one, or, if outdated, the nearest.
    successor_id: UUID | None = refers_to("citations")
    is_outdated: bool = False
