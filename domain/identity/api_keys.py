"""Each key acts as an account of its own, so it reaches nothing that is private to whoever made it."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import select

from domain.core.paging import Page, Slice, paginate
from domain.core.principal import KeyAccess, Role
from domain.core.tables import now
from domain.core.text import required_line, within
from domain.core.work import UnitOfWork
from domain.identity import accounts, organizations
from domain.identity.entities import ApiKey, Associate, User
from domain.identity.sign_ins import KEY_PREFIX

MOST_DAYS = 3660


async def create(
    work: UnitOfWork, organization_id: UUID, name: str, access: KeyAccess, days: int | None
) -> tuple[ApiKey, str]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    expires_at = None if days is None else now() + timedelta(within(days, 1, MOST_DAYS, field="expiresInDays"))
    account, secret = User(name=required_line(name, field="name")), KEY_PREFIX + secrets.token_urlsafe(32)
    async with work.as_someone(work.principal):
        await accounts.found(work, account, None)
    await work.add(Associate(organization_id=organization_id, user_id=account.id))
    key = ApiKey(
        id=account.id,
        organization_id=organization_id,
        name=account.name,
        access=access,
        digest=hashlib.sha256(secret.encode()).hexdigest(),
        ending=secret[-4:],
        made_by=work.principal.user_id,
        expires_at=expires_at,
    )
    return await work.add(key), secret


async def listed(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[ApiKey]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await paginate(work, select(ApiKey).filter_by(organization_id=organization_id), wanted, descending=True)


async def revoke(work: UnitOfWork, key_id: UUID) -> ApiKey:
    key = await organizations.administered(work, ApiKey, key_id)
    key.revoked_at = key.revoked_at or now()
    return key


async def revoke_made_by(work: UnitOfWork, organization_id: UUID, user_id: UUID) -> None:
    """They have seen the secrets."""
    made = sa.update(ApiKey).filter_by(organization_id=organization_id, made_by=user_id, revoked_at=None)
    await work.execute(made.values(revoked_at=now()))
