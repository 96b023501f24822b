"""Markdown notes on papers and projects. A quoted passage is checked against the paper."""

import asyncio
from uuid import UUID

from markdown_it import MarkdownIt
from sqlmodel import select

from domain.citations import citing, matching
from domain.core.errors import Conflict, Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.text import optional_text, required_text
from domain.core.work import UnitOfWork
from domain.library import access, activity
from domain.library.entities import Happening, Note, Paper, Project
from domain.materials import excerpts
from domain.materials.access import current_editions

LONGEST = 50_000

# A picture would tell its host who reads the note.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def as_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))


async def on(work: UnitOfWork, subject_id: UUID, wanted: Slice) -> Page[Note]:
    own = access.visible(Note, work.principal).where((Note.paper_id == subject_id) | (Note.project_id == subject_id))
    return await paginate(work, own, wanted, descending=True)


async def add(work: UnitOfWork, subject_id: UUID, markdown: str, quote: str | None) -> Note:
    is_project = await work.first(select(Project.id).filter_by(id=subject_id)) is not None
    subject = await (
        access.to_edit(work, Project, subject_id) if is_project else access.to_edit(work, Paper, subject_id)
    )
    note = Note(**access.place_of(subject), user_id=work.principal.user_id, markdown="")
    note.project_id, note.paper_id = (subject.id, None) if is_project else (None, subject.id)
    if quoted := optional_text(quote, field="quote", limit=excerpts.MAX_EXCERPT):
        await _quote(work, note, subject, quoted)
    _write(note, markdown)
    await activity.record(
        work, subject, Happening.NOTED, subject.title if isinstance(subject, Project) else subject.reference.title
    )
    return await work.add(note)


async def update(work: UnitOfWork, note_id: UUID, markdown: str, revision: int | None) -> Note:
    note = await access.to_edit(work, Note, note_id)
    if revision not in (None, note.revision):
        raise Conflict("Someone has changed this note since you opened it.", field="revision")
    _write(note, markdown)
    note.revision += 1
    return note


async def delete(work: UnitOfWork, note_id: UUID) -> Note:
    note = await access.to_edit(work, Note, note_id)
    await work.session.delete(note)
    return note


def _write(note: Note, markdown: str) -> None:
    note.markdown = (
        "" if note.quote and not markdown.strip() else required_text(markdown, field="markdown", limit=LONGEST)
    )


async def _quote(work: UnitOfWork, note: Note, subject: Paper | Project, quoted: str) -> None:
    """Words that were copied from a PDF's page may still have the hyphens of its line ends."""
    forms = [(each, 0) for each in (quoted, quoted.replace("-\n", ""))]
    if isinstance(subject, Paper):
        held = await current_editions(work, [subject.material_id] if subject.material_id else [])
        texts = [(each.id, await excerpts.whole_text(work, each.id)) for each in held.values()]
        for edition_id, text in [*texts, (None, subject.reference.abstract)]:
            spans = await asyncio.to_thread(lambda own=text: matching.locate(matching.Text(own), forms))  # type: ignore[misc]
            if span := next(filter(None, spans), None):
                note.quote = text[span[0] : span[1]]
                if edition_id:
                    note.citation_id = (await citing.cite(work, citing.Quote(edition_id, span[0], note.quote))).id
                return
    raise Invalid("That passage isn't in this material.", field="quote")
