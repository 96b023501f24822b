import calendar
import re
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.certificates.entities import Certificate
from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among, now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses.entities import Course
from domain.identity import accounts, organizations

RENEWABLE_BEFORE = timedelta(days=30)

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which survives being typed from paper
_MISREAD = str.maketrans("OIL", "011")


class CertificateStatus(StrEnum):
    VALID = "VALID"
    EXPIRING = "EXPIRING"
    EXPIRED = "EXPIRED"
    REVOKED = "REVOKED"


def status_of(certificate: Certificate) -> CertificateStatus:
    if certificate.revoked_at:
        return CertificateStatus.REVOKED
    if certificate.expires_at is None or now() < renewable_from(certificate.created_at, certificate.expires_at):
        return CertificateStatus.VALID
    return CertificateStatus.EXPIRING if now() < certificate.expires_at else CertificateStatus.EXPIRED


def renewable_from(issued_at: datetime, expires_at: datetime) -> datetime:
    """A short certificate gets a quarter of its life, or it would be expiring from its first day."""
    return expires_at - min(RENEWABLE_BEFORE, (expires_at - issued_at) / 4)


def path_of(certificate: Certificate) -> str:
    return f"/certificates/{certificate.code}"


async def issue(work: UnitOfWork, course: Course, user_id: UUID, *, round: int, version: int) -> Certificate:
    """The caller has seen that the student is done."""
    certificate = Certificate(
        organization_id=course.organization_id,
        code=_grouped("".join(secrets.choice(_ALPHABET) for _ in range(16))),
        user_id=user_id,
        course_id=course.id,
        round=round,
        version=version,
        student_name=(await accounts.users_by_id(work, [user_id]))[user_id].name,
        course_title=course.title,
        organization_name=(await organizations.get(work, course.organization_id)).name,
        time_zone=course.time_zone,
    )
    if course.certificate_months:
        certificate.expires_at = _months_after(certificate.created_at, course.certificate_months)
    return await work.add(certificate)


async def look_up(work: UnitOfWork, code: str) -> Certificate:
    """Open to anyone who has the code."""
    typed = _grouped(re.sub("[^0-9A-Z]", "", code[:100].upper()).translate(_MISREAD))
    row = (await work.execute(sa.text("SELECT * FROM certificate_with(:code)"), {"code": typed})).first()
    if row is None:
        raise _missing()
    return Certificate(**row._asdict())


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Certificate]:
    own = select(Certificate).where(Certificate.user_id == work.principal.user_id)
    return await paginate(work, own, wanted, descending=True)


async def latest(
    work: UnitOfWork, course_ids: Sequence[UUID], user_ids: Sequence[UUID]
) -> dict[tuple[UUID | None, UUID], Certificate]:
    """By course and student. The caller has checked access."""
    chosen = select(Certificate).where(among(Certificate.course_id, course_ids), among(Certificate.user_id, user_ids))
    return {(row.course_id, row.user_id): row for row in await work.all(chosen.order_by(col(Certificate.created_at)))}


async def revoke(work: UnitOfWork, certificate_id: UUID) -> Certificate:
    is_author = col(Certificate.course_id).in_(corpora.editable_ids(work.principal))
    may = is_author | col(Certificate.organization_id).in_(work.principal.administers)
    certificate = await work.first(select(Certificate).where(Certificate.id == certificate_id, may))
    if certificate is None:
        raise _missing()
    certificate.revoked_at = certificate.revoked_at or now()
    work.changed(certificate.course_id)
    return certificate


def _months_after(moment: datetime, months: int) -> datetime:
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    return moment.replace(year=year, month=month + 1, day=min(moment.day, calendar.monthrange(year, month + 1)[1]))


def _grouped(code: str) -> str:
    return "-".join(re.findall("....", code))


def _missing() -> NotFound:
    return NotFound("No certificate has this code. Check it against the document.")
