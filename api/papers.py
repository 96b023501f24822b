"""A library's papers, and the notes on them."""

from datetime import datetime
from typing import Any, Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.materials import Material
from api.users import load_name
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.library import access, browsing, collections, entities, notes, papers
from domain.materials import access as materials
from domain.references import record
from domain.references.record import ItemKind, ReadingStatus

strawberry.enum(ItemKind, name="PaperKind", description="What a library's item is.")
strawberry.enum(ReadingStatus, description="How far a library's people have got with a paper.")
strawberry.enum(browsing.Order, name="PaperOrder", description="ADDED and YEAR put the newest first.")


@strawberry.type(description="A person or organisation that a paper names.")
class PaperAuthor:
    name: str = about("The whole name, as it is said.")
    family: str = about("The family name, or the organisation's.")
    given: str = about("Empty for an organisation.")
    inverted: str = about("As `PaperDetailsInput` takes it.")
    key: str = about("For `PaperFilter`. Spellings with the same surname and initial share it.")


@strawberry.interface(description="A work's details, in plain Unicode. What is not known is null.")
class Work:
    record: strawberry.Private[record.Reference]
    title: str = about("Its title.")
    kind: ItemKind = about("What it is.")
    type: str = about("Its CSL type, such as `article-journal`.")
    year: int | None = about("When it came out.")
    container: str | None = about("The journal, proceedings, book or site.")
    publisher: str | None = about("Its publisher.")
    volume: str | None = about("Its volume.")
    issue: str | None = about("Its issue.")
    pages: str | None = about("Its pages.")
    doi: str | None = about("In lower case.")
    arxiv_id: str | None = about("Without a version.")
    url: str | None = about("As its record has it.")
    link: str | None = about("Where to read about it. Always http or https.")
    abstract: str | None = about("Its abstract or description.")
    label: str = about("As it is cited in a sentence.")
    is_erratum: bool = about("Whether it corrects another paper.")

    @strawberry.field(description="Its authors, or its editors if it has none.")
    def authors(self) -> list[PaperAuthor]:
        return [
            PaperAuthor(name=each.shown, family=each.family, given=each.given, inverted=each.inverted, key=each.key)
            for each in self.record.people
        ]


def _details(own: record.Reference) -> dict[str, Any]:
    optional = (
        "year",
        "container",
        "publisher",
        "volume",
        "issue",
        "pages",
        "doi",
        "arxiv_id",
        "url",
        "link",
        "abstract",
    )
    given = {name: getattr(own, name) for name in ("title", "kind", "type", "label", "is_erratum")}
    return given | {name: getattr(own, name) or None for name in optional} | {"record": own}


@strawberry.type(description="A record that an agent's tool returned.")
class FoundWork(Work):
    @classmethod
    def of(cls, own: record.Reference) -> Self:
        return cls(**_details(own))


@strawberry.type(description="A note in Markdown, which may quote a passage of its paper.")
class LibraryNote:
    id: strawberry.ID = about("The note's id.")
    markdown: str = about("As it was typed.")
    quote: str | None = about("The paper's own words.")
    revision: int = about("Goes up with each change.")
    created_at: datetime = about("When it was written.")
    row: strawberry.Private[entities.Note]

    @classmethod
    def of(cls, row: entities.Note) -> Self:
        shown = row.model_dump(include={"markdown", "revision", "created_at"})
        return cls(id=as_id(row.id), quote=row.quote or None, row=row, **shown)

    @strawberry.field(description="Safe to put in a page. Typed HTML stays text, and pictures are not loaded.")
    def html(self) -> str:
        return notes.as_html(self.markdown)

    @strawberry.field(description="Where the quote stands. Null if it is from the abstract, or that text has gone.")
    async def citation(self, info: Info) -> Citation | None:
        return next(iter(await load_citations(info, filter(None, [self.row.citation_id]))), None)

    @strawberry.field(description="Who wrote it. Null for one that was imported.")
    async def writer(self, info: Info) -> str | None:
        return await load_name(info, self.row.user_id)


async def notes_on(info: Info, subject_id: str, wanted: Slice) -> Connection[LibraryNote]:
    async with info.context.work() as work:
        return connection(await notes.on(work, UUID(subject_id), wanted), LibraryNote.of)


@strawberry.type(description="A paper, website or repository in a library.")
class Paper(Work):
    id: strawberry.ID = about("The paper's id.")
    library_id: strawberry.ID = about("Its library.")
    status: ReadingStatus = about("Shared by the library's members.")
    tags: list[str] = about("Its tags, which begin as its keywords.")
    has_full_text: bool = about("Whether its `material` is more than its abstract.")
    created_at: datetime = about("When it was added.")
    material_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Paper) -> Self:
        shown = row.model_dump(include={"status", "tags", "created_at", "material_id"}) | _details(row.reference)
        has_full_text = row.has_full_text and row.material_id is not None
        return cls(id=as_id(row.id), library_id=as_id(row.library_id), has_full_text=has_full_text, **shown)

    @strawberry.field(description="Its text, which search and the tutor use.")
    async def material(self, info: Info) -> Material | None:
        row = await info.context.load(materials.by_id, self.material_id)
        return Material.of(row) if row else None

    @strawberry.field(description="The collections that it is directly in.")
    async def collection_ids(self, info: Info) -> list[strawberry.ID]:
        return [*map(as_id, await info.context.load(collections.of_papers, UUID(self.id)) or [])]

    @strawberry.field(description="Its notes, newest first.")
    async def notes(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[LibraryNote]:
        return await notes_on(info, self.id, Slice(first, after))


@strawberry.input(description="Which papers. All that is given must hold.")
class PaperFilter:
    search: str | None = about("Beginnings of words in the title, names, source, year, tags or abstract.", default=None)
    collection_id: strawberry.ID | None = about("In this collection, or one inside it.", default=None)
    project_id: strawberry.ID | None = about("Linked to this project.", default=None)
    tag: str | None = about("With this tag.", default=None)
    author: str | None = about("An author's `key`.", default=None)
    status: ReadingStatus | None = about("With this status.", default=None)
    kind: ItemKind | None = about("Of this kind.", default=None)
    year_from: int | None = about("From this year on.", default=None)
    year_to: int | None = about("Up to this year.", default=None)


def wanted_by(given: PaperFilter | None) -> browsing.Filter:
    values = dict(vars(given or PaperFilter()))
    values |= {name: parse_optional_id(values[name]) for name in ("collection_id", "project_id")}
    return browsing.Filter(**values)


@strawberry.input(description="Some of a library's papers. With neither `paperIds` nor `filter`, all of them.")
class PaperSelection:
    library_id: strawberry.ID = about("The library.")
    paper_ids: list[strawberry.ID] | None = about("Only these.", default=None)
    filter: PaperFilter | None = about("Only those that match.", default=None)

    def parsed(self) -> papers.Selection:
        ids = None if self.paper_ids is None else [*map(parse_id, self.paper_ids)]
        return papers.Selection(parse_id(self.library_id), ids, wanted_by(self.filter))


@strawberry.type
class Query:
    @strawberry.field(description="A paper in one of the caller's libraries.")
    async def paper(self, info: Info, id: strawberry.ID) -> Paper:
        async with info.context.work() as work:
            return Paper.of(await access.to_read(work, entities.Paper, parse_id(id)))
