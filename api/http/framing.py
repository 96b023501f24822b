"""Our pages may be framed only by a learning platform that has just launched them in this browser."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request, cookie_parser
from starlette.responses import Response

from domain.identity.sign_ins import LIFETIME

_COOKIE = "coursewright_framed_by"
_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?", re.ASCII)


def is_framed_elsewhere(request: Request) -> bool:
    return (request.headers.get("sec-fetch-dest"), request.headers.get("sec-fetch-site")) == ("iframe", "cross-site")


def set_across_sites(response: Response, name: str, value: str, seconds: int, path: str = "/") -> None:
    """Partitioned, so that it is sent only under the site in whose page it was set."""
    cookie = f"{name}={value}; Max-Age={seconds}; Path={path}; HttpOnly; Secure; SameSite=None; Partitioned"
    response.headers.append("set-cookie", cookie)


def allow(response: Response, urls: Iterable[str]) -> None:
    origins = set()
    for url in urls:
        with suppress(ValueError):
            origins.add("://".join(urlsplit(url.lower())[:2]))
    set_across_sites(
        response, _COOKIE, "|".join(sorted(filter(_ORIGIN.fullmatch, origins))), int(LIFETIME.total_seconds())
    )


def rule_for(headers: Headers) -> tuple[str, str]:
    """The header that says who may frame the reply."""
    origins = [*filter(_ORIGIN.fullmatch, cookie_parser(headers.get("cookie", "")).get(_COOKIE, "").split("|"))]
    if origins:
        return "Content-Security-Policy", f"frame-ancestors 'self' {' '.join(origins)}"
    return "X-Frame-Options", "SAMEORIGIN"
