import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from email_validator import EmailNotValidError, validate_email
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from domain.audit import log
from domain.audit.entities import AuditEvent
from domain.core.errors import Conflict, Forbidden, Invalid, Unauthenticated
from domain.core.i18n import DEFAULT_LANGUAGE
from domain.core.keys import Keys, same_secret
from domain.core.principal import Principal, Role
from domain.core.tables import now
from domain.core.text import required_line, storable
from domain.core.work import UnitOfWork
from domain.identity import passwords, sign_ins
from domain.identity.entities import Associate, Credential, Installation, Membership, Organization, SignIn, User
from domain.identity.throttle import SignInThrottle

USERNAME = r"[a-z0-9][a-z0-9._-]{2,39}"


@dataclass(frozen=True)
class Applicant:
    email: str
    password: str
    name: str
    setup_token: str | None = None
    language: str = DEFAULT_LANGUAGE


def setup_token(keys: Keys) -> str:
    return keys.password("setup")[:20]


async def is_claimed(work: UnitOfWork) -> bool:
    return await work.first(select(Installation).where(col(Installation.claimed_at).is_not(None))) is not None


async def sign_up(work: UnitOfWork, applicant: Applicant, *, invited: bool = False) -> sign_ins.Tokens:
    """The first account becomes the platform admin. Later ones need an invitation, unless sign-up is open."""
    await _check_admission(work, applicant, is_first=not await is_claimed(work), invited=invited)
    await work.commit()
    email, name = valid_email(applicant.email), required_line(applicant.name, field="name")
    password_hash = await passwords.hash_new_password(applicant.password, personal_words=personal_words(email, name))

    claim = sa.update(Installation).where(col(Installation.claimed_at).is_(None)).values(claimed_at=now())
    is_first = (await work.execute(claim)).rowcount == 1
    await _check_admission(work, applicant, is_first=is_first, invited=invited)

    try:
        await found(
            work, User(email=email, name=name, is_platform_admin=is_first, language=applicant.language), password_hash
        )
    except IntegrityError:
        raise Conflict("An account with this address already exists. Sign in instead.", field="email") from None
    return await sign_ins.begin(work, "signUp")


async def found(work: UnitOfWork, user: User, password_hash: str | None) -> None:
    """Store an account with its workspace, and leave `work` acting as its owner."""
    roles = {user.workspace_id: Role.ADMIN}
    await work.act_as(Principal(user.id, user.workspace_id, is_platform_admin=user.is_platform_admin, roles=roles))
    await work.add(Organization(id=user.workspace_id, name=user.name, is_personal=True))
    await work.add(user)
    if password_hash:
        await work.add(Credential(user_id=user.id, password_hash=password_hash))
    await work.add(Membership(organization_id=user.workspace_id, user_id=user.id, role=Role.ADMIN))


async def sign_in(work: UnitOfWork, email: str, password: str, *, address: str) -> sign_ins.Tokens:
    email = sign_in_name(email)
    throttle = SignInThrottle(work.runtime, email, address)
    await throttle.count_try()
    account = (await work.execute(sa.text("SELECT * FROM credential_of(:email)"), {"email": email})).first()
    await work.commit()
    if not await passwords.password_matches(password, account.password_hash if account else None) or account is None:
        await log.record(work, AuditEvent.SIGN_IN_FAILED, "signIn", actor_id=account.user_id if account else None)
        await work.commit()
        raise Unauthenticated("The address or the password is wrong.")
    await throttle.forgive()
    await work.act_as(await sign_ins.principal_of(work, account.user_id))
    return await sign_ins.begin(work, "signIn")


async def change_password(work: UnitOfWork, current: str, new: str) -> User:
    """Ends the account's other sign-ins."""
    user = await me(work)
    old_hash = await check_password(work, user, current, field="currentPassword")
    if new == current:
        raise Invalid("Choose a password that differs from the current one.", field="password")
    new_hash = await passwords.hash_new_password(new, personal_words=personal_words(user.sign_in_name, user.name))
    unchanged = sa.update(Credential).filter_by(user_id=user.id, password_hash=old_hash)
    if not (await work.execute(unchanged.values(password_hash=new_hash))).rowcount:
        raise _wrong_password("currentPassword")
    user.has_issued_password = False
    others = sa.update(SignIn).filter_by(user_id=user.id, revoked_at=None)
    await work.execute(others.where(col(SignIn.id) != work.principal.sign_in_id).values(revoked_at=now()))
    return user


async def check_password(work: UnitOfWork, user: User, password: str, *, field: str) -> str | None:
    """The caller's own. Returns its hash."""
    throttle = SignInThrottle(work.runtime, user.sign_in_name, work.address)
    await throttle.count_try()
    stored = await work.first(select(Credential.password_hash).filter_by(user_id=user.id))
    await work.commit()
    if not await passwords.password_matches(password, stored):
        raise _wrong_password(field)
    await throttle.forgive()
    return stored


def _wrong_password(field: str) -> Invalid:
    return Invalid("That isn't your current password.", field=field)


async def users_by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, User]:
    """The caller and people who share an organisation with them, or once did."""
    shares_organization = sa.or_(
        *(
            sa.exists().where(col(tie.user_id) == User.id, col(tie.organization_id).in_(work.principal.roles))
            for tie in (Membership, Associate)
        )
    )
    return {user.id: user for user in await work.all(select(User).where(col(User.id).in_(ids), shares_organization))}


async def me(work: UnitOfWork) -> User:
    return (await work.session.exec(select(User).where(User.id == work.principal.user_id))).one()


def personal_words(email: str, name: str) -> list[str]:
    """A password should not be made of these."""
    return [email, email.partition("@")[0], name, *name.split(), "coursewright"]


async def _check_admission(work: UnitOfWork, applicant: Applicant, *, is_first: bool, invited: bool) -> None:
    settings = work.runtime.settings
    if is_first:
        given = (applicant.setup_token or "").strip()
        if settings.is_exposed and not same_secret(given, setup_token(work.runtime.keys)):
            raise Forbidden("Enter the set-up token that the server printed when it started.", field="setupToken")
    elif not (invited or settings.open_signup):
        raise Forbidden("Sign-up is by invitation. Ask your educator or administrator for an invite link.")


def sign_in_name(typed: str) -> str:
    """An address or a username as it is stored, or nothing."""
    if re.fullmatch(USERNAME, username := unicodedata.normalize("NFKC", typed).strip().lower()):
        return username
    try:
        return valid_email(typed)
    except Invalid:
        return ""


def valid_email(typed: str) -> str:
    try:
        return validate_email(storable(typed).strip(), check_deliverability=False).normalized.lower()
    except EmailNotValidError:
        raise Invalid("That doesn't look like an email address.", field="email") from None
