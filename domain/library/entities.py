from datetime import date
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to
from domain.references.markup import folded
from domain.references.record import ItemKind, ReadingStatus, Reference


class Library(TenantEntity, table=True):
    """Its row is the lock for adding and merging papers, and for moving collections."""

    __tablename__ = "libraries"

    id: UUID = belongs_to("corpora", primary_key=True, index=False)
    owner_id: UUID = belongs_to("users")
    title: str
    paper_count: int = 0
    papers_added: int = 0  # ever, which numbers them


class InLibrary(TenantEntity):
    library_id: UUID = belongs_to("libraries")


class Paper(InLibrary, table=True):
    __tablename__ = "papers"
    __table_args__ = tuple(
        sa.Index(f"ix_papers_by_{name}", "library_id", *columns, "number")
        for name, columns in {"number": [], "title": ["by_title"], "author": ["by_author"], "year": ["by_year"]}.items()
    )

    number: int
    record: dict[str, Any] = json_column()  # a Reference
    status: ReadingStatus = one_of(ReadingStatus, default=ReadingStatus.UNREAD)
    tags: list[str] = json_column(default_factory=list)
    material_id: UUID | None = refers_to("materials")
    has_full_text: bool = False  # otherwise its material is only its abstract

    # All of these follow from the record.
    kind: ItemKind = one_of(ItemKind, default=ItemKind.PAPER)
    by_title: str = ""
    by_author: str = ""
    by_year: int = 0
    people: dict[str, str] = json_column(default_factory=dict)  # each author's name, by its key
    words: str = ""

    @property
    def reference(self) -> Reference:
        return Reference.model_validate(self.record)

    def describe(self, own: Reference) -> None:
        self.record, self.kind, self.by_year = own.as_json(), own.kind, own.year or 0
        self.by_title, self.by_author = folded(own.title)[:200], own.people[0].key if own.people else ""
        self.people = {each.key: each.shown for each in own.people}
        searched = own.title, *self.people.values(), own.container, str(own.year or ""), own.doi, own.arxiv_id, own.key
        self.words = f" {folded(' '.join([*searched, own.abstract]))}"


class PaperKey(SQLModel, table=True):
    """What finds a paper's possible duplicates."""

    __tablename__ = "paper_keys"

    library_id: UUID = Field(primary_key=True)
    key: str = Field(primary_key=True)
    paper_id: UUID = belongs_to("papers", primary_key=True)
    organization_id: UUID


class Collection(InLibrary, table=True):
    __tablename__ = "paper_collections"

    parent_id: UUID | None = belongs_to("paper_collections", default=None)
    title: str


class Filing(SQLModel, table=True):
    __tablename__ = "paper_filings"

    collection_id: UUID = belongs_to("paper_collections", primary_key=True, index=False)
    paper_id: UUID = belongs_to("papers", primary_key=True)
    organization_id: UUID


class Project(InLibrary, table=True):
    __tablename__ = "projects"

    title: str
    description: str = ""


class ProjectLink(SQLModel, table=True):
    __tablename__ = "project_links"

    project_id: UUID = belongs_to("projects", primary_key=True, index=False)
    paper_id: UUID = belongs_to("papers", primary_key=True)
    organization_id: UUID


class ExperimentStatus(StrEnum):
    PLANNED = "PLANNED"
    RUNNING = "RUNNING"
    DONE = "DONE"
    ABANDONED = "ABANDONED"


class Experiment(InLibrary, table=True):
    __tablename__ = "project_experiments"

    project_id: UUID = belongs_to("projects")
    status: ExperimentStatus = one_of(ExperimentStatus, default=ExperimentStatus.PLANNED)
    design: dict[str, Any] = json_column()  # a Design
    run_id: UUID | None = refers_to("runs")  # that proposed it


class ProjectTask(InLibrary, table=True):
    __tablename__ = "project_tasks"

    project_id: UUID = belongs_to("projects")
    experiment_id: UUID | None = refers_to("project_experiments")
    title: str
    due: date | None = None
    is_done: bool = False


class Note(InLibrary, table=True):
    """On a paper, on a project, or on both."""

    __tablename__ = "library_notes"

    paper_id: UUID | None = belongs_to("papers", default=None)
    project_id: UUID | None = belongs_to("projects", default=None)
    user_id: UUID | None = refers_to("users")
    markdown: str
    quote: str = ""
    citation_id: UUID | None = refers_to("citations")
    revision: int = 1


class Import(InLibrary, table=True):
    """It shares its run's id."""

    __tablename__ = "library_imports"

    name: str
    done: int = 0  # entries or lines, from which an interrupted run carries on
    added: int = 0
    merged: int = 0
    problems: list[dict[str, Any]] = json_column(default_factory=list)  # stored sentences, each with its "line"
    problem_count: int = 0
    without_text: list[str] = json_column(default_factory=list)  # the papers whose texts are yet to be fetched


class Happening(StrEnum):
    IMPORTED = "IMPORTED"
    DELETED = "DELETED"
    MERGED = "MERGED"
    NOTED = "NOTED"
    SHARED = "SHARED"
    COLLECTION_MADE = "COLLECTION_MADE"
    PROJECT_MADE = "PROJECT_MADE"
    EXPERIMENT_SAVED = "EXPERIMENT_SAVED"
    AGENT_STARTED = "AGENT_STARTED"
    PROPOSED = "PROPOSED"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"


class Event(InLibrary, table=True):
    __tablename__ = "library_events"

    user_id: UUID | None = refers_to("users")
    kind: Happening = one_of(Happening)
    subject: str
    count: int = 1
    run_id: UUID | None = refers_to("runs")
