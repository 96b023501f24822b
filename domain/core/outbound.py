"""Requests to addresses that an organisation's admin has typed, which must not reach the server's own network."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx2

from domain.core.errors import Invalid, Unavailable
from domain.core.networks import Address, is_among, is_public
from domain.core.settings import Settings, is_web_address
from domain.core.text import required_line

SECONDS, MOST_BYTES = 10, 2**20


def checked_address(settings: Settings, typed: str, *, field: str) -> str:
    """What can be told without asking anyone. Names are judged when they are resolved, at each request."""
    url = required_line(typed, field=field, limit=2000)
    with suppress(httpx2.InvalidURL, ValueError):
        if is_web_address(url) and httpx2.URL(url).host and "@" not in (parts := urlsplit(url)).netloc:
            try:
                is_allowed = _is_allowed(settings, parts.scheme, ip_address(parts.hostname or ""))
            except ValueError:
                is_allowed = parts.scheme == "https" or bool(settings.link_networks)
            if is_allowed:
                return url
    raise _off_limits(field)


def options(settings: Settings) -> dict[str, Any]:
    """For an httpx2 client, or Authlib's."""
    return {"transport": _Guarded(settings), "trust_env": False, "timeout": SECONDS}


class _Guarded(httpx2.AsyncBaseTransport):
    """Connects to the very address that it judged. It follows no redirect, and bounds a reply's time and size."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        try:
            async with asyncio.timeout(SECONDS):
                return await self._send(request, host)
        except (OSError, UnicodeError, httpx2.HTTPError):
            raise Unavailable("{host} couldn't be reached, or didn't answer in time.", host=host) from None

    async def _send(self, request: httpx2.Request, host: str) -> httpx2.Response:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        addresses = sorted((ip_address(each[4][0]) for each in found), key=lambda each: each.version)
        if not all(_is_allowed(self._settings, request.url.scheme, each) for each in addresses):
            raise _off_limits(None)
        request.headers["accept-encoding"] = "identity"
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=str(addresses[0])),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host},
        )
        async with httpx2.AsyncHTTPTransport() as transport:
            response, body = await transport.handle_async_request(pinned), b""
            async for piece in response.aiter_raw():
                if len(body := body + piece) > MOST_BYTES:
                    break
            kind = {"content-type": response.headers.get("content-type", "")}
            return httpx2.Response(response.status_code, headers=kind, content=body[:MOST_BYTES])


def _is_allowed(settings: Settings, scheme: str, address: Address) -> bool:
    return is_among(address, settings.link_networks) or (scheme == "https" and is_public(address))


def _off_limits(field: str | None) -> Invalid:
    return Invalid(
        "Use a public https address, or ask the platform administrator to allow this one in "
        "COURSEWRIGHT_LINK_NETWORKS.",
        field=field,
    )
