from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from domain.exchange.bundle import PictureFile, Problem
from domain.items.kinds import Question


class ExportFormat(StrEnum):
    GIFT = "GIFT"
    MOODLE_XML = "MOODLE_XML"
    QTI = "QTI"


@dataclass
class Export:
    content: bytes
    suffix: str
    media_type: str
    problems: list[Problem]


def write(format: ExportFormat, questions: Sequence[Question], pictures: Mapping[UUID, PictureFile], title: str) -> Export:
    raise NotImplementedError
