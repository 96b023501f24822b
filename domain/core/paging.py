import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid
from domain.core.text import storable
from domain.core.work import UnitOfWork

DEFAULT_PAGE = 20
MAX_PAGE = 100

T = TypeVar("T")


@dataclass(frozen=True)
class Slice:
    first: int = DEFAULT_PAGE
    after: str | None = None

    def __post_init__(self) -> None:
        check_page_size(self.first)


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    cursors: Sequence[str]
    has_next: bool
    has_previous: bool


def check_page_size(first: int) -> None:
    if not 1 <= first <= MAX_PAGE:
        raise Invalid("Ask for between 1 and {limit} items at a time.", field="first", limit=MAX_PAGE)


def _moment(value: str) -> datetime:
    moment = datetime.fromisoformat(value)
    if moment.tzinfo is None:
        raise ValueError("a cursor's time carries an offset")
    return moment


def _position(value: str) -> int:
    if not 0 <= int(value) < 2**31:
        raise ValueError("out of range")
    return int(value)


_READERS: dict[str, Callable[[str], Any]] = {
    "created_at": _moment,
    "changed_at": _moment,
    "expires_at": _moment,
    "id": UUID,
    "enrolment_id": UUID,
    "block_id": UUID,
    "round": _position,
    "position": _position,
    "number": _position,
    "by_year": _position,
    "by_title": storable,
    "by_author": storable,
}


async def paginate(
    work: UnitOfWork,
    statement: SelectOfScalar[T],
    wanted: Slice,
    *,
    by: Sequence[str] = ("created_at", "id"),
    descending: bool = False,
) -> Page[T]:
    """Keyset paging: a cursor holds a row's sort values, so rows added meanwhile shift nothing."""
    entity = statement.column_descriptions[0]["entity"]
    columns = [getattr(entity, name) for name in by]
    if wanted.after is not None:
        key, last = sa.tuple_(*columns), _read_cursor(wanted.after, by)
        statement = statement.where(key < last if descending else key > last)
    order = [column.desc() for column in columns] if descending else columns
    found = await work.run(statement.order_by(*order).limit(wanted.first + 1))
    rows = found[: wanted.first]
    return Page(rows, [_cursor(row, by) for row in rows], len(found) > wanted.first, wanted.after is not None)


def _cursor(row: object, by: Sequence[str]) -> str:
    return base64.urlsafe_b64encode(json.dumps([str(getattr(row, name)) for name in by]).encode()).decode()


def _read_cursor(cursor: str, by: Sequence[str]) -> tuple[Any, ...]:
    try:
        values = json.loads(base64.urlsafe_b64decode(cursor))
        return tuple(_READERS[name](str(value)) for name, value in zip(by, values, strict=True))
    except (ValueError, TypeError, RecursionError):
        raise Invalid("That cursor did not come from this list.", field="after") from None
