"""Asking for a note, the run that writes it, and a student's changes to it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from domain.core.errors import Conflict, Invalid
from domain.core.text import required_line, required_text
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.profiles import own, styles
from domain.profiles.styles import Depth
from domain.runs import requests
from domain.runs.leases import Lease
from domain.study import aids
from domain.study.entities import Backing, Line, Note, NoteKind
from domain.study.notes import drafts, explaining, overviews

WRITE_NOTE = requests.RunKind("write-note", aids.QUEUE)
MOST_LINES, LONGEST_LINE, DEEPEST = 1000, 5000, 4


class Edit(NamedTuple):
    text: str
    heading: int
    was: int | None  # the place that the line had, if it isn't new


async def request(
    work: UnitOfWork,
    corpus_id: UUID,
    material_id: UUID | None,
    kind: NoteKind,
    *,
    language: str,
    concept: str = "",
    depth: Depth | None = None,
    note_id: UUID | None = None,
) -> Note:
    title = await aids.title_of(work, corpus_id, material_id)
    if kind is NoteKind.EXPLANATION:
        title, depth = required_line(concept, field="concept"), depth or styles.defaults_of(await own.get(work)).depth
    place = {"organization_id": work.principal.workspace_id, "corpus_id": corpus_id, "material_id": material_id}
    note = Note.model_validate(place | {"id": note_id or uuid4(), "kind": kind, "title": title, "depth": depth})
    return await aids.begin(work, note, WRITE_NOTE, language=language)


async def write(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        note = await aids.get(work, Note, UUID(lease.run.arguments["id"]))
        if note.lines:
            return
        author = await aids.author_for(work, note.corpus_id, answers_questions=note.kind is NoteKind.EXPLANATION)
        if note.depth:
            course, student = await work.session.get(Course, note.corpus_id), own.for_a_model(await own.get(work))
            allows_unsourced = course is None or course.allows_general_knowledge
            wish = explaining.Wish(note.title, note.depth, lease.run.arguments["language"], student, allows_unsourced)
            await lease.report(0.2, "WRITING")
            written, notices = await explaining.explain(author, note.corpus_id, note.material_id, wish)
        else:
            sources = await aids.sources_for(lease, work, note.corpus_id, note.material_id)
            await work.commit()
            if note.kind is NoteKind.OUTLINE:
                written = await asyncio.to_thread(overviews.outline, sources)
            else:
                written = await overviews.summary(author, sources, lambda share: lease.report(share, "WRITING"))
            notices = [author.fault] if author.fault else []
    if not any(each.quote for each in written):
        raise Invalid("There are no whole sentences here to make a note from.")
    async with lease.work() as work:
        note = await aids.get(work, Note, note.id, lock=True)
        note.lines, note.notices = (
            await drafts.as_lines(work, written[:MOST_LINES]),
            [each.stored() for each in notices],
        )
        note.revision += 1


async def update(
    work: UnitOfWork, note_id: UUID, revision: int, title: str | None, edits: Sequence[Edit] | None
) -> Note:
    """A reworded line keeps its citation, but is from then on the student's own."""
    note = await aids.get(work, Note, note_id, lock=True)
    if revision != note.revision:
        raise Conflict("This note has been changed elsewhere since you opened it.", field="revision")
    if title is not None:
        note.title = required_line(title, field="title")
    if edits is not None:
        if len(edits) > MOST_LINES:
            raise Invalid("A note can have up to {limit} lines.", field="lines", limit=MOST_LINES)
        note.lines = [_edited(note.lines, each) for each in edits]
    note.revision += 1
    return note


def _edited(lines: Sequence[Line], edit: Edit) -> Line:
    text, old = (
        required_text(edit.text, field="lines", limit=LONGEST_LINE),
        dict(enumerate(lines)).get(-1 if edit.was is None else edit.was),
    )
    backing = old["backing"] if old and old["text"] == text else Backing.OWN
    return Line(
        text=text,
        heading=min(max(edit.heading, 0), DEEPEST),
        backing=backing,
        citation_id=old["citation_id"] if old else None,
    )
