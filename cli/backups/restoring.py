import zipfile

import psycopg
from pydantic import SecretStr

from cli.backups import archive, dumps
from cli.backups.archive import Manifest
from cli.configuration import write_private
from cli.problems import Problem
from domain.core.errors import DomainError
from domain.core.settings import Settings
from domain.files.storage import Storage
from migrations.security import APP_ROLE

# A dump holds one database, and roles belong to the whole server.
_ROLE = f"""DO $$ BEGIN
    IF to_regrole('{APP_ROLE}') IS NULL THEN CREATE ROLE {APP_ROLE} NOLOGIN; END IF;
    IF NOT pg_has_role('{APP_ROLE}', 'SET') THEN GRANT {APP_ROLE} TO CURRENT_USER; END IF;
END $$"""


def with_its_keys(settings: Settings, bundle: zipfile.ZipFile, manifest: Manifest) -> Settings:
    """Refuses keys under which the backup's files and sign-ins would not open."""
    stored, secret = settings.home / archive.SECRET, settings.secret_key
    if secret is None and stored.exists():
        secret = SecretStr(stored.read_text().strip())
        if archive.mark_of(secret) != manifest.secret_mark:
            raise Problem(
                f"{settings.home} holds another installation's key. Set COURSEWRIGHT_HOME to an empty folder."
            )
    elif secret is None and archive.SECRET in bundle.namelist():
        secret = SecretStr(bundle.read(archive.SECRET).decode().strip())
    if secret is None or archive.mark_of(secret) != manifest.secret_mark:
        raise Problem("Set COURSEWRIGHT_SECRET_KEY to the key that this backup was made with.")
    if archive.mark_of(settings.storage_key or secret) != manifest.storage_mark:
        raise Problem("Set COURSEWRIGHT_STORAGE_KEY as it was when this backup was made.")
    return settings.model_copy(update={"secret_key": secret})


def restore(settings: Settings, bundle: zipfile.ZipFile) -> None:
    """The database comes last and in one transaction, so a restore that is interrupted can be run again."""
    try:
        with dumps.connect_as_owner(settings) as database:
            if database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount:
                raise Problem("There is a database here already. Restore into an empty data folder or database.")
            storage = Storage(settings)
            for blob_id, index in archive.segments_in(bundle):
                storage.put_sealed(blob_id, index, bundle.read(archive.segment_name(blob_id, index)))
            if archive.SECRET in bundle.namelist():
                write_private(settings.home / archive.SECRET, bundle.read(archive.SECRET).decode())
            database.execute(_ROLE)
            with bundle.open(archive.DUMP) as member:
                dumps.load(settings, member)
            database.execute("ANALYZE")
    except (OSError, psycopg.Error, DomainError) as error:
        raise Problem(f"The restore failed, and can be run again.\nThe cause: {str(error).splitlines()[0]}") from None
