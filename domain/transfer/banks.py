"""Files of questions, into and out of a course's bank."""

import asyncio
from collections.abc import Mapping
from uuid import UUID

from sqlmodel import col, select

from domain.bank import shelves
from domain.bank.entities import BankQuestion
from domain.blocks import references
from domain.core.errors import TooLarge
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.curriculum import attachments, draft, questions
from domain.curriculum.entities import Attachment
from domain.exchange import reading, writing
from domain.exchange.bundle import PictureFile, Problem
from domain.files import keeping, uploads
from domain.files.entities import File
from domain.files.storage import Storage
from domain.ingestion.decoding import decode_text
from domain.ingestion.scratch import scratch_folder


async def import_file(work: UnitOfWork, course_id: UUID, file_id: UUID) -> tuple[list[BankQuestion], list[Problem]]:
    organization_id = (await catalogue.course_to_edit(work, course_id)).organization_id
    file = await uploads.finished(work, file_id)
    if file.size > reading.MAX_MEGABYTES * 2**20:
        raise TooLarge("This file is larger than the limit of {limit} MB.", field="fileId", limit=reading.MAX_MEGABYTES)
    await work.commit()
    batch = await asyncio.to_thread(reading.read, file.name, await _content(work, file), decode_text)
    stored = await _store(work, organization_id, batch.pictures)
    if not batch.questions:
        return [], batch.problems
    course, moves = await draft.begin_change(work, course_id), {}
    for stand_in, picture in stored.items():
        held = await work.add(keeping.copy_of(picture, organization_id))
        moves[str(stand_in)] = str((await work.add(await attachments.of_file(work, course_id, held))).id)
    contents = [references.repointed(each.as_json(), moves) for each in batch.questions]
    return await questions.add_all(work, course, contents), batch.problems


async def export(
    work: UnitOfWork, course_id: UUID, format: writing.ExportFormat, wanted: shelves.Filter
) -> writing.Export:
    course = await catalogue.course_to_edit(work, course_id)
    rows = await work.all(shelves.of_course(course_id, wanted).order_by(col(BankQuestion.created_at).desc()))
    shown = references.ids_in([row.content for row in rows], references.ATTACHMENT)
    files = select(Attachment.id, File).join(File).where(Attachment.course_id == course_id, among(Attachment.id, shown))
    pictures = {key: PictureFile(f.name, await _content(work, f)) for key, f in (await work.session.exec(files)).all()}
    return await asyncio.to_thread(lambda: writing.write(format, [r.question for r in rows], pictures, course.title))


async def _content(work: UnitOfWork, file: File) -> bytes:
    return await asyncio.to_thread(Storage(work.runtime.settings).read_bytes, file.blob_id, 0, file.size)


async def _store(work: UnitOfWork, owner: UUID, pictures: Mapping[UUID, PictureFile]) -> dict[UUID, File]:
    stored = {}
    async with scratch_folder(work.runtime.settings) as folder:
        for key, picture in pictures.items():
            await asyncio.to_thread((folder / "picture").write_bytes, picture.content)
            stored[key] = await keeping.store(work, folder / "picture", owner, uploads.plain_name(picture.name))
    return stored
