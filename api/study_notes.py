"""Summaries, outlines and explanations. All are the caller's own."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.runs import Run, load_run
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.profiles.styles import Depth
from domain.study import aids, entities
from domain.study.entities import Backing, NoteKind
from domain.study.notes import keeping

strawberry.enum(NoteKind, name="StudyNoteKind", description="What a note is.")
strawberry.enum(
    Backing,
    description="A line is QUOTED from its source, a model's words CHECKED against it, a model's words that are "
    "UNSOURCED, or the student's OWN.",
)


@strawberry.type(description="A heading or a point.")
class NoteLine:
    text: str = about("Plain text.")
    heading: int = about("Its level from 1, or 0 for a point.")
    backing: Backing | None = about("Null for a heading that only arranges the note.")
    citation_id: strawberry.Private[str | None]

    @classmethod
    def of(cls, line: entities.Line) -> Self:
        backing = Backing(line["backing"]) if line["backing"] else None
        return cls(text=line["text"], heading=line["heading"], backing=backing, citation_id=line["citation_id"])

    @strawberry.field(description="Null if it has none, or its material is gone.")
    async def citation(self, info: Info) -> Citation | None:
        return next(iter(await load_citations(info, [UUID(self.citation_id)] if self.citation_id else [])), None)


@strawberry.type(description="A summary, an outline or an explanation.")
class StudyNote:
    id: strawberry.ID = about("The note's id.")
    corpus_id: strawberry.ID = about("Its course or notebook.")
    kind: NoteKind = about("What it is.")
    title: str = about("At first, what it was made from, or the concept.")
    level: Depth | None = about("Of an explanation.")
    lines: list[NoteLine] = about("Empty until its run has succeeded.")
    revision: int = about("For `updateStudyNote`.")
    created_at: datetime = about("When it was asked for.")
    row: strawberry.Private[entities.Note]

    @classmethod
    def of(cls, row: entities.Note) -> Self:
        shown, lines = (
            row.model_dump(include={"kind", "title", "revision", "created_at"}),
            [*map(NoteLine.of, row.lines)],
        )
        return cls(id=as_id(row.id), corpus_id=as_id(row.corpus_id), level=row.depth, lines=lines, row=row, **shown)

    @strawberry.field(description="The run that writes it.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)

    @strawberry.field(description="What it lacks, and why.")
    def notices(self, info: Info) -> list[str]:
        return [*map(info.context.sentence, self.row.notices)]


@strawberry.input(description="A note to write.")
class GenerateStudyNoteInput:
    corpus_id: strawberry.ID = about("A course or a notebook.")
    kind: NoteKind = about("What to write.")
    material_id: strawberry.ID | None = about("Only from this one of its materials.", default=None)
    concept: str | None = about("What an EXPLANATION is of, in up to 200 characters.", default=None)
    level: Depth | None = about("Of an EXPLANATION.", default=None)


@strawberry.input(description="A line as it should be.")
class NoteLineInput:
    text: str = about(f"Up to {keeping.LONGEST_LINE} characters.")
    heading: int = about("Its level from 1, or 0 for a point.", default=0)
    was: int | None = about("Its place in `lines`, from 0, by which it keeps its citation. Null if new.", default=None)


@strawberry.input(description="What to change. What is left out stays.")
class UpdateStudyNoteInput:
    note_id: strawberry.ID = about("The note.")
    revision: int = about("The one that was read.")
    title: str | None = about("Up to 200 characters.", default=None)
    lines: list[NoteLineInput] | None = about(f"All of them, up to {keeping.MOST_LINES}.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's notes.")
    async def study_note(self, info: Info, id: strawberry.ID) -> StudyNote:
        async with info.context.work() as work:
            return StudyNote.of(await aids.get(work, entities.Note, parse_id(id)))

    @strawberry.field(description="The caller's notes on a course or a notebook, newest first.")
    async def study_notes(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[StudyNote]:
        async with info.context.work() as work:
            return connection(
                await aids.in_corpus(work, entities.Note, parse_id(corpus_id), Slice(first, after)), StudyNote.of
            )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Write a summary, an outline or an explanation, and keep it.")
    async def generate_study_note(self, info: Info, input: GenerateStudyNoteInput) -> StudyNote:
        place, language = (
            (parse_id(input.corpus_id), parse_optional_id(input.material_id)),
            info.context.caller.language,
        )
        depth = input.level if input.kind is NoteKind.EXPLANATION else None
        async with info.context.work() as work:
            return StudyNote.of(
                await keeping.request(
                    work, *place, input.kind, language=language, concept=input.concept or "", depth=depth
                )
            )

    @strawberry.mutation(description="Change a note.")
    async def update_study_note(self, info: Info, input: UpdateStudyNoteInput) -> StudyNote:
        edits = None if input.lines is None else [keeping.Edit(e.text, e.heading, e.was) for e in input.lines]
        async with info.context.work() as work:
            return StudyNote.of(await keeping.update(work, parse_id(input.note_id), input.revision, input.title, edits))

    @strawberry.mutation(description="Delete a note.")
    async def delete_study_note(self, info: Info, id: strawberry.ID) -> StudyNote:
        async with info.context.work() as work:
            return StudyNote.of(await aids.delete(work, entities.Note, parse_id(id)))
