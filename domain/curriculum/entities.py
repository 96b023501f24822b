from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field, SQLModel

from domain.blocks import references
from domain.blocks.kinds import BlockKind, Document
from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to

DRAFT = 0


def _part_of(table: str, parent: str) -> tuple[Any, ...]:
    own = [f"{parent}_id", "version"]
    return (
        sa.ForeignKeyConstraint(own, [f"{parent}s.id", f"{parent}s.version"], ondelete="CASCADE"),
        sa.Index(f"ix_{table}_{parent}", *own),
        sa.Index(f"ix_{table}_version", "course_id", "version"),
    )


class Part(SQLModel):
    """It keeps its id in every version, so progress and discussions follow it from one to the next."""

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    version: int = Field(default=DRAFT, primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    course_id: UUID = belongs_to("courses", index=False)
    position: int = 0
    revision: int = 1  # a change names the revision that it was made to
    is_deleted: bool = False  # kept, so that deleting can be undone


class Module(Part, table=True):
    __tablename__ = "modules"
    __table_args__ = (sa.Index("ix_modules_version", "course_id", "version"),)

    title: str
    is_edited: bool = True


class Lesson(Part, table=True):
    __tablename__ = "lessons"
    __table_args__ = _part_of("lessons", "module")

    module_id: UUID
    title: str
    objectives: list[str] = json_column(default_factory=list)
    is_edited: bool = True  # an author made or changed it, so generating leaves it alone
    section_keys: list[str] = json_column(default_factory=list)  # what it was generated from


class Block(Part, table=True):
    __tablename__ = "blocks"
    __table_args__ = _part_of("blocks", "lesson")

    lesson_id: UUID
    kind: BlockKind = one_of(BlockKind)
    document: Document = json_column(default_factory=dict)
    citation_ids: list[UUID] = Field(default_factory=list, sa_type=ARRAY(sa.Uuid))
    attachment_ids: list[UUID] = Field(default_factory=list, sa_type=ARRAY(sa.Uuid))
    is_unverified: bool = False
    edited_by: UUID | None = refers_to("users")

    def holding(self, document: Document) -> "Block":
        self.document = document
        self.citation_ids = references.ids_in(document, references.CITATION)
        self.attachment_ids = references.ids_in(document, references.ATTACHMENT)
        return self


class Publication(TenantEntity, table=True):
    __tablename__ = "publications"
    __table_args__ = (sa.UniqueConstraint("course_id", "number"),)

    course_id: UUID = belongs_to("courses", index=False)
    number: int
    note: str | None = None
    is_pilot: bool = False
    repeats: int | None = None  # the earlier publication whose content it has
    draft_revision: int
    published_by: UUID | None = refers_to("users")


class Attachment(TenantEntity, table=True):
    """A picture, recording or download that blocks show. One taken from a material goes, or hides, with it."""

    __tablename__ = "attachments"

    course_id: UUID = belongs_to("courses")
    file_id: UUID = belongs_to("files")
    edition_id: UUID | None = belongs_to("editions", default=None)
    name: str
    media_type: str


class PreviewLink(TenantEntity, table=True):
    __tablename__ = "preview_links"

    course_id: UUID = belongs_to("courses")
    version: int
    created_by: UUID = belongs_to("users")
    expires_at: datetime
