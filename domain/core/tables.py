import importlib
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlmodel import Field, SQLModel, col

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def now() -> datetime:
    return datetime.now(UTC)


def belongs_to(table: str, **options: Any) -> Any:
    """An indexed foreign key whose row goes when its parent does."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **{"index": True, **options})


def one_of(choices: type[StrEnum], *, nullable: bool = False, **options: Any) -> Any:
    """An enum stored as text, so that a new member needs no migration."""
    return Field(sa_column=sa.Column(sa.Enum(choices, native_enum=False, length=32), nullable=nullable), **options)


def refers_to(table: str) -> Any:
    """An indexed foreign key that is cleared when its target goes."""
    return Field(default=None, foreign_key=f"{table}.id", ondelete="SET NULL", index=True)


def json_column(*, nullable: bool = False, **options: Any) -> Any:
    return Field(sa_column=sa.Column(JSONB(none_as_null=True), nullable=nullable), **options)


def among(column: Any, ids: Iterable[UUID]) -> sa.ColumnElement[bool]:
    """Like IN, but with one parameter however many ids there are."""
    return col(column) == sa.any_(ids if isinstance(ids, sa.BindParameter) else sa.literal(list(ids), ARRAY(sa.Uuid)))


class Entity(SQLModel):
    id: UUID = Field(default_factory=uuid4, primary_key=True)
    created_at: datetime = Field(default_factory=now)


class TenantEntity(Entity):
    """A row of one organisation. Its table needs a row-level security policy: see migrations/security.py."""

    organization_id: UUID = belongs_to("organizations")


def blended(one: UUID, other: UUID) -> UUID:
    """An id made of two. The order of several blendings makes no difference."""
    return UUID(int=one.int ^ other.int)


@cache
def all_tables() -> sa.MetaData:
    for entities in sorted(Path(__file__).parent.parent.glob("*/entities.py")):
        importlib.import_module(f"domain.{entities.parent.name}.entities")
    return SQLModel.metadata
