"""Private corpora. Materials, search and the tutor take a notebook's id as their `corpusId`."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.ai import routing
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.library.entities import Library
from domain.materials import access
from domain.notebooks import entities, shelf


@strawberry.type(description="A corpus that is its owner's alone, and needs no organisation.")
class Notebook:
    id: strawberry.ID = about("It is also the corpus's.")
    title: str = about("Its name.")
    created_at: datetime = about("When it was made.")

    @classmethod
    def of(cls, row: entities.Notebook) -> Self:
        return cls(id=as_id(row.id), title=row.title, created_at=row.created_at)

    @strawberry.field(description="How many materials it has.")
    async def material_count(self, info: Info) -> int:
        return await info.context.load(access.counts_by_corpus, UUID(self.id)) or 0

    @strawberry.field(description="Whether the installation has a language model, which notebooks use.")
    async def has_language_model(self, info: Info) -> bool:
        return bool(await info.context.load(routing.by_organization, (await info.context.principal()).workspace_id))


@strawberry.type(description="The course, notebook or library that something was made from.")
class StudyCorpus:
    id: strawberry.ID = about("The corpus's id.")
    title: str = about("Its name.")
    is_notebook: bool = about("Whether it is a notebook.")
    is_library: bool = about("Whether it is a research library.")


async def load_corpus(info: Info, corpus_id: UUID) -> StudyCorpus:
    title, kind = await info.context.load_required(shelf.titles, corpus_id)
    return StudyCorpus(
        id=as_id(corpus_id), title=title, is_notebook=kind is entities.Notebook, is_library=kind is Library
    )


@strawberry.input(description="A new notebook.")
class CreateNotebookInput:
    title: str = about("Up to 200 characters.")


@strawberry.input(description="A new name for a notebook.")
class RenameNotebookInput:
    notebook_id: strawberry.ID = about("One of the caller's.")
    title: str = about("Up to 200 characters.")


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's notebooks.")
    async def notebook(self, info: Info, id: strawberry.ID) -> Notebook:
        async with info.context.work() as work:
            return Notebook.of(await shelf.get(work, parse_id(id)))

    @strawberry.field(description="The caller's, newest first.")
    async def notebooks(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Notebook]:
        async with info.context.work() as work:
            return connection(await shelf.mine(work, Slice(first, after)), Notebook.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Anyone who is signed in may.")
    async def create_notebook(self, info: Info, input: CreateNotebookInput) -> Notebook:
        async with info.context.work() as work:
            return Notebook.of(await shelf.create(work, input.title))

    @strawberry.mutation(description="Rename a notebook.")
    async def rename_notebook(self, info: Info, input: RenameNotebookInput) -> Notebook:
        async with info.context.work() as work:
            return Notebook.of(await shelf.rename(work, parse_id(input.notebook_id), input.title))

    @strawberry.mutation(description="Delete it for good, with its materials, chats, cards, notes and plans.")
    async def delete_notebook(self, info: Info, id: strawberry.ID) -> Notebook:
        async with info.context.work() as work:
            return Notebook.of(await shelf.delete(work, parse_id(id)))
