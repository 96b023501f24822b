import math
import os
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import psycopg

from cli.backups import archive, dumps
from cli.configuration import with_secret, writable_folder
from cli.problems import Problem
from cli.terminal import step
from domain.core.errors import DomainError
from domain.core.settings import Settings
from domain.core.tables import now
from domain.files.keeping import KEEP_BLOBS
from domain.files.storage import SEGMENT, Storage

KEPT_BEFORE_MIGRATIONS = 3


class Made(NamedTuple):
    files: int
    missing_files: int
    has_secret: bool


def back_up(settings: Settings, target: Path, *, with_files: bool = True) -> Made:
    """The database as it stands at one moment, while people go on working. The target appears only once it is whole."""
    if target.exists():
        raise Problem(f"{target} already exists. Choose another name.")
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with (
            os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file,
            dumps.connect_as_owner(settings) as database,
        ):
            made = _write(with_secret(settings), database, file, with_files)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Problem(f"Can't write {target}: {error.strerror}.") from None
    except (psycopg.Error, DomainError) as error:
        raise Problem(f"The backup failed.\nThe cause: {str(error).splitlines()[0]}") from None
    finally:
        draft.unlink(missing_ok=True)
    return made


def back_up_before_migration(settings: Settings, revision: str) -> None:
    """Without the files, which no migration touches."""
    folder = writable_folder(settings.home / "backups", "HOME")
    try:
        with step("Backing the database up before migrating it"):
            back_up(settings, folder / f"before-{now():%Y%m%d-%H%M%S-%f}-at-{revision}.zip", with_files=False)
    except Problem as problem:
        raise Problem(
            f"{problem}\nThe database was not migrated. If you have a backup of your own, "
            "set COURSEWRIGHT_BACKUP_BEFORE_MIGRATION=false."
        ) from None
    for old in sorted(folder.glob("before-*.zip"))[:-KEPT_BEFORE_MIGRATIONS]:
        old.unlink()


def _write(settings: Settings, database: psycopg.Connection[Any], file: BinaryIO, with_files: bool) -> Made:
    database.execute("SELECT pg_advisory_lock(%s)", [KEEP_BLOBS])
    with zipfile.ZipFile(file, "w") as bundle:
        with database.transaction():
            database.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            [(snapshot, revision)] = database.execute("SELECT pg_export_snapshot(), version_num FROM alembic_version")
            sizes = "SELECT blob_id, max(received) FROM files GROUP BY blob_id"
            blobs = database.execute(sizes).fetchall() if with_files else []
            with bundle.open(archive.DUMP, "w", force_zip64=True) as member:
                dumps.dump(settings, snapshot, member)
        storage, missing = Storage(settings), set()
        for blob_id, size in blobs:
            for index in range(math.ceil(size / SEGMENT)):
                if sealed := storage.sealed(blob_id, index):
                    bundle.writestr(archive.segment_name(blob_id, index), sealed)
                else:
                    missing.add(blob_id)
        # A key that is given as a setting is being kept apart from the data on purpose.
        stored = settings.home / archive.SECRET
        assert settings.secret_key
        if has_secret := stored.exists() and stored.read_text().strip() == settings.secret_key.get_secret_value():
            bundle.write(stored, archive.SECRET)
        manifest = archive.Manifest(
            version=version("coursewright"),
            revision=revision,
            made_at=now(),
            has_files=with_files,
            secret_mark=archive.mark_of(settings.secret_key),
            storage_mark=archive.mark_of(settings.storage_key or settings.secret_key),
        )
        bundle.writestr(archive.MANIFEST, manifest.model_dump_json(indent=2))
    return Made(len(blobs) - len(missing), len(missing), has_secret)
