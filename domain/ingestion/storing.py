"""The reading stage: hand the file to a reader, and store what it makes."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.ai.metering import Meter
from domain.ai.model_choice import vision_model
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.files import keeping
from domain.files.entities import File
from domain.ingestion.entities import ReadingPiece
from domain.ingestion.pictures import Describer
from domain.ingestion.placing import Placer
from domain.ingestion.reading import Assignment, Lane, ReadBlock, Reader, Reading
from domain.ingestion.scratch import scratch_folder
from domain.materials.entities import ContentBlock, Edition, Picture
from domain.materials.kinds import BlockKind
from domain.runs.leases import Lease

BLOCKS_AT_A_TIME = 200


def reading_share(edition: Edition) -> float:
    """Of the progress bar."""
    return 0.9 if edition.format.is_recording else 0.45


@dataclass(frozen=True)
class _Bookkeeper:
    lease: Lease
    edition: Edition

    async def progress(self, share: float, stage: str) -> None:
        await self.lease.report(share * reading_share(self.edition), stage)

    async def keep(self, key: str, value: Any) -> None:
        piece = ReadingPiece(
            organization_id=self.edition.organization_id, edition_id=self.edition.id, key=key, value=value
        )
        async with self.lease.work() as work:
            await work.execute(insert(ReadingPiece).values(piece.model_dump()).on_conflict_do_nothing())
        await self.lease.note_headway()


async def read_and_store(lease: Lease, edition: Edition, recipe: str, read: Reader) -> None:
    bookkeeper = _Bookkeeper(lease, edition)
    await lease.report(lease.run.progress, "READING")
    async with scratch_folder(lease.runtime.settings) as folder:
        assignment = await _lay_out(lease, edition, folder)
        reading = await read(assignment, bookkeeper)
        await forget_reading(lease, edition)
        await _store_blocks(lease, edition, assignment, Describer(lease, assignment, reading, bookkeeper))
        await _store_renditions(lease, edition, assignment, reading)
    edition.sqlmodel_update(reading.model_dump(exclude={"pictures"}) | {"recipe": recipe})
    async with lease.work() as work:
        await work.add(edition)
        await work.execute(sa.delete(ReadingPiece).where(col(ReadingPiece.edition_id) == edition.id))
        if "whisperx" in reading.reader:
            await _meter_transcription(work, edition)


async def _meter_transcription(work: UnitOfWork, edition: Edition) -> None:
    """A word counts as a token."""
    spoken = await work.all(select(ContentBlock.text).filter_by(edition_id=edition.id, kind=BlockKind.SPEECH))
    meter = Meter(work, edition.organization_id, "transcribe")
    await meter.record(work.runtime.settings.speech_model, sum(len(each.split()) for each in spoken))


async def forget_reading(lease: Lease, edition: Edition) -> None:
    """Remove what an interrupted attempt had stored."""
    async with lease.work() as work:
        await work.execute(sa.delete(ContentBlock).where(col(ContentBlock.edition_id) == edition.id))
        made = sa.delete(File).where(col(File.source_id) == edition.file_id)
        await work.execute(made.where(col(File.id).is_distinct_from(edition.captions_id)))


async def _lay_out(lease: Lease, edition: Edition, folder: Path) -> Assignment:
    settings = lease.runtime.settings
    assignment = Assignment(
        folder=folder,
        format=edition.format,
        lane=Lane(lease.run.queue),
        has_captions=edition.captions_id is not None,
        describes_pictures=vision_model(settings) is not None,
        **settings.model_dump(include={"ocr_languages", "speech_model", "pdf_models", "cache"}),
    )
    paths = {edition.file_id: assignment.source, edition.captions_id: assignment.captions}
    async with lease.runtime.work(lease.principal) as work:
        files = await work.all(select(File).where(col(File.id).in_(paths)))
        pieces = select(ReadingPiece).where(ReadingPiece.edition_id == edition.id)
        async for piece in await work.session.stream_scalars(pieces.execution_options(yield_per=50)):
            assignment.piece(piece.key).write_text(json.dumps(piece.value))
    for file in files:
        await keeping.write_out(lease.runtime, file, paths[file.id])
    return assignment


async def _store_blocks(lease: Lease, edition: Edition, assignment: Assignment, describer: Describer) -> None:
    placer, blocks = Placer(edition), assignment.read_blocks()
    while batch := await asyncio.to_thread(_next_batch, blocks):
        for block in batch:
            if block.kind is BlockKind.PICTURE and block.picture:
                block.text = await describer.describe(block.picture)
        async with lease.work() as work:
            await work.insert([placer.place(block) for block in batch if block.text])
    if not placer.count:
        raise Invalid("This file has no text in it, and the vision model didn't describe it.")


def _next_batch(blocks: Iterator[ReadBlock]) -> list[ReadBlock]:
    return list(islice(blocks, BLOCKS_AT_A_TIME))


async def _store_renditions(lease: Lease, edition: Edition, assignment: Assignment, reading: Reading) -> None:
    async def store(path: Path, name: str) -> UUID:
        async with lease.runtime.work(lease.principal) as work:
            file = await keeping.store(work, path, edition.organization_id, name)
        file.is_waiting, file.source_id = False, edition.file_id
        async with lease.work() as work:
            return (await work.add(file)).id

    if assignment.view.exists():
        edition.view_id = await store(assignment.view, f"view.{(reading.view_type or '').partition('/')[2]}")
    owner: dict[str, Any] = {"organization_id": edition.organization_id, "edition_id": edition.id}
    pictures = [
        Picture(file_id=await store(assignment.picture(number), f"{number}.jpg"), number=number, seconds=at, **owner)
        for number, at in reading.pictures.items()
    ]
    async with lease.work() as work:
        await work.insert(pictures)
