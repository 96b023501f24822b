"""What a run leaves to be read. A line names its source by number, so it can cite nothing that no tool returned."""

from uuid import UUID

from pydantic import BaseModel

from domain.references.record import Reference
from domain.verifying.statements import Check


class Line(BaseModel):
    text: str
    source: int  # from 1
    quote: str
    check: Check
    citation_id: UUID | None = None  # if the quote is from a stored text, rather than the record's abstract


class Section(BaseModel):
    title: str
    remark: str = ""  # our own words, which assert nothing of the sources
    lines: list[Line] = []


class Row(BaseModel):
    name: str
    source: int
    cells: list[Line | None]


class Considered(BaseModel):
    reference: Reference
    paper_id: UUID | None  # None if it came from arXiv
    is_included: bool
    reason: str


class Report(BaseModel):
    sections: list[Section] = []
    columns: list[str] = []
    rows: list[Row] = []
    considered: list[Considered] = []  # the sources, and after them those that were screened out
    notices: list[str] = []
    dropped_claims: int = 0
