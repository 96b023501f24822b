"""Reports as CSV that Excel opens with a double click."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from domain.audit import log
from domain.certificates import register
from domain.certificates.register import CertificateStatus
from domain.core.i18n import translate
from domain.core.paging import MAX_PAGE, Slice
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.identity.entities import User
from domain.learning import groups
from domain.reports import summaries
from domain.reports.summaries import Summary

DELIMITERS = {"comma": ",", "semicolon": ";"}

Cell = str | int | float | None


def delimiter_for(language: str) -> str:
    """Excel splits at the list separator of its region, which is a semicolon where the decimal mark is a comma."""
    return DELIMITERS["semicolon" if language == "ru" else "comma"]


def as_csv(rows: Iterable[Sequence[Cell]], delimiter: str) -> bytes:
    """With a byte-order mark, or Excel would guess at a legacy encoding. Quoted, so no other sign splits a cell."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, delimiter) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


async def students(
    work: UnitOfWork, language: str, course_id: UUID | None, group_id: UUID | None
) -> list[Sequence[Cell]]:
    """Of one course or group, or of all that the caller authors."""
    if group_id:
        course_id = (await groups.to_edit(work, group_id, course_id)).course_id
    chosen = [await summaries.of_course(work, course_id, group_id)] if course_id else await _all_summaries(work)
    await log.note_export(work, "students.csv", (each.course.organization_id for each in chosen))
    users = await accounts.users_by_id(work, list({o.enrolment.user_id for each in chosen for o in each.standings}))
    header = translate(
        "Name|Email|Course|Groups|Version|Lessons completed|Lessons|Progress %|Minutes|Overdue assignments|Enrolled"
        "|Last active|Completed|Certificate|Certificate status|Valid until|Time zone",
        language,
    )
    rows = [row for each in chosen for row in _student_rows(each, users, language)]
    return [header.split("|"), *sorted(rows, key=lambda row: (str(row[0]).casefold(), row[1], row[2]))]


async def courses(work: UnitOfWork, language: str) -> list[Sequence[Cell]]:
    header = translate("Course|Students|Started|Completed|Overdue|Median minutes|Valid certificates", language)
    rows = (
        (
            *(each.course.title, len(each.standings), each.started, each.completed, each.overdue),
            round(each.median_seconds / 60),
            each.certificates(CertificateStatus.VALID, CertificateStatus.EXPIRING),
        )
        for each in await _all_summaries(work)
    )
    return [header.split("|"), *rows]


def _student_rows(summary: Summary, users: dict[UUID, User], language: str) -> Iterator[Sequence[Cell]]:
    def local(moment: datetime | None) -> str | None:
        return f"{moment.astimezone(ZoneInfo(summary.course.time_zone)):%Y-%m-%d %H:%M}" if moment else None

    statuses = dict(
        zip(CertificateStatus, translate("Valid|Expiring|Expired|Revoked", language).split("|"), strict=True)
    )
    for own in (own for own in summary.standings if own.enrolment.user_id in users):
        enrolment, certificate, user = own.enrolment, own.certificate, users[own.enrolment.user_id]
        yield (
            *(user.name, user.sign_in_name, summary.course.title, ", ".join(group.name for group in own.groups)),
            *(enrolment.version, len(own.done), len(own.steps), 100 * len(own.done) // max(len(own.steps), 1)),
            *(round(own.seconds / 60), summaries.overdue_count(own, summary.assignments)),
            *map(local, (enrolment.created_at, enrolment.last_seen_at, enrolment.completed_at)),
            certificate.code if certificate else None,
            statuses[register.status_of(certificate)] if certificate else None,
            local(certificate.expires_at if certificate else None),
            summary.course.time_zone,
        )


async def _all_summaries(work: UnitOfWork) -> list[Summary]:
    found: list[Summary] = []
    after = None
    while True:
        page = await summaries.of_my_courses(work, Slice(MAX_PAGE, after))
        found += page.rows
        if not page.has_next:
            return found
        after = page.cursors[-1]


def _written(cell: Cell, delimiter: str) -> Cell:
    """Where cells are split by semicolons, the decimal mark is a comma, and 12.5 would be read as a date."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else str(cell).replace(".", ",") if delimiter == ";" else cell
    return _inert(cell) if isinstance(cell, str) else cell


def _inert(cell: str) -> str:
    """Spreadsheets run a cell that begins as a formula does, quoted or not."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")) else cell
