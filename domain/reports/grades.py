from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col

from domain.audit import log
from domain.blocks.kinds import BlockKind
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.gradebook import table
from domain.identity import accounts
from domain.learning import enrolments, groups
from domain.learning.entities import Enrolment
from domain.reports.spreadsheets import Cell


async def gradebook(work: UnitOfWork, language: str, course_id: UUID, group_id: UUID | None) -> list[Sequence[Cell]]:
    """In percent: the total, the graded activities, and then those for practice."""
    book = await table.for_author(work, course_id)
    if group_id:
        await groups.to_edit(work, group_id, course_id)
    students = await work.all(enrolments.in_course(course_id, group_id).order_by(col(Enrolment.created_at)))
    await log.note_export(work, "grades.csv", (each.organization_id for each in students))
    users = await accounts.users_by_id(work, [each.user_id for each in students])
    columns = sorted(book.columns, key=lambda each: not each.is_graded)
    lines: list[Sequence[Cell]] = [
        [*translate("Name|Email|Total", language).split("|"), *(_heading(c, language) for c in columns)]
    ]
    for row in (each for each in await table.rows(work, book, students) if each.enrolment.user_id in users):
        user, grades = (
            users[row.enrolment.user_id],
            {c.column.block_id: 0 if c.is_missed else c.percent for c in row.cells},
        )
        percents = (row.total, *(grades.get(each.block_id) for each in columns))
        lines.append(
            [user.name, user.sign_in_name, *(None if each is None else round(float(each), 2) for each in percents)]
        )
    return lines


def _heading(column: table.Column, language: str) -> str:
    notes = [translate("practice", language)] * (not column.is_graded)
    notes += [translate("self-reported", language)] * (column.kind is BlockKind.EMBED)
    return f"{column.title} ({', '.join(notes)})" if notes else column.title
