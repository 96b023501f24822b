"""Statements that are built once, for the reads that every page makes. Building one costs more than running it.

Write it as usual, with `CALLER` for the principal and `given` for each value, and pass those to `UnitOfWork.run`.
`paginate` takes one too.
"""

from types import SimpleNamespace
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import col

from domain.core.principal import Principal

CALLER = cast(
    Principal,
    SimpleNamespace(
        user_id=sa.bindparam("caller_id", type_=sa.Uuid),
        roles=sa.bindparam("caller_roles", type_=ARRAY(sa.Uuid)),
        administers=sa.bindparam("caller_administers", type_=ARRAY(sa.Uuid)),
    ),
)


def given(name: str) -> Any:
    return sa.bindparam(name)


def among_given(column: Any, name: str = "ids") -> sa.ColumnElement[bool]:
    return col(column) == sa.any_(sa.bindparam(name, type_=ARRAY(sa.Uuid)))


def values_of(principal: Principal) -> dict[str, Any]:
    return {
        "caller_id": principal.user_id,
        "caller_roles": [*principal.roles],
        "caller_administers": principal.administers,
    }
