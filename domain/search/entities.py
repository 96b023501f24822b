from uuid import UUID

import sqlalchemy as sa
from pgvector.sqlalchemy import VECTOR
from sqlalchemy.dialects.postgresql import TSVECTOR
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column


class Chunk(TenantEntity, table=True):
    """A few whole sentences from one section, short enough for the embedding model's window."""

    __tablename__ = "chunks"
    __table_args__ = (sa.UniqueConstraint("edition_id", "start_offset"),)

    edition_id: UUID = belongs_to("editions", index=False)
    start_offset: int
    text: str
    context: str  # the headings above it, which the models read but nobody quotes
    sentences: list[tuple[int, int]] = json_column()  # spans of `text`
    page: int | None
    dictionary: str  # the Postgres text search configuration that made `terms`
    terms: str = Field(default="", sa_type=TSVECTOR)
    term_count: int = 0

    def in_context(self, text: str) -> str:
        return f"{self.context}. {text}" if self.context else text


class ChunkVector(SQLModel, table=True):
    __tablename__ = "chunk_vectors"

    chunk_id: UUID = belongs_to("chunks", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    edition_id: UUID = belongs_to("editions")
    model: str
    embedding: list[float] = Field(sa_type=VECTOR)
