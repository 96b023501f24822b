from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.conversations import talking
from domain.conversations.entities import Conversation
from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import Corpus, CorpusRole
from domain.courses.entities import Course
from domain.files.entities import File
from domain.library.entities import Library
from domain.materials import editing
from domain.materials.entities import Edition, Material
from domain.notebooks.entities import Notebook
from domain.runs.entities import Run


async def get(work: UnitOfWork, notebook_id: UUID) -> Notebook:
    if notebook := await work.first(_own(work).filter_by(id=notebook_id)):
        return notebook
    raise NotFound("This notebook doesn't exist, or it isn't yours.")


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Notebook]:
    return await paginate(work, _own(work), wanted, descending=True)


async def titles(work: UnitOfWork, corpus_ids: Sequence[UUID]) -> dict[UUID, tuple[str, type]]:
    """Of courses, notebooks and libraries alike, with which of them it is."""
    readable = corpora.readable_ids(work.principal).where(col(Corpus.id).in_(corpus_ids))
    return {
        key: (title, kind)
        for kind in (Course, Notebook, Library)
        for key, title in await work.execute(sa.select(col(kind.id), col(kind.title)).where(col(kind.id).in_(readable)))
    }


async def create(work: UnitOfWork, title: str) -> Notebook:
    corpus = await work.add(Corpus(organization_id=work.principal.workspace_id))
    await corpora.admit(work, corpus.id, corpus.organization_id, CorpusRole.AUTHOR)
    title = required_line(title, field="title")
    return await work.add(Notebook(id=corpus.id, organization_id=corpus.organization_id, title=title))


async def rename(work: UnitOfWork, notebook_id: UUID, title: str) -> Notebook:
    notebook = await get(work, notebook_id)
    notebook.title = required_line(title, field="title")
    return notebook


async def delete(work: UnitOfWork, notebook_id: UUID) -> Notebook:
    """Cards, notes, rounds and plans go with its corpus. Their runs name it as what they are `about`."""
    notebook = await get(work, notebook_id)
    is_about_it = col(Run.arguments)["about"].as_string() == str(notebook.id)
    await work.execute(sa.delete(Run).where(col(Run.organization_id) == notebook.organization_id, is_about_it))
    await _delete_uploads(work, notebook)
    for conversation_id in await work.all(select(Conversation.id).filter_by(corpus_id=notebook.id)):
        await talking.delete(work, conversation_id)
    await editing.delete_where(work, col(Material.corpus_id) == notebook.id)
    await work.execute(sa.delete(Corpus).where(col(Corpus.id) == notebook.id))
    work.changed(notebook.id)
    return notebook


async def _delete_uploads(work: UnitOfWork, notebook: Notebook) -> None:
    """Those that its materials came from, which would otherwise keep the files for a day."""
    held = select(File.blob_id).join(Edition, col(Edition.file_id) == File.id)
    held = held.join(Material, col(Material.id) == Edition.material_id).where(Material.corpus_id == notebook.id)
    is_own_upload = (col(File.organization_id) == notebook.organization_id) & col(File.is_waiting)
    await work.execute(sa.delete(File).where(is_own_upload, col(File.blob_id).in_(held.correlate(None))))


def _own(work: UnitOfWork) -> SelectOfScalar[Notebook]:
    return select(Notebook).filter_by(organization_id=work.principal.workspace_id)
