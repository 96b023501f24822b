"""People as an organisation's own systems know them: its sign-in provider, learning platform or partner's records.

Such a system signs in as an account only by a row here, which it gets by creating the account or by its owner's
linking it. An email address never decides.
"""

import secrets
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Conflict, Forbidden, NotFound
from domain.core.i18n import DEFAULT_LANGUAGE
from domain.core.principal import Principal, Role
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.identity import accounts, organizations, passwords, sign_ins
from domain.identity.entities import ExternalIdentity, User

PARTNER = "partner"  # the issuer of the ids that come through the API


class Outsider(NamedTuple):
    organization_id: UUID
    issuer: str
    subject: str


async def find(work: UnitOfWork, who: Outsider) -> ExternalIdentity | None:
    """Holds a lock until the commit, so that two first visits at once make one account."""
    await work.lock(f"identity:{tuple(who)}")
    return await work.first(select(ExternalIdentity).filter_by(**who._asdict()))


async def sign_in_as(work: UnitOfWork, identity: ExternalIdentity) -> Principal:
    principal = await sign_ins.principal_of(work, identity.user_id)
    if identity.organization_id not in principal.roles:
        raise removed()
    managed_by = await work.first(select(col(User.managed_by_id)).filter_by(id=identity.user_id))
    if not identity.is_linked and managed_by != identity.organization_id:
        raise Forbidden(
            "This account has its own password now. Sign in with that, and allow this way of signing in under Account."
        )
    return principal


def removed() -> Forbidden:
    return Forbidden("This account has been removed from the organisation. Its admin can bring it back.")


async def is_taken(work: UnitOfWork, email: str) -> bool:
    return (await work.execute(sa.text("SELECT * FROM credential_of(:email)"), {"email": email})).first() is not None


async def create(
    work: UnitOfWork, who: Outsider, name: str, email: str | None, language: str = DEFAULT_LANGUAGE
) -> Principal:
    """A student, with the address unless another account has it."""
    email = None if not email or await is_taken(work, email) else email
    username = None if email else f"member-{secrets.token_hex(5)}"
    user = User(
        email=email,
        username=username,
        name=" ".join(storable(name).split())[:200] or email or username or "",
        language=language,
        managed_by_id=who.organization_id,
    )
    async with work.as_someone(work.principal):
        await accounts.found(work, user, (await passwords.issue())[1])  # one that nobody knows, and a reset replaces
        await organizations.join(work, who.organization_id, Role.STUDENT)
        await work.add(ExternalIdentity(**who._asdict(), user_id=user.id, is_linked=False))
        return work.principal


async def link(work: UnitOfWork, who: Outsider) -> None:
    """To the caller's own account."""
    await organizations.get(work, who.organization_id)
    if (known := await find(work, who)) is None:
        await work.add(ExternalIdentity(**who._asdict(), user_id=work.principal.user_id, is_linked=True))
    elif known.user_id != work.principal.user_id:
        raise Conflict("That identity already signs in to another account here.")
    else:
        known.is_linked = True


async def mine(work: UnitOfWork) -> list[tuple[ExternalIdentity, bool]]:
    """Each with whether it can sign in as the caller."""
    me, own = await accounts.me(work), select(ExternalIdentity).filter_by(user_id=work.principal.user_id)
    rows = await work.all(own.order_by(col(ExternalIdentity.created_at)))
    return [(each, each.is_linked or each.organization_id == me.managed_by_id) for each in rows]


async def allow(work: UnitOfWork, identity_id: UUID, *, is_allowed: bool) -> None:
    identity = await work.first(select(ExternalIdentity).filter_by(id=identity_id, user_id=work.principal.user_id))
    if identity is None:
        raise NotFound("This doesn't exist, or you don't have access to it.")
    await organizations.require_own_account(work, None)
    identity.is_linked = is_allowed
