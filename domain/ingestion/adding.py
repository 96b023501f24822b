from pathlib import PurePosixPath
from uuid import UUID

from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.files import uploads
from domain.files.storage import Storage
from domain.ingestion.formats import KNOWN_SUFFIXES, SNIFFED_BYTES, detect_format
from domain.materials.entities import Edition, Material
from domain.runs import requests

INGEST = requests.RunKind("ingest", queue="ingestion")


async def add_material(work: UnitOfWork, corpus_id: UUID, file_id: UUID, *, is_authors_only: bool = False) -> Material:
    corpus = await corpus_to_edit(work, corpus_id)
    organization_id = corpus.organization_id
    file = await uploads.take(work, file_id, organization_id)
    kind = detect_format(file.name, Storage(work.runtime.settings).head(file.blob_id, SNIFFED_BYTES), file.size)
    material = Material(
        organization_id=organization_id, corpus_id=corpus.id, title=_title(file.name), is_authors_only=is_authors_only
    )
    edition = Edition(organization_id=organization_id, material_id=material.id, file_id=file.id, format=kind)
    run = await requests.start(work, INGEST, organization_id, corpus_id=corpus.id, edition_id=str(edition.id))
    material.run_id = run.id
    await work.add(material)
    await work.add(edition)
    return material


def _title(file_name: str) -> str:
    path = PurePosixPath(file_name)
    return path.stem if path.suffix.lower() in KNOWN_SUFFIXES else file_name
