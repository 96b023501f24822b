from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from domain.core.tables import all_tables

_MIGRATION_LOCK = 0x436F7572  # any number, so that two machines starting together take turns


def upgrade(database_url: str, revision: str = "head") -> None:
    engine = sa.create_engine(database_url, poolclass=sa.NullPool, connect_args={"connect_timeout": 10})
    with engine.begin() as connection:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(_config(connection), revision)


def revisions() -> list[str]:
    """Newest first."""
    return [each.revision for each in ScriptDirectory(Path(__file__).parent).walk_revisions()]


def revision_of(database_url: str) -> str | None:
    engine = sa.create_engine(database_url, poolclass=sa.NullPool, connect_args={"connect_timeout": 10})
    with engine.connect() as connection:
        return MigrationContext.configure(connection).get_current_revision()


def draft_revision(database_url: str, message: str) -> None:
    """Write a migration for what the entities have and the database lacks."""
    number = len(list((Path(__file__).parent / "versions").glob("[0-9]*.py"))) + 1
    with sa.create_engine(database_url, poolclass=sa.NullPool).begin() as connection:
        command.revision(_config(connection, all_tables()), message, autogenerate=True, rev_id=f"{number:04}")


def _config(connection: sa.Connection, tables: sa.MetaData | None = None) -> Config:
    config = Config(attributes={"connection": connection, "tables": tables})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
