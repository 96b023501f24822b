"""Checking an ID token, for OpenID Connect and for LTI, which is built on it."""

from typing import Any

import httpx2
import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from domain.core import outbound
from domain.core.errors import Unauthenticated, Unavailable
from domain.core.settings import Settings
from domain.core.text import storable

ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "ES256", "ES384")
CLOCK_SKEW_SECONDS = 60
LONGEST_SUBJECT = 255

log = structlog.get_logger()


async def fetch_json(settings: Settings, url: str) -> dict[str, Any]:
    try:
        async with httpx2.AsyncClient(**outbound.options(settings)) as http:
            return dict((await http.get(url)).raise_for_status().json())
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, TypeError, RecursionError):
        raise Unavailable("{url} didn't give the document that it should.", url=url[:200]) from None


async def verified(
    settings: Settings, token: str, *, keys_url: str, issuer: str, client_id: str, nonce: str
) -> dict[str, Any]:
    """The keys are fetched each time, so a rotation takes effect at once."""
    published: Any = await fetch_json(settings, keys_url)
    try:
        decoded = jwt.decode(token, KeySet.import_key_set(published), algorithms=ALGORITHMS)
        expected: dict[str, Any] = {"iss": {"essential": True, "value": issuer}}
        claims = CodeIDToken(decoded.claims, decoded.header, expected, {"client_id": client_id, "nonce": nonce})
        claims.validate(leeway=CLOCK_SKEW_SECONDS)  # decoding checks only the signature
        if not 0 < len(subject := claims["sub"]) <= LONGEST_SUBJECT or storable(subject) != subject:
            raise ValueError("the subject is not a short text")
    except (JoseError, AuthlibBaseError, ValueError, TypeError, KeyError) as error:
        log.warning("id_token_refused", issuer=issuer, reason=str(error)[:200])
        raise Unauthenticated(
            "The sign-in was refused: its token is expired, wrongly signed or meant for someone else."
        ) from None
    return dict(claims)


def stale() -> Unauthenticated:
    return Unauthenticated("This sign-in has expired, was already used, or began in another browser. Start again.")
