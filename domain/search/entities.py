from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from pgvector.sqlalchemy import HALFVEC, VECTOR
from sqlalchemy.dialects.postgresql import TSVECTOR
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of


class Chunk(TenantEntity, table=True):
    """A few whole sentences from one section, short enough for the embedding model's window."""

    __tablename__ = "chunks"
    __table_args__ = (sa.UniqueConstraint("edition_id", "start_offset"),)

    edition_id: UUID = belongs_to("editions", index=False)
    start_offset: int
    text: str
    context: str  # the title and the headings above it, which the models read but nobody quotes
    written_context: str | None = None  # a language model's line, which search uses in its place
    sentences: list[tuple[int, int]] = json_column()  # spans of `text`
    token_count: int = 0  # of `text`
    page: int | None
    start_seconds: float | None = None
    dictionary: str  # the Postgres text search configuration that made `terms`
    terms: str = Field(default="", sa_type=TSVECTOR)
    term_count: int = 0

    @property
    def context_line(self) -> str:
        return self.written_context or self.context

    def in_context(self, text: str) -> str:
        return f"{self.context_line}. {text}" if self.context_line else text


class ParentChunk(TenantEntity, table=True):
    """A span of the edition's text. Its children are the chunks that begin in it."""

    __tablename__ = "parent_chunks"
    __table_args__ = (sa.UniqueConstraint("edition_id", "start_offset"),)

    edition_id: UUID = belongs_to("editions", index=False)
    start_offset: int
    end_offset: int
    token_count: int


class Posting(SQLModel, table=True):
    """The chunks of one edition that have a term, packed as `keywords.OCCURRENCE`."""

    __tablename__ = "postings"

    edition_id: UUID = belongs_to("editions", primary_key=True, index=False)
    term: str = Field(primary_key=True)
    organization_id: UUID  # no foreign key of its own: it goes with its edition, and there are many rows
    occurrences: bytes


class IndexName(StrEnum):
    PGVECTOR = "PGVECTOR"
    QDRANT = "QDRANT"


HNSW_DIMENSIONS = (384, 512, 768, 1024)  # an index serves one size; vectors of other sizes are searched exactly


def _hnsw_index(size: int) -> sa.Index:
    return sa.Index(
        f"ix_chunk_vectors_hnsw_{size}",
        sa.cast(sa.column("embedding"), HALFVEC(size)).label("half"),
        postgresql_using="hnsw",
        postgresql_ops={"half": "halfvec_ip_ops"},
        postgresql_where=sa.text(f"vector_dims(embedding) = {size} AND indexed_in = 'PGVECTOR'"),
    )


class ChunkVector(SQLModel, table=True):
    """Kept here whichever index searches it, so that changing index needs no embedding."""

    __tablename__ = "chunk_vectors"
    __table_args__ = tuple(map(_hnsw_index, HNSW_DIMENSIONS))

    chunk_id: UUID = belongs_to("chunks", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    edition_id: UUID = belongs_to("editions")
    model: str
    embedding: list[float] = Field(sa_type=VECTOR)
    indexed_in: IndexName = one_of(IndexName)


class DiscardedVector(SQLModel, table=True):
    """A trigger notes each vector that Qdrant should no longer hold."""

    __tablename__ = "discarded_vectors"

    chunk_id: UUID = Field(primary_key=True)
    model: str = Field(primary_key=True)
