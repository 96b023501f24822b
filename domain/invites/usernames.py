"""Students without email, whose accounts an organisation's admin makes and can let back in."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from domain.core.errors import Conflict, Forbidden, Invalid, NotFound
from domain.core.principal import Role
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.identity import accounts, organizations, passwords, sign_ins
from domain.identity.entities import Credential, Membership, User
from domain.learning import enrolments

MOST_AT_ONCE = 100


class Pupil(NamedTuple):
    username: str
    name: str


class Issued(NamedTuple):
    user: User
    password: str


async def create(
    work: UnitOfWork, organization_id: UUID, pupils: Sequence[Pupil], course_id: UUID | None
) -> list[Issued]:
    """All of them, or none."""
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    if course_id and (await catalogue.course_to_edit(work, course_id)).organization_id != organization_id:
        raise Invalid("This course belongs to another organisation.", field="courseId")
    if not 1 <= len(pupils) <= MOST_AT_ONCE:
        raise Invalid("Give between 1 and {limit} students at a time.", field="students", limit=MOST_AT_ONCE)
    checked = [Pupil(_valid(each.username), required_line(each.name, field="name")) for each in pupils]
    await work.commit()
    secrets, admin, issued = [await passwords.issue() for _ in checked], work.principal, []
    language = (await accounts.me(work)).language
    for pupil, (password, password_hash) in zip(checked, secrets, strict=True):
        user = User(**pupil._asdict(), language=language, issued_by_id=organization_id, has_issued_password=True)
        try:
            await accounts.found(work, user, password_hash)
        except IntegrityError:
            raise Conflict(
                "The username “{name}” is taken. Try adding the school's initials.",
                field="username",
                name=pupil.username,
            ) from None
        await organizations.join(work, organization_id, Role.STUDENT)
        if course_id:
            await enrolments.enrol(work, course_id, organization_id)
        await work.session.flush()
        issued.append(Issued(user, password))
    await work.act_as(admin)
    return issued


async def reset_password(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> Issued:
    """Ends the student's sign-ins."""
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    if not await work.first(select(Membership).filter_by(organization_id=organization_id, user_id=user_id)):
        raise NotFound("This person isn't in the organisation.")
    await work.commit()
    (password, password_hash), admin = await passwords.issue(), work.principal
    await work.act_as(await sign_ins.principal_of(work, user_id))
    # Joining an organisation waits on this lock, so the roles that are read next cannot be out of date.
    user = (await work.session.exec(select(User).filter_by(id=user_id).with_for_update())).one()
    roles = dict((await sign_ins.principal_of(work, user_id)).roles)
    if user.issued_by_id != organization_id or roles[organization_id] is not Role.STUDENT:
        raise Forbidden("You can reset only the password of a student whose username this organisation made.")
    if roles.keys() != {organization_id, user.workspace_id}:
        raise Forbidden("Another organisation shares this account, so its password can't be reset from here.")
    user.has_issued_password = True
    await work.execute(
        sa.update(Credential).where(col(Credential.user_id) == user_id).values(password_hash=password_hash)
    )
    await sign_ins.sign_out(work, everywhere=True)
    await work.act_as(admin)
    return Issued(user, password)


def _valid(typed: str) -> str:
    username = unicodedata.normalize("NFKC", typed).strip().lower()
    if not re.fullmatch(accounts.USERNAME, username):
        raise Invalid(
            "“{name}” can't be a username. Use 3 to 40 Latin letters, digits, dots, hyphens or underscores.",
            field="username",
            name=required_line(typed[:60], field="username"),
        )
    return username
