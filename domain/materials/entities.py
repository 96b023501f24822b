from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of
from domain.materials.kinds import BlockKind, Format, WordBox, WordTime


class Material(TenantEntity, table=True):
    __tablename__ = "materials"

    corpus_id: UUID = belongs_to("corpora")
    title: str
    is_authors_only: bool = False
    run_id: UUID | None = Field(default=None, foreign_key="runs.id", ondelete="SET NULL", index=True)
    source_url: str | None = None
    archived_at: datetime | None = None  # deleted, but kept for the publications that cite it


class Edition(TenantEntity, table=True):
    """One file of a material. Its text is its blocks joined by BLOCK_SEPARATOR, and offsets count in that text."""

    __tablename__ = "editions"
    __table_args__ = (
        sa.Index("uq_editions_current", "material_id", unique=True, postgresql_where=sa.text("is_current")),
    )

    material_id: UUID = belongs_to("materials")
    file_id: UUID = belongs_to("files")
    captions_id: UUID | None = belongs_to("files", default=None)  # read in place of transcribing
    format: Format = one_of(Format)

    reader: str | None = None  # set once the blocks are stored
    recipe: str | None = None  # the version and options of that reading, which decide whether it can be reused
    title: str | None = None  # the one that the file gives itself
    language: str | None = None
    page_count: int | None = None
    pages_without_text: list[int] = json_column(default_factory=list)
    ocr_pages: list[int] = json_column(default_factory=list)
    duration_seconds: float | None = None
    view_type: str | None = None  # the media type that the viewer shows; None if it shows the blocks
    view_id: UUID | None = Field(default=None, foreign_key="files.id", ondelete="SET NULL", index=True)

    chunk_count: int = 0
    term_count: int = 0  # in all its chunks
    is_chunked: bool = False
    is_current: bool = False  # set once it is searchable


class ContentBlock(TenantEntity, table=True):
    __tablename__ = "content_blocks"
    __table_args__ = (
        sa.UniqueConstraint("edition_id", "position"),
        sa.Index("ix_content_blocks_span", "edition_id", "end_offset"),
    )

    edition_id: UUID = belongs_to("editions", index=False)
    position: int
    kind: BlockKind = one_of(BlockKind)
    text: str
    heading_path: list[str] = json_column()
    depth: int = 0  # of a list item, from 1, where the file says
    start_offset: int
    end_offset: int
    page: int | None = None
    words: list[WordBox] = json_column(default_factory=list)
    start_seconds: float | None = None
    end_seconds: float | None = None
    times: list[WordTime] = json_column(default_factory=list)
    picture: int | None = None  # the number of the picture that it was read from, or describes


class Picture(TenantEntity, table=True):
    """A slide of a deck, or a keyframe of a video."""

    __tablename__ = "pictures"
    __table_args__ = (sa.UniqueConstraint("edition_id", "number"),)

    edition_id: UUID = belongs_to("editions", index=False)
    file_id: UUID = belongs_to("files")
    number: int
    seconds: float | None = None


class EditionHold(TenantEntity, table=True):
    """A publication cites this edition, so deleting its material only archives it."""

    __tablename__ = "edition_holds"
    __table_args__ = (sa.UniqueConstraint("edition_id", "holder_id"),)

    edition_id: UUID = belongs_to("editions", index=False)
    holder_id: UUID
