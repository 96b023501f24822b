from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cli.backups import archive, making, restoring
from cli.configuration import writable_folder
from cli.problems import Problem
from cli.processes.postgres import connection_fault, embedded_postgres
from cli.processes.record import exclusive_use, read_record
from cli.processes.stores import check_storage
from cli.processes.supervisor import Supervisor
from cli.terminal import mark, step
from domain.core.settings import Settings
from domain.core.tables import now
from migrations.runner import revisions


def back_up(settings: Settings, target: Path) -> None:
    if settings.database_url is None and not (settings.home / "postgres" / "data").exists():
        raise Problem(f"There is nothing to back up in {settings.home}. Set COURSEWRIGHT_HOME to the data folder.")
    if target.is_dir():
        target /= f"coursewright-{now():%Y%m%d-%H%M%S}.zip"
    check_storage(settings)
    with _database(settings) as settings, step("Backing up"):
        made = making.back_up(settings, target)
    mark(
        "✓",
        "green",
        f"The database and {made.files} files are in the archive {target} ({target.stat().st_size / 1e6:.1f} MB).",
    )
    if made.has_secret:
        mark("•", "yellow", "It holds the secret key, so keep it as safe as the server.")
    for name, is_apart in (("SECRET_KEY", not made.has_secret), ("STORAGE_KEY", settings.storage_key)):
        if is_apart:
            mark("•", "yellow", f"COURSEWRIGHT_{name} is not in it, and is needed to restore it.")
    if made.missing_files:
        raise Problem(f"{made.missing_files} more files are missing from storage. Check COURSEWRIGHT_S3_BUCKET.")


def restore(settings: Settings, source: Path) -> None:
    with step("Checking the backup"):
        bundle, manifest = archive.open_checked(source)
    with bundle:
        if manifest.revision not in revisions():
            raise archive.too_new(manifest)
        writable_folder(settings.home, "HOME")
        settings = restoring.with_its_keys(settings, bundle, manifest)
        check_storage(settings)
        with _database(settings) as settings, step("Restoring"):
            restoring.restore(settings, bundle)
    mark("✓", "green", f"Restored as of {manifest.made_at:%Y-%m-%d %H:%M} UTC. Start it with `coursewright up`.")
    if not manifest.has_files:
        mark("•", "yellow", "This backup holds no files. Keep the files folder or the bucket that it was made beside.")


@contextmanager
def _database(settings: Settings) -> Iterator[Settings]:
    """The one in the settings, the one that is running, or else the embedded one, started for the while."""
    running = read_record(settings.home).database_url
    if settings.database_url is None and running and not connection_fault(running):
        settings = settings.model_copy(update={"database_url": running})
    if settings.database_url:
        yield settings
        return
    with exclusive_use(settings.home):
        supervisor = Supervisor(settings.home)
        try:
            service, url = embedded_postgres(settings)
            supervisor.start(service)
            supervisor.wait_until(lambda: not connection_fault(url), "The database")
            yield settings.model_copy(update={"database_url": url})
        finally:
            supervisor.stop([*supervisor.record.children])
