"""Students by the ids that a partner knows them under, and their grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core import tickets
from domain.core.errors import Forbidden, Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.identity import accounts, externals, organizations, sign_ins
from domain.identity.entities import ExternalIdentity
from domain.learning import enrolments
from domain.learning.entities import Enrolment, Result
from domain.sso.id_tokens import LONGEST_SUBJECT, stale

LINK_SECONDS = 300


async def enrol(work: UnitOfWork, course_id: UUID, external_id: str, name: str, email: str | None) -> Enrolment:
    """Makes the account when the id is new. Doing it again changes nothing."""
    course = await catalogue.course_to_edit(work, course_id)
    who = await _outsider(work, course.organization_id, external_id)
    if identity := await externals.find(work, who):
        person = await sign_ins.principal_of(work, identity.user_id)
    else:
        address = accounts.valid_email(email) if email and email.strip() else None
        person = await externals.create(work, who, required_line(name, field="name"), address)
    if course.organization_id not in person.roles:
        raise externals.removed()
    async with work.as_someone(person):
        return await enrolments.enrol(work, course.id, course.organization_id)


async def unenrol(work: UnitOfWork, course_id: UUID, external_id: str) -> Enrolment:
    course = await catalogue.course_to_edit(work, course_id)
    identity = await _known(work, course.organization_id, external_id)
    enrolment = await work.first(select(Enrolment).filter_by(course_id=course.id, user_id=identity.user_id))
    if enrolment is None:
        raise NotFound("This student isn't in the course, or you don't have access to it.")
    return enrolment if enrolment.removed_at else await enrolments.remove(work, enrolment.id)


async def external_ids(work: UnitOfWork, enrolment_ids: Sequence[UUID]) -> dict[UUID, str]:
    """The caller has checked access."""
    is_theirs = (col(ExternalIdentity.user_id) == Enrolment.user_id) & (
        col(ExternalIdentity.organization_id) == Enrolment.organization_id
    )
    pairs = select(Enrolment.id, ExternalIdentity.subject).join(ExternalIdentity, is_theirs)
    return dict(
        (
            await work.session.exec(
                pairs.where(ExternalIdentity.issuer == externals.PARTNER, among(Enrolment.id, enrolment_ids))
            )
        ).all()
    )


async def sign_in_ticket(work: UnitOfWork, organization_id: UUID, external_id: str) -> str:
    identity = await _known(work, organization_id, external_id)
    person = await externals.sign_in_as(work, identity)
    if person.roles[organization_id] is not Role.STUDENT:  # or a key could become an admin
        raise Forbidden("A sign-in link can be made only for a student.")
    return await tickets.issue(
        work.runtime, "partner", {"in": str(organization_id), "id": str(identity.id)}, LINK_SECONDS
    )


async def redeem(work: UnitOfWork, ticket: str) -> sign_ins.Tokens:
    if (kept := await tickets.read(work.runtime, "partner", ticket)) is None:
        raise stale()
    async with work.reaching(UUID(kept["in"])):
        if (identity := await work.session.get(ExternalIdentity, UUID(kept["id"]))) is None:
            raise stale()
        person = await externals.sign_in_as(work, identity)
    await work.act_as(person)
    return await sign_ins.begin(work, "partner")


@dataclass(frozen=True)
class Changes:
    page: Page[Result]
    students: dict[UUID, Enrolment]


async def grades_changed(work: UnitOfWork, organization_id: UUID, since: datetime | None, wanted: Slice) -> Changes:
    """Oldest change first. It stops short of any transaction still open, so that a cursor misses none."""
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=True)
    if since and since.tzinfo is None:
        raise Invalid("Give the time with its offset from UTC.", field="since")
    settled = (await work.execute(sa.select(sa.func.settled_until()))).scalar_one()
    chosen = select(Result).filter_by(organization_id=organization_id).where(Result.changed_at < settled)
    order = ("changed_at", "enrolment_id", "round", "block_id")
    page = await paginate(work, chosen.where(Result.changed_at >= since) if since else chosen, wanted, by=order)
    students = await work.all(select(Enrolment).where(among(Enrolment.id, (each.enrolment_id for each in page.rows))))
    return Changes(page, {each.id: each for each in students})


async def _outsider(work: UnitOfWork, organization_id: UUID, external_id: str) -> externals.Outsider:
    await organizations.get(work, organization_id, needs=Role.ADMIN, keys_too=bool(work.principal.key_access))
    subject = required_line(external_id, field="externalId", limit=LONGEST_SUBJECT)
    return externals.Outsider(organization_id, externals.PARTNER, subject)


async def _known(work: UnitOfWork, organization_id: UUID, external_id: str) -> ExternalIdentity:
    if identity := await externals.find(work, await _outsider(work, organization_id, external_id)):
        return identity
    raise NotFound("Nobody has this external id.", field="externalId")
