"""Asking for a copy, an import or an export, and the run that does each."""

import asyncio
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import DomainError, Invalid, NotFound
from domain.core.principal import Role
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.courses.rules import Rules
from domain.curriculum import draft
from domain.files import keeping, uploads
from domain.files.entities import File
from domain.generation.pipeline import QUEUE
from domain.identity import organizations
from domain.ingestion.scratch import scratch_folder
from domain.materials import access
from domain.runs import requests
from domain.runs.leases import Lease
from domain.transfer import archives, cartridges, packing
from domain.transfer.bundles import Bundle
from domain.transfer.document import FILE_NAME, CourseDocument
from domain.transfer.entities import Transfer, TransferKind
from domain.transfer.unpacking import Unpacker

TRANSFER = requests.RunKind("transfer", QUEUE)
MAX_SHIFT_DAYS = 3660


async def start_copy(work: UnitOfWork, course_id: UUID, title: str, shift_days: int) -> Transfer:
    source = await catalogue.course_to_edit(work, course_id)
    if abs(shift_days) > MAX_SHIFT_DAYS:
        raise Invalid("Due dates can move by up to {limit} days.", field="shiftDays", limit=MAX_SHIFT_DAYS)
    rules = replace(Rules(**source.model_dump(include=set(vars(Rules())))), title=title)
    course = await catalogue.create(work, source.organization_id, rules)
    return await _start(work, course, TransferKind.COPY, source_id=str(source.id), shift_days=shift_days)


async def start_import(work: UnitOfWork, organization_id: UUID, file_id: UUID) -> Transfer:
    """A file that cannot be imported is refused here, before there is a course."""
    await organizations.get(work, organization_id, needs=Role.EDUCATOR)
    file = await uploads.take(work, file_id, organization_id)
    _, document, _ = await asyncio.to_thread(_open, work, file)
    course = await catalogue.create(work, organization_id, Rules(**document.settings.model_dump()))
    return await _start(work, course, TransferKind.IMPORT, file=file)


async def start_export(work: UnitOfWork, course_id: UUID) -> Transfer:
    """Only a course's latest archive is kept."""
    course = await catalogue.course_to_edit(work, course_id)
    for earlier in (each for each in await of_course(work, course_id) if each.kind is TransferKind.EXPORT):
        if earlier.run_id:
            await requests.cancel(work, earlier.run_id)
        await work.execute(sa.delete(Transfer).where(col(Transfer.id) == earlier.id))
    return await _start(work, course, TransferKind.EXPORT)


async def of_course(work: UnitOfWork, course_id: UUID) -> Sequence[Transfer]:
    await corpora.corpus_to_edit(work, course_id)
    return await work.all(select(Transfer).filter_by(course_id=course_id).order_by(col(Transfer.created_at)))


async def get(work: UnitOfWork, transfer_id: UUID) -> Transfer:
    own = select(Transfer).where(col(Transfer.course_id).in_(corpora.editable_ids(work.principal)))
    if (transfer := await work.first(own.where(Transfer.id == transfer_id))) is None:
        raise _missing()
    return transfer


async def file_of(work: UnitOfWork, transfer: Transfer) -> File:
    if (file := await work.first(select(File).where(File.id == transfer.file_id))) is None:
        raise _missing()
    return file


async def carry_out(lease: Lease) -> None:
    async with lease.work() as work:
        transfer = await get(work, UUID(lease.run.arguments["transfer_id"]))
    if transfer.is_done:
        return
    await lease.report(0.1 if transfer.document is None else 0.5, "TRANSFERRING")
    if transfer.kind is TransferKind.EXPORT:
        await _export(lease, transfer)
        return
    if transfer.document is None:
        await _bring_files(lease, transfer)
    async with lease.runtime.work(lease.principal) as work:
        is_waiting = await access.is_any_being_read(work, transfer.course_id)
    if is_waiting:
        await lease.wait_for_others()
    await _bring_lessons(lease, transfer.id)


async def _start(
    work: UnitOfWork, course: Course, kind: TransferKind, file: File | None = None, **more: Any
) -> Transfer:
    transfer = Transfer(organization_id=course.organization_id, course_id=course.id, kind=kind)
    run = await requests.start(
        work, TRANSFER, course.organization_id, corpus_id=course.id, transfer_id=str(transfer.id), **more
    )
    transfer.run_id, transfer.file_id = run.id, file.id if file else None
    return await work.add(transfer)


async def _export(lease: Lease, transfer: Transfer) -> None:
    async with scratch_folder(lease.runtime.settings) as folder, lease.runtime.work(lease.principal) as work:
        package = await packing.pack(work, transfer.course_id)
        await archives.write(work, package, folder / "archive")
        name = uploads.plain_name(f"{package.document.settings.title.replace('/', '-')}.coursewright.zip")
        stored = await keeping.store(work, folder / "archive", transfer.organization_id, name)
    async with lease.work() as work:
        file = await work.add(keeping.copy_of(stored, transfer.organization_id))
        (await get(work, transfer.id)).sqlmodel_update(
            {"file_id": file.id, "left_out": package.left_out, "is_done": True}
        )


async def _bring_files(lease: Lease, transfer: Transfer) -> None:
    async with lease.runtime.work(lease.principal) as work:
        if transfer.kind is TransferKind.COPY:
            package = await packing.pack(work, UUID(lease.run.arguments["source_id"]))
            document, files, left_out = package.document, package.files, package.left_out
        else:
            bundle, document, left_out = await asyncio.to_thread(_open, work, await file_of(work, transfer))
            files = await _store_members(work, bundle, document, transfer.organization_id)
    async with lease.work() as work:
        unpacker = Unpacker(work, await catalogue.course_to_edit(work, transfer.course_id), document, left_out)
        await unpacker.place_files(files)
        (await get(work, transfer.id)).sqlmodel_update(
            {"document": document.model_dump(mode="json"), "left_out": left_out}
        )
        await work.execute(sa.delete(File).where(col(File.id) == transfer.file_id))


async def _bring_lessons(lease: Lease, transfer_id: UUID) -> None:
    async with lease.work() as work:
        transfer = await get(work, transfer_id)
        document, left_out = CourseDocument.model_validate(transfer.document), list(transfer.left_out)
        unpacker = Unpacker(work, await draft.begin_change(work, transfer.course_id), document, left_out)
        await unpacker.write_draft(lease.run.arguments.get("shift_days", 0))
        transfer.document, transfer.left_out, transfer.is_done = None, left_out, True


def _open(work: UnitOfWork, file: File) -> tuple[Bundle, CourseDocument, list[dict[str, Any]]]:
    bundle = Bundle(work.runtime.settings, file, (cartridges.MANIFEST, FILE_NAME))
    if bundle.manifest == FILE_NAME:
        return bundle, archives.read(bundle), []
    cartridge = cartridges.Cartridge(bundle, file.name.rpartition(".")[0] or file.name)
    cartridge.read()
    return bundle, cartridge.document, cartridge.left_out


async def _store_members(work: UnitOfWork, bundle: Bundle, document: CourseDocument, owner: UUID) -> dict[str, File]:
    def extract(path: str, target: Path) -> None:
        with bundle.open(path) as member, target.open("wb") as copy:
            shutil.copyfileobj(member, copy)

    paths = [path for each in document.materials for path in (each.path, each.captions_path)]
    files = {}
    async with scratch_folder(work.runtime.settings) as folder:
        for path in dict.fromkeys(filter(None, (*paths, *(each.path for each in document.attachments)))):
            try:
                await asyncio.to_thread(extract, path, folder / "member")
            except DomainError:
                continue  # whatever needs it is listed as left out
            files[path] = await keeping.store(work, folder / "member", owner, uploads.plain_name(path))
    return files


def _missing() -> NotFound:
    return NotFound("This file doesn't exist, or you don't have access to it.")
