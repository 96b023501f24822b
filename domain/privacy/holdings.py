"""Which rows are a person's. It follows from the tables' foreign keys, so a new table is covered unasked."""

from uuid import UUID

import sqlalchemy as sa

# They go with a person only for tidiness, and are the organisation's or a colleague's.
_NOT_THEIRS = {"runs", "api_keys", "libraries", "safety_alerts"}
# What hangs from a person's row in these is somebody else's.
_CHILDLESS = {"posts", "corpus_members"}


def direct_columns(table: sa.Table) -> list[sa.Column[UUID]]:
    """Those that say whose a row is."""
    keys = () if table.name in _NOT_THEIRS else table.foreign_keys
    return [key.parent for key in keys if key.ondelete == "CASCADE" and key.column.table.name == "users"]


def rows_of(table: sa.Table, user_id: UUID) -> list[sa.ColumnElement[bool]]:
    """Conditions, any of which makes a row theirs: it names them, or it goes with a row that is theirs."""
    if named := [column == user_id for column in direct_columns(table)]:
        return named
    found: list[sa.ColumnElement[bool]] = []
    for key in table.foreign_keys:
        parent = key.column.table
        if key.ondelete == "CASCADE" and parent is not table and parent.name not in _CHILDLESS:
            found += [key.parent.in_(sa.select(key.column).where(each)) for each in rows_of(parent, user_id)]
    return found
