"""A request that is sent again under the same key gets its first reply, and is not done again."""

import hashlib
from contextlib import suppress
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from cryptography.fernet import InvalidToken
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from domain.core.errors import Conflict, Invalid
from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.partners.entities import IdempotentRequest

KEPT = timedelta(hours=24)
_FIELD, _PURPOSE = "Idempotency-Key", "idempotent-reply"


async def claim(work: UnitOfWork, key: str, request: bytes) -> bytes | None:
    """The earlier reply, or None if the request is now the caller's to do."""
    own = _key(work, key)
    await work.execute(
        sa.delete(IdempotentRequest).filter_by(**own).where(col(IdempotentRequest.created_at) < now() - KEPT)
    )
    row = IdempotentRequest(**own, fingerprint=hashlib.sha256(request).hexdigest())
    adding = insert(IdempotentRequest).values(row.model_dump()).on_conflict_do_nothing()
    if (await work.execute(adding.returning(col(IdempotentRequest.key)))).first():
        return None
    earlier = await work.session.get(IdempotentRequest, own)
    if earlier and earlier.fingerprint != row.fingerprint:
        raise Invalid("This idempotency key was used for a different request.", field=_FIELD)
    with suppress(InvalidToken):
        if earlier and earlier.sealed_reply:
            return work.runtime.keys.cipher(_PURPOSE).decrypt(earlier.sealed_reply)
    raise Conflict("The first request with this idempotency key hasn't finished, or was cut off.", field=_FIELD)


async def settle(work: UnitOfWork, key: str, reply: bytes | None) -> None:
    """With no reply, nothing was changed, and the key is free to be tried again."""
    if reply is None:
        await work.execute(sa.delete(IdempotentRequest).filter_by(**_key(work, key)))
    else:
        sealed = work.runtime.keys.cipher(_PURPOSE).encrypt(reply)
        await work.execute(sa.update(IdempotentRequest).filter_by(**_key(work, key)).values(sealed_reply=sealed))


def _key(work: UnitOfWork, key: str) -> dict[str, Any]:
    return {"user_id": work.principal.user_id, "key": required_line(key, field=_FIELD, limit=255)}
