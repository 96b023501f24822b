from typing import Any, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id
from api.papers import PaperSelection
from api.runs import Run
from domain.agents import runs
from domain.library import access, entities, imports


@strawberry.type(description="Something that could not be imported or fetched.")
class PaperImportProblem:
    line: int | None = about("Where it begins in the file or list, from 1.")
    message: str = about("Why, in the caller's language.")


@strawberry.type(description="The tally of an import. It grows while the run goes on.")
class PaperImport:
    id: strawberry.ID = about("It is also its run's.")
    name: str = about("The file's name, or what was asked for.")
    added: int = about("New papers.")
    merged: int = about("Entries that the library already had.")
    problem_count: int = about("Of all problems.")
    stored_problems: strawberry.Private[list[dict[str, Any]]]

    @classmethod
    def of(cls, row: entities.Import) -> Self:
        shown = row.model_dump(include={"name", "added", "merged", "problem_count"})
        return cls(id=as_id(row.id), stored_problems=row.problems, **shown)

    @strawberry.field(description=f"The first {imports.MOST_PROBLEMS}.")
    def problems(self, info: Info) -> list[PaperImportProblem]:
        return [
            PaperImportProblem(line=e["line"] or None, message=info.context.sentence(e)) for e in self.stored_problems
        ]

    @strawberry.field(description="Its run.")
    async def run(self, info: Info) -> Run:
        return Run.of(await info.context.load_required(runs.states, UUID(self.id)))


@strawberry.input(description="A file of references, or a paper's PDF.")
class ImportReferencesInput:
    library_id: strawberry.ID = about("A library that the caller authors.")
    file_id: strawberry.ID = about("An upload: BibTeX, RIS, CSL JSON or a PDF, whatever its name.")
    collection_id: strawberry.ID | None = about("A collection to put them in.", default=None)
    fetches_texts: bool = about(f"Also do `fetchPaperTexts` for the first {imports.MOST_TEXTS}.", default=False)


@strawberry.input(description="Works to look up.")
class ImportIdentifiersInput:
    library_id: strawberry.ID = about("A library that the caller authors.")
    identifiers: str = about(
        f"Up to {imports.MOST_LINES} lines, each a DOI, an arXiv id, a link, or GitHub's owner/name."
    )
    collection_id: strawberry.ID | None = about("A collection to put them in.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="An import, by its run's id.")
    async def paper_import(self, info: Info, id: strawberry.ID) -> PaperImport:
        async with info.context.work() as work:
            return PaperImport.of(await access.to_read(work, entities.Import, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Duplicates merge, and a broken entry is reported while the rest go in.")
    async def import_references(self, info: Info, input: ImportReferencesInput) -> Run:
        ids = parse_id(input.library_id), parse_id(input.file_id), parse_optional_id(input.collection_id)
        async with info.context.work() as work:
            return Run.of(await imports.from_file(work, *ids, with_texts=input.fetches_texts))

    @strawberry.mutation(description="Look works up and add them, each with its open PDF, page or README.")
    async def import_identifiers(self, info: Info, input: ImportIdentifiersInput) -> Run:
        library_id, collection_id = parse_id(input.library_id), parse_optional_id(input.collection_id)
        async with info.context.work() as work:
            return Run.of(await imports.from_lines(work, library_id, input.identifiers, collection_id))

    @strawberry.mutation(description="Make papers searchable and citable: by an open PDF, or else by their abstracts.")
    async def fetch_paper_texts(self, info: Info, input: PaperSelection) -> Run:
        async with info.context.work() as work:
            return Run.of(await imports.fetch_texts(work, input.parsed()))
