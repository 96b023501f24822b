"""Our own archive: a zip of `course.json` and the files that it names."""

import asyncio
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.curriculum import draft
from domain.files.entities import File
from domain.files.storage import Storage
from domain.materials.captions import CaptionFormat, export_captions
from domain.transfer.bundles import Bundle
from domain.transfer.document import FILE_NAME, FORMAT, CourseDocument
from domain.transfer.packing import Package

MAX_DOCUMENT_MB = 100


async def write(work: UnitOfWork, package: Package, path: Path) -> None:
    """A transcript travels as captions, so that the recording reads the same, and at once, where it arrives."""
    texts = {}
    for material in package.document.materials:
        if edition_id := package.transcribed.get(material.id):
            _, captions = await export_captions(work, edition_id, CaptionFormat.VTT)
            if "-->" in captions:
                material.captions_path = f"files/{material.id}.vtt"
                texts[material.captions_path] = captions
    texts[FILE_NAME] = package.document.model_dump_json()
    await work.commit()
    await asyncio.to_thread(_zip, Storage(work.runtime.settings), path, texts, package.files)


def read(bundle: Bundle) -> CourseDocument:
    try:
        raw = json.loads(bundle.read(FILE_NAME, MAX_DOCUMENT_MB))
        if isinstance(raw, dict) and isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
            raise Invalid("This archive is from a newer Coursewright. Upgrade this one first.", field="fileId")
        document = CourseDocument.model_validate(raw)
    except ValidationError as error:
        raise _damaged(".".join(map(str, error.errors()[0]["loc"]))) from None
    except (ValueError, RecursionError):
        raise _damaged(FILE_NAME) from None
    lessons = [lesson for module in document.modules for lesson in module.lessons]
    draft.check_room(len(lessons), draft.MAX_LESSONS)
    parts = [*document.materials, *document.attachments, *document.modules, *lessons]
    ids = [each.id for each in (*parts, *(block for lesson in lessons for block in lesson.blocks))]
    planned = [each.id for module in document.outline for each in (module, *module.lessons)]
    if len(set(ids)) < len(ids) or len(set(planned)) < len(planned):
        raise _damaged("id")
    return document


def _damaged(where: str) -> Invalid:
    return Invalid("This archive is damaged at {where}.", field="fileId", where=where[:120])


def _zip(storage: Storage, path: Path, texts: Mapping[str, str], files: Mapping[str, File]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in texts.items():
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)
        for name, file in files.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(storage.read(file.blob_id, 0, file.size))
