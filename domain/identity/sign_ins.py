import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.audit import log
from domain.audit.entities import AuditEvent
from domain.core.errors import Unauthenticated
from domain.core.principal import GUEST, KeyAccess, Principal, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import tokens
from domain.identity.entities import SignIn
from domain.identity.tokens import Use

LIFETIME = timedelta(days=30)
KEY_PREFIX = "cwk_"

_BY_KEY = sa.text("SELECT * FROM principal_of(use_api_key(:digest))")
_BY_SIGN_IN = sa.text("SELECT * FROM principal_of(signed_in_user(:id))")


@dataclass(frozen=True)
class Tokens:
    access: str
    access_expires_at: datetime
    refresh: str


async def principal_of(work: UnitOfWork, user_id: UUID) -> Principal:
    rows = await work.execute(sa.text("SELECT * FROM principal_of(:id)"), {"id": user_id})
    return _as_principal(rows.all())


async def authenticate(runtime: Runtime, use: Use, token: str) -> Principal:
    """Roles and revocation are read afresh each time, so changes to either take effect at once."""
    if use is Use.ACCESS and token.startswith(KEY_PREFIX):
        digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()
        return _as_principal(await runtime.read(_BY_KEY, digest=digest))
    claims = tokens.read(runtime.keys, use, token)
    if claims is None:
        return GUEST
    principal = _as_principal(await runtime.read(_BY_SIGN_IN, id=claims.sign_in_id))
    return principal if principal.is_guest else replace(principal, sign_in_id=claims.sign_in_id)


async def begin(work: UnitOfWork, method: str) -> Tokens:
    await log.record(work, AuditEvent.SIGNED_IN, method)
    sign_in = await work.add(SignIn(user_id=work.principal.user_id, expires_at=now() + LIFETIME))
    await work.act_as(replace(work.principal, sign_in_id=sign_in.id))
    return _tokens_for(work, sign_in)


async def refresh(work: UnitOfWork, refresh_token: str) -> Tokens:
    return _tokens_for(work, await _spend(work, refresh_token))


async def exchange_for_cookie(work: UnitOfWork, refresh_token: str) -> str:
    """Spends the token, so that what a page's script has seen is of no further use."""
    sign_in = await _spend(work, refresh_token)
    return tokens.issue(work.runtime.keys, Use.COOKIE, sign_in, sign_in.expires_at)


async def sign_out(work: UnitOfWork, *, everywhere: bool = False) -> None:
    ending = sa.update(SignIn).where(col(SignIn.user_id) == work.principal.user_id, col(SignIn.revoked_at).is_(None))
    if not everywhere:
        ending = ending.where(col(SignIn.id) == work.principal.sign_in_id)
    await work.execute(ending.values(revoked_at=now()))


async def _spend(work: UnitOfWork, refresh_token: str) -> SignIn:
    ended = Unauthenticated("This sign-in has ended. Sign in again.")
    claims = tokens.read(work.runtime.keys, Use.REFRESH, refresh_token)
    if not claims:
        raise ended
    # Asked in this transaction, which may have only just begun the sign-in.
    principal = _as_principal((await work.execute(_BY_SIGN_IN, {"id": claims.sign_in_id})).all())
    await work.act_as(replace(principal, sign_in_id=claims.sign_in_id))
    sign_in = await work.first(select(SignIn).where(SignIn.id == claims.sign_in_id).with_for_update())
    if principal.is_guest or not sign_in:
        raise ended
    if claims.generation != sign_in.generation:
        # A spent token has come back, so two parties hold this sign-in and we cannot tell which is the thief.
        await sign_out(work)
        await work.commit()
        raise ended
    sign_in.generation += 1
    sign_in.expires_at = now() + LIFETIME
    return sign_in


def _tokens_for(work: UnitOfWork, sign_in: SignIn) -> Tokens:
    keys = work.runtime.keys
    expires_at = now() + timedelta(minutes=work.runtime.settings.access_token_minutes)
    return Tokens(
        access=tokens.issue(keys, Use.ACCESS, sign_in, expires_at),
        access_expires_at=expires_at,
        refresh=tokens.issue(keys, Use.REFRESH, sign_in, sign_in.expires_at),
    )


def _as_principal(rows: Sequence[Any]) -> Principal:
    if not rows:
        return GUEST
    return Principal(
        user_id=rows[0].user_id,
        workspace_id=rows[0].workspace_id,
        is_platform_admin=rows[0].is_platform_admin,
        roles={row.organization_id: Role(row.role) for row in rows},
        key_access=next((KeyAccess(row.key_access) for row in rows if row.key_access), None),
    )
