from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to


class File(TenantEntity, table=True):
    """An upload waits in its sender's workspace. A feature that takes it gets a row of its own for the same blob."""

    __tablename__ = "files"
    __table_args__ = (sa.Index("ix_files_waiting", "created_at", postgresql_where=sa.text("is_waiting")),)

    name: str
    size: int = Field(sa_type=sa.BigInteger)
    received: int = Field(sa_type=sa.BigInteger)  # less than `size` while a resumable upload is under way
    digest: str = Field(index=True)  # see storage.extend_digest
    blob_id: UUID = Field(index=True)
    is_waiting: bool = True
    source_id: UUID | None = belongs_to("files", default=None)  # the file that it was made from, and goes with


class DiscardedBlob(SQLModel, table=True):
    """Filled by a trigger whenever a file's row goes, cascades included."""

    __tablename__ = "discarded_blobs"

    blob_id: UUID = Field(primary_key=True)
