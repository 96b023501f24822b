"""Writes questions to a file, and names whatever its format can't hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

from domain.core.errors import Invalid
from domain.core.text import storable
from domain.exchange.bundle import PictureFile, Problem, label
from domain.exchange.gift import writing as gift
from domain.exchange.moodle import writing as moodle
from domain.exchange.outgoing import Outgoing
from domain.exchange.qti import writing as qti
from domain.items.kinds import Difficulty, Question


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


_WRITERS: dict[ExportFormat, tuple[Callable[[Outgoing], Any], Callable[[Sequence[Any], str], bytes], str, str]] = {
    ExportFormat.GIFT: (gift.question, gift.document, ".txt", "text/plain"),
    ExportFormat.MOODLE_XML: (moodle.question, moodle.document, ".xml", "application/xml"),
    ExportFormat.QTI: (qti.question, qti.document, ".zip", "application/zip"),
}


def write(
    format: ExportFormat, questions: Sequence[Question], pictures: Mapping[UUID, PictureFile], title: str
) -> Export:
    one, whole, suffix, media_type = _WRITERS[format]
    title, written, problems = " ".join(storable(title).split()) or "Coursewright", [], []
    for question in questions:
        out, where = Outgoing(question, pictures), label(question.name, question.prompt)
        try:
            written.append(one(out))
        except Invalid as error:
            problems.append(Problem(where, error))
        else:
            problems += [Problem(where, loss, is_imported=True) for loss in out.losses.values()]
    # Said once for the file, since it is true of nearly every generated question.
    if any(each.citations or each.difficulty != Difficulty.MEDIUM for each in questions):
        reason = Invalid("This format can't hold citations or difficulty.")
        problems.append(Problem(label(title, ""), reason, is_imported=True))
    return Export(whole(written, title), suffix, media_type, problems)
