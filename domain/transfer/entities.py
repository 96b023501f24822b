from enum import StrEnum
from typing import Any
from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to


class TransferKind(StrEnum):
    COPY = "COPY"
    IMPORT = "IMPORT"
    EXPORT = "EXPORT"


class Transfer(TenantEntity, table=True):
    __tablename__ = "transfers"

    course_id: UUID = belongs_to("courses")
    kind: TransferKind = one_of(TransferKind)
    run_id: UUID | None = refers_to("runs")
    file_id: UUID | None = refers_to("files")  # the archive that is coming in, or has been made
    document: dict[str, Any] | None = json_column(nullable=True, default=None)  # while its materials are read
    left_out: list[dict[str, Any]] = json_column(default_factory=list)
    is_done: bool = False
