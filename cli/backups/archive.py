"""The format of a backup: a zip of a manifest, the database's dump, the secret key and the files' sealed segments."""

import zipfile
from datetime import datetime
from pathlib import Path
from uuid import UUID

from pydantic import BaseModel, SecretStr, ValidationError

from cli.problems import Problem
from domain.core.keys import Keys

FORMAT = 1
MANIFEST, DUMP, SECRET = "backup.json", "database.dump", "secret.key"


class Manifest(BaseModel):
    format: int = FORMAT
    version: str
    revision: str
    made_at: datetime
    has_files: bool
    secret_mark: str
    storage_mark: str


def mark_of(key: SecretStr | None) -> str:
    """Tells whether a key is the same one, without giving it away."""
    assert key
    return Keys(key.get_secret_value()).password("backup")


def segment_name(blob_id: UUID, index: int) -> str:
    return f"files/{blob_id.hex}/{index}"


def segments_in(archive: zipfile.ZipFile) -> list[tuple[UUID, int]]:
    named = (name.split("/") for name in archive.namelist() if name.startswith("files/") and name[-1] != "/")
    return [(UUID(blob), int(index)) for _, blob, index in named]


def open_checked(path: Path) -> tuple[zipfile.ZipFile, Manifest]:
    """Every member is read against its checksum, so that a damaged backup changes nothing."""
    try:
        archive = zipfile.ZipFile(path)
        manifest = Manifest.model_validate_json(archive.read(MANIFEST))
        archive.getinfo(DUMP)
        segments_in(archive)
        damaged = archive.testzip()
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, KeyError, ValidationError, ValueError):
        raise Problem(f"{path} isn't a Coursewright backup, or it was cut short.") from None
    if damaged:
        raise Problem(f"{path} is damaged: {damaged} doesn't match its checksum. Use another copy.")
    if manifest.format > FORMAT:
        raise too_new(manifest)
    return archive, manifest


def too_new(manifest: Manifest) -> Problem:
    return Problem(f"This backup is from a newer Coursewright ({manifest.version}). Upgrade the program.")
