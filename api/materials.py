from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.core.watching import watch
from api.notebooks import load_corpus
from api.runs import Run, load_run
from api.sources import Edition
from domain.core.paging import DEFAULT_PAGE, Page, Slice
from domain.core.work import UnitOfWork
from domain.ingestion import adding
from domain.materials import access, editing, entities
from domain.materials.kinds import Format
from domain.runs import requests


@strawberry.type(description="A document, recording or web page in a corpus.")
class Material:
    id: strawberry.ID = about("The material's id.")
    corpus_id: strawberry.ID = about("The corpus that holds it.")
    title: str = about("At first, its file's name.")
    is_authors_only: bool = about("Whether it is hidden from students, in search and the tutor too.")
    created_at: datetime = about("When it was added.")
    source_url: str | None = about("The link that it was fetched from, if any.")
    archived_at: datetime | None = about("Set if it was deleted but is kept for a publication that cites it.")
    run_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Material) -> Self:
        shown = row.model_dump(
            include={"title", "is_authors_only", "created_at", "source_url", "archived_at", "run_id"}
        )
        return cls(id=as_id(row.id), corpus_id=as_id(row.corpus_id), **shown)

    @strawberry.field(description="Whether its corpus is one of the caller's notebooks, rather than a course.")
    async def is_in_notebook(self, info: Info) -> bool:
        return (await load_corpus(info, UUID(self.corpus_id))).is_notebook

    @strawberry.field(description="Whether its corpus is a research library.")
    async def is_in_library(self, info: Info) -> bool:
        return (await load_corpus(info, UUID(self.corpus_id))).is_library

    @strawberry.field(description="The run that reads it. Null for students.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)

    @strawberry.field(description="Its current edition. Null until it has been read and is searchable.")
    async def edition(self, info: Info) -> Edition | None:
        row = await info.context.load(access.current_editions, UUID(self.id))
        return Edition.of(row) if row else None

    @strawberry.field(description="Its kind, known before it has been read. Null until a link has been fetched.")
    async def format(self, info: Info) -> Format | None:
        row = await info.context.load(access.newest_editions, UUID(self.id))
        return row.format if row else None

    @strawberry.field(description="Its detected language, as a BCP 47 tag. Null until it has been read.")
    async def language(self, info: Info) -> str | None:
        row = await info.context.load(access.current_editions, UUID(self.id))
        return row.language if row else None


@strawberry.interface(description="A place in a material.")
class Located:
    edition_id: strawberry.ID = about("The edition that the place is in.")
    start_offset: int = about("Where it begins in the edition's text, in Unicode code points.")
    end_offset: int = about("Where it ends; this character is not part of it.")
    page: int | None = about("The page on which it begins, from 1 in the file. Null where there are no pages.")
    start_seconds: float | None = about("The second at which it begins. Null for a document.", default=None)

    @strawberry.field(description="The material.")
    async def material(self, info: Info) -> Material:
        return Material.of(await info.context.load_required(access.by_edition, UUID(self.edition_id)))

    @strawberry.field(description="A page that opens the material at this place, with the words lit.")
    def url(self, info: Info) -> str:
        return info.context.link(f"/sources/{self.edition_id}?start={self.start_offset}&end={self.end_offset}")


@strawberry.input(description="An uploaded file to add to a corpus.")
class AddMaterialInput:
    corpus_id: strawberry.ID = about("A corpus that the caller authors.")
    file_id: strawberry.ID = about("The id that `POST /files` gave the caller, or the end of a tus upload's address.")
    captions_file_id: strawberry.ID | None = about("An SRT or VTT upload, read in place of transcribing.", default=None)
    is_authors_only: bool = about("Hide it from students.", default=False)


@strawberry.input(description="A link to add to a corpus.")
class AddLinkInput:
    corpus_id: strawberry.ID = about("A corpus that the caller authors.")
    url: str = about("The address of a web page, a video or a file.")
    is_authors_only: bool = about("Hide it from students.", default=False)


@strawberry.input(description="Captions for a recording.")
class AttachCaptionsInput:
    material_id: strawberry.ID = about("An audio or video material.")
    captions_file_id: strawberry.ID = about("An SRT or VTT upload.")


@strawberry.input(description="A new edition of a material.")
class ReplaceMaterialInput:
    material_id: strawberry.ID = about("The material.")
    file_id: strawberry.ID = about("An upload, of any kind that `addMaterial` takes.")
    captions_file_id: strawberry.ID | None = about("An SRT or VTT upload, read in place of transcribing.", default=None)


@strawberry.input(description="A change to a material. What is left out stays.")
class UpdateMaterialInput:
    material_id: strawberry.ID = about("The material.")
    title: str | None = about("Its new title.", default=None)
    is_authors_only: bool | None = about("Whether to hide it from students.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A material.")
    async def material(self, info: Info, id: strawberry.ID) -> Material:
        async with info.context.work() as work:
            return Material.of(await access.material_to_read(work, parse_id(id)))

    @strawberry.field(description="A corpus's materials, newest first. Students see those that are ready.")
    async def materials(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Material]:
        async with info.context.work() as work:
            return connection(await access.in_corpus(work, parse_id(corpus_id), Slice(first, after)), Material.of)

    @strawberry.field(description="An edition of a material.")
    async def edition(self, info: Info, id: strawberry.ID) -> Edition:
        async with info.context.work() as work:
            return Edition.of(await access.edition_to_read(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Add a document, picture, recording or caption file. Its `run` reads it in the background."
    )
    async def add_material(self, info: Info, input: AddMaterialInput) -> Material:
        ids = parse_id(input.corpus_id), parse_id(input.file_id)
        captions_id = parse_optional_id(input.captions_file_id)
        async with info.context.work() as work:
            return Material.of(
                await adding.add_material(work, *ids, captions_id=captions_id, is_authors_only=input.is_authors_only)
            )

    @strawberry.mutation(description="Add what a link leads to. Its `run` fetches and reads it in the background.")
    async def add_link(self, info: Info, input: AddLinkInput) -> Material:
        corpus_id = parse_id(input.corpus_id)
        async with info.context.work() as work:
            return Material.of(await adding.add_link(work, corpus_id, input.url, is_authors_only=input.is_authors_only))

    @strawberry.mutation(description="Replace a recording's transcript with captions. It gets a new `run` and edition.")
    async def attach_captions(self, info: Info, input: AttachCaptionsInput) -> Material:
        ids = parse_id(input.material_id), parse_id(input.captions_file_id)
        async with info.context.work() as work:
            return Material.of(await adding.attach_captions(work, *ids))

    @strawberry.mutation(
        description="Give a material a new edition, which serves once its `run` has read it. Citations whose words "
        "survive carry over to it, and the blocks that quote other words become stale."
    )
    async def replace_material(self, info: Info, input: ReplaceMaterialInput) -> Material:
        ids = parse_id(input.material_id), parse_id(input.file_id), parse_optional_id(input.captions_file_id)
        async with info.context.work() as work:
            return Material.of(await adding.replace_file(work, *ids))

    @strawberry.mutation(description="Rename a material, or hide or show it. For its corpus's authors.")
    async def update_material(self, info: Info, input: UpdateMaterialInput) -> Material:
        material_id = parse_id(input.material_id)
        async with info.context.work() as work:
            return Material.of(
                await editing.update(work, material_id, title=input.title, is_authors_only=input.is_authors_only)
            )

    @strawberry.mutation(
        description="Delete a material and all that came from it, or archive it if a publication cites it."
    )
    async def delete_material(self, info: Info, id: strawberry.ID) -> Material:
        async with info.context.work() as work:
            return Material.of(await editing.delete(work, parse_id(id)))

    @strawberry.mutation(description="Delete a material even if a publication cites it, or it is archived.")
    async def purge_material(self, info: Info, id: strawberry.ID) -> Material:
        async with info.context.work() as work:
            return Material.of(await editing.delete(work, parse_id(id), purge=True))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A page of `materials`, now and whenever one of them or its run changes.")
    async def materials_updated(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> AsyncGenerator[Connection[Material], None]:
        corpus = parse_id(corpus_id)

        async def read(work: UnitOfWork) -> tuple[Page[entities.Material], object]:
            page = await access.in_corpus(work, corpus, Slice(first, after))
            runs = await requests.by_id(work, [row.run_id for row in page.rows if row.run_id])
            progress = {run_id: run.outward_state for run_id, run in runs.items()}
            return page, ([row.model_dump() for row in page.rows], page.has_next, progress)

        async for page, _ in watch(info.context, corpus, read, state=lambda found: found[1]):
            yield connection(page, Material.of)
