from typing import Any
from uuid import UUID

import sqlalchemy as sa

from domain.core.tables import TenantEntity, belongs_to, json_column


class ReadingPiece(TenantEntity, table=True):
    """A few minutes of transcript or a page of OCR, kept until the whole reading is stored."""

    __tablename__ = "reading_pieces"
    __table_args__ = (sa.UniqueConstraint("edition_id", "key"),)

    edition_id: UUID = belongs_to("editions", index=False)
    key: str
    value: Any = json_column(nullable=True)
