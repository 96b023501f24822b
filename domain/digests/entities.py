from typing import NotRequired
from uuid import UUID

from sqlmodel import SQLModel
from typing_extensions import TypedDict

from domain.core.tables import belongs_to, json_column


class Spot(TypedDict):
    """Words of the edition, and where they begin."""

    text: str
    start: int
    page: NotRequired[int | None]
    start_seconds: NotRequired[float | None]


class Section(Spot):
    depth: int
    summary: Spot | None


class KeyTerm(Spot):
    count: int


class EditionDigest(SQLModel, table=True):
    """A corpus's digest is those of the editions that the caller may see, so it is never stale and never leaks."""

    __tablename__ = "edition_digests"

    edition_id: UUID = belongs_to("editions", primary_key=True, index=False)
    organization_id: UUID = belongs_to("organizations")
    sections: list[Section] = json_column()
    terms: list[KeyTerm] = json_column()  # most telling first
    summary: list[Spot] = json_column()  # likewise
