"""Shorthand for new tables. Old migrations call these, so their behaviour must not change."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.security import protect


def create(table: str, *columns: sa.Column[Any] | sa.Constraint | sa.Index) -> None:
    op.create_table(table, *columns)
    protect(table)


def tenant_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("id", sa.Uuid, primary_key=True),
        required("created_at", sa.DateTime(timezone=True)),
        reference("organization_id", "organizations", index=True),
    ]


def required(name: str, kind: Any, default: str | None = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def reference(name: str, table: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.Uuid, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **options)


def optional_reference(name: str, table: str, on_delete: str = "SET NULL") -> sa.Column[Any]:
    return sa.Column(name, sa.Uuid, sa.ForeignKey(f"{table}.id", ondelete=on_delete), index=True)
