"""JWTs in the RFC 9068 profile, so that any OAuth library can read an access token's expiry and subject."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID, uuid4

from authlib.oauth2.rfc6750.errors import InvalidTokenError
from authlib.oauth2.rfc9068 import JWTBearerTokenValidator
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import OctKey

from domain.core.keys import Keys
from domain.core.tables import now
from domain.identity.entities import SignIn

ISSUER = "coursewright"
CLOCK_SKEW_SECONDS = 5


class Use(StrEnum):
    """Each use has its own audience and key, so one kind of token never passes for another."""

    ACCESS = "access"
    REFRESH = "refresh"
    COOKIE = "cookie"


@dataclass(frozen=True)
class Claims:
    sign_in_id: UUID
    generation: int


class _Validator(JWTBearerTokenValidator):
    def __init__(self, keys: Keys, use: Use) -> None:
        super().__init__(issuer=ISSUER, resource_server=use.value)
        self._key = _key(keys, use)

    def get_jwks(self) -> OctKey:
        return self._key


def issue(keys: Keys, use: Use, sign_in: SignIn, expires_at: datetime) -> str:
    claims = {
        "iss": ISSUER,
        "aud": use.value,
        "client_id": ISSUER,
        "sub": str(sign_in.user_id),
        "jti": uuid4().hex,
        "iat": int(now().timestamp()),
        "exp": int(expires_at.timestamp()),
        "sid": str(sign_in.id),
        "gen": sign_in.generation,
    }
    return jwt.encode({"alg": "HS256", "typ": "at+jwt"}, claims, _key(keys, use))


def read(keys: Keys, use: Use, token: str) -> Claims | None:
    """None for anything but a well-signed, unexpired token of that use."""
    try:
        claims = _Validator(keys, use).authenticate_token(token)
        claims.validate(leeway=CLOCK_SKEW_SECONDS)  # authenticating checks only the signature
    except (InvalidTokenError, JoseError, TypeError, ValueError):  # the last two come from malformed headers
        return None
    return Claims(UUID(claims["sid"]), claims["gen"])


def _key(keys: Keys, use: Use) -> OctKey:
    return OctKey.import_key(keys.derive(f"token:{use}"))
