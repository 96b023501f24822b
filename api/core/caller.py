from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from starlette.requests import HTTPConnection, cookie_parser

from domain.core.i18n import preferred_language
from domain.core.principal import GUEST, Principal
from domain.core.runtime import Runtime
from domain.identity import sign_ins
from domain.identity.tokens import Use

SESSION_COOKIE = "coursewright_session"
LANGUAGE_COOKIE = "coursewright_language"


@dataclass(frozen=True)
class Caller:
    """What a request says about who sent it. Nothing here has been checked yet."""

    address: str
    origin: str
    language: str
    credential: tuple[Use, str] | None

    @classmethod
    def from_headers(cls, headers: Mapping[str, str], *, address: str, origin: str) -> Self:
        cookies = cookie_parser(headers.get("cookie", ""))
        language = preferred_language(cookies.get(LANGUAGE_COOKIE) or headers.get("accept-language"))
        session = cookies.get(SESSION_COOKIE)
        caller = cls(address, origin, language, (Use.COOKIE, session) if session else None)
        return caller.with_authorization(headers.get("authorization"))

    @classmethod
    def of(cls, connection: HTTPConnection) -> Self:
        scheme = connection.url.scheme.replace("ws", "http")
        address = connection.client.host if connection.client else ""
        return cls.from_headers(connection.headers, address=address, origin=f"{scheme}://{connection.url.netloc}")

    def with_authorization(self, header: object) -> Self:
        scheme, _, token = header.strip().partition(" ") if isinstance(header, str) else ("", "", "")
        return replace(self, credential=(Use.ACCESS, token.strip())) if scheme.lower() == "bearer" else self

    async def principal(self, runtime: Runtime) -> Principal:
        return await sign_ins.authenticate(runtime, *self.credential) if self.credential else GUEST
