from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import OctKey

from domain.core.keys import Keys
from domain.core.tables import now
from domain.identity.entities import SignIn

_ALGORITHM = "HS256"


class Use(StrEnum):
    """Each use has its own key, so one kind of token never passes for another."""

    ACCESS = "access"
    REFRESH = "refresh"
    COOKIE = "cookie"


@dataclass(frozen=True)
class Claims:
    sign_in_id: UUID
    generation: int


def issue(keys: Keys, use: Use, sign_in: SignIn, expires_at: datetime) -> str:
    claims = {
        "sub": str(sign_in.user_id),
        "sid": str(sign_in.id),
        "gen": sign_in.generation,
        "iat": int(now().timestamp()),
        "exp": int(expires_at.timestamp()),
    }
    return jwt.encode({"alg": _ALGORITHM}, claims, _key(keys, use))


def read(keys: Keys, use: Use, token: str) -> Claims | None:
    """None for anything but a well-signed, unexpired token of that use."""
    try:
        claims = jwt.decode(token, _key(keys, use), algorithms=[_ALGORITHM]).claims
        # Decoding checks only the signature.
        jwt.JWTClaimsRegistry(exp={"essential": True}, leeway=5).validate(claims)
    except (JoseError, ValueError):
        return None
    return Claims(UUID(claims["sid"]), claims["gen"])


def _key(keys: Keys, use: Use) -> OctKey:
    return OctKey.import_key(keys.derive(f"token:{use}"))
