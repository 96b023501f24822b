from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of

BLOCK_SEPARATOR = "\n\n"

# A word's first and past-the-end character in its block, its page, and its left, top, right and bottom
# as shares of the page, measured from the top left.
WordBox = tuple[int, int, int, float, float, float, float]


class Format(StrEnum):
    PDF = "PDF"
    MARKDOWN = "MARKDOWN"
    TEXT = "TEXT"


class BlockKind(StrEnum):
    HEADING = "HEADING"
    PARAGRAPH = "PARAGRAPH"
    LIST_ITEM = "LIST_ITEM"
    TABLE_ROW = "TABLE_ROW"
    CODE = "CODE"
    NOTE = "NOTE"


class Material(TenantEntity, table=True):
    __tablename__ = "materials"

    corpus_id: UUID = belongs_to("corpora")
    title: str
    is_authors_only: bool = False
    run_id: UUID | None = Field(default=None, foreign_key="runs.id", ondelete="SET NULL", index=True)


class Edition(TenantEntity, table=True):
    """One file of a material. Its text is its blocks joined by BLOCK_SEPARATOR, and offsets count in that text."""

    __tablename__ = "editions"
    __table_args__ = (
        sa.Index("uq_editions_current", "material_id", unique=True, postgresql_where=sa.text("is_current")),
    )

    material_id: UUID = belongs_to("materials")
    file_id: UUID = belongs_to("files")
    format: Format = one_of(Format)
    reader: str | None = None  # set once the blocks are stored
    language: str | None = None
    page_count: int | None = None
    pages_without_text: list[int] = json_column(default_factory=list)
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
    start_offset: int
    end_offset: int
    page: int | None = None
    words: list[WordBox] = json_column(default_factory=list)
