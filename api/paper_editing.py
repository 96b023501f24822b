"""Changing papers, collections and notes. All of it is for a library's authors."""

from typing import Any, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from api.courses import Course
from api.papers import LibraryNote, Paper, PaperSelection
from domain.library import collections, entities, exporting, notes, papers, texts
from domain.references.record import ReadingStatus


@strawberry.type(description="A named set of papers, which may be inside another.")
class PaperCollection:
    id: strawberry.ID = about("The collection's id.")
    parent_id: strawberry.ID | None = about("The one that it is inside.")
    title: str = about("Its name.")

    @classmethod
    def of(cls, row: entities.Collection) -> Self:
        return cls(id=as_id(row.id), parent_id=optional_id(row.parent_id), title=row.title)

    @strawberry.field(description="How many papers are directly in it.")
    async def paper_count(self, info: Info) -> int:
        return await info.context.load(collections.counts, UUID(self.id)) or 0


@strawberry.input(description="A paper's details. What is left out stays, and an empty text clears.")
class PaperDetailsInput:
    title: str | None = about("Its title.", default=None)
    type: str | None = about("A CSL type. `webpage` is a website, and `software` a repository.", default=None)
    authors: list[str] | None = about("Each as `Family, Given`, or as `Organisation,`.", default=None)
    year: int | None = about("0 clears it.", default=None)
    container: str | None = about("The journal, proceedings, book or site.", default=None)
    publisher: str | None = about("Its publisher.", default=None)
    volume: str | None = about("Its volume.", default=None)
    issue: str | None = about("Its issue.", default=None)
    pages: str | None = about("Its pages.", default=None)
    doi: str | None = about("Bare, or as a link.", default=None)
    arxiv_id: str | None = about("In either style.", default=None)
    url: str | None = about("Its address.", default=None)
    abstract: str | None = about("Its abstract.", default=None)

    def given(self) -> dict[str, Any]:
        values = {name: value for name, value in vars(self).items() if value is not None}
        return values | ({"year": None} if self.year == 0 else {})


@strawberry.input(description="A paper typed by hand. If the library has it, the two merge.")
class AddPaperInput:
    library_id: strawberry.ID = about("The library.")
    details: PaperDetailsInput = about("It needs a title.")
    collection_id: strawberry.ID | None = about("A collection to put it in.", default=None)


@strawberry.input(description="A correction of a paper's details.")
class UpdatePaperInput:
    paper_id: strawberry.ID = about("The paper.")
    details: PaperDetailsInput = about("What changes.")


@strawberry.input(description="One change to many papers.")
class ChangePapersInput:
    papers: PaperSelection = about("Which.")
    status: ReadingStatus | None = about("Their new status.", default=None)
    add_tags: list[str] | None = about("Up to 100 characters each.", default=None)
    remove_tags: list[str] | None = about("In any case.", default=None)
    add_to: strawberry.ID | None = about("A collection or a project.", default=None)
    remove_from: strawberry.ID | None = about("A collection, with those inside it, or a project.", default=None)


@strawberry.input(description="Papers that are one work.")
class MergePapersInput:
    library_id: strawberry.ID = about("The library.")
    paper_ids: list[strawberry.ID] = about("From 2 to 20. The oldest is kept, and the others fill its gaps.")


@strawberry.input(description="A paper's text, in place of any that it has.")
class AttachPaperFileInput:
    paper_id: strawberry.ID = about("The paper.")
    file_id: strawberry.ID = about("An upload, of any kind that `addMaterial` takes.")


@strawberry.input(description="A new collection.")
class CreateCollectionInput:
    library_id: strawberry.ID = about("The library.")
    title: str = about("Up to 200 characters.")
    parent_id: strawberry.ID | None = about("The one to put it inside.", default=None)


@strawberry.input(description="A collection's name and place.")
class UpdateCollectionInput:
    collection_id: strawberry.ID = about("The collection.")
    title: str = about("Up to 200 characters.")
    parent_id: strawberry.ID | None = about("Null puts it at the top.", default=None)


@strawberry.input(description="A new course whose materials are a collection's texts.")
class SeedCourseInput:
    collection_id: strawberry.ID = about("One that the caller may read.")
    organization_id: strawberry.ID = about("One where the caller may create courses.")


@strawberry.input(description="A new note.")
class AddLibraryNoteInput:
    subject_id: strawberry.ID = about("A paper or a project.")
    markdown: str = about(f"Up to {notes.LONGEST} characters. It may be empty if there is a quote.")
    quote: str | None = about("Words of the paper's text or abstract. They are refused if it lacks them.", default=None)


@strawberry.input(description="A note's new text.")
class UpdateLibraryNoteInput:
    note_id: strawberry.ID = about("The note.")
    markdown: str = about(f"Up to {notes.LONGEST} characters.")
    revision: int | None = about(
        "The one that was edited. If the note has changed since, it is a CONFLICT.", default=None
    )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a paper by hand.")
    async def add_paper(self, info: Info, input: AddPaperInput) -> Paper:
        place = parse_optional_id(input.collection_id)
        async with info.context.work() as work:
            return Paper.of(await papers.add(work, parse_id(input.library_id), input.details.given(), place))

    @strawberry.mutation(description="Correct a paper. It is a CONFLICT if that makes it the same as another.")
    async def update_paper(self, info: Info, input: UpdatePaperInput) -> Paper:
        async with info.context.work() as work:
            return Paper.of(await papers.update(work, parse_id(input.paper_id), input.details.given()))

    @strawberry.mutation(description="Returns how many papers were chosen.")
    async def change_papers(self, info: Info, input: ChangePapersInput) -> int:
        places = map(parse_optional_id, (input.add_to, input.remove_from))
        wish = papers.Change(input.status, input.add_tags or (), input.remove_tags or (), *places)
        async with info.context.work() as work:
            return await papers.change(work, input.papers.parsed(), wish)

    @strawberry.mutation(description="Delete papers for good, with their notes and texts. Returns how many.")
    async def delete_papers(self, info: Info, input: PaperSelection) -> int:
        async with info.context.work() as work:
            return await papers.delete(work, input.parsed())

    @strawberry.mutation(description="Make one paper of several, with all their notes, tags and collections.")
    async def merge_papers(self, info: Info, input: MergePapersInput) -> Paper:
        async with info.context.work() as work:
            return Paper.of(await papers.merge(work, parse_id(input.library_id), [*map(parse_id, input.paper_ids)]))

    @strawberry.mutation(description="Give a paper its PDF.")
    async def attach_paper_file(self, info: Info, input: AttachPaperFileInput) -> Paper:
        async with info.context.work() as work:
            return Paper.of(await texts.attach_upload(work, parse_id(input.paper_id), parse_id(input.file_id)))

    @strawberry.mutation(description="Make a collection.")
    async def create_collection(self, info: Info, input: CreateCollectionInput) -> PaperCollection:
        parent_id = parse_optional_id(input.parent_id)
        async with info.context.work() as work:
            return PaperCollection.of(
                await collections.create(work, parse_id(input.library_id), input.title, parent_id)
            )

    @strawberry.mutation(description="Rename or move a collection.")
    async def update_collection(self, info: Info, input: UpdateCollectionInput) -> PaperCollection:
        own, parent_id = parse_id(input.collection_id), parse_optional_id(input.parent_id)
        async with info.context.work() as work:
            return PaperCollection.of(await collections.update(work, own, input.title, parent_id))

    @strawberry.mutation(description="Delete a collection and those inside it. The papers stay in the library.")
    async def delete_collection(self, info: Info, id: strawberry.ID) -> PaperCollection:
        async with info.context.work() as work:
            return PaperCollection.of(await collections.delete(work, parse_id(id)))

    @strawberry.mutation(description="Start a course from a collection.")
    async def seed_course(self, info: Info, input: SeedCourseInput) -> Course:
        async with info.context.work() as work:
            return Course.of(
                await exporting.seed_course(work, parse_id(input.collection_id), parse_id(input.organization_id))
            )

    @strawberry.mutation(description="Write a note.")
    async def add_library_note(self, info: Info, input: AddLibraryNoteInput) -> LibraryNote:
        async with info.context.work() as work:
            return LibraryNote.of(await notes.add(work, parse_id(input.subject_id), input.markdown, input.quote))

    @strawberry.mutation(description="Change a note.")
    async def update_library_note(self, info: Info, input: UpdateLibraryNoteInput) -> LibraryNote:
        async with info.context.work() as work:
            return LibraryNote.of(await notes.update(work, parse_id(input.note_id), input.markdown, input.revision))

    @strawberry.mutation(description="Delete a note.")
    async def delete_library_note(self, info: Info, id: strawberry.ID) -> LibraryNote:
        async with info.context.work() as work:
            return LibraryNote.of(await notes.delete(work, parse_id(id)))
