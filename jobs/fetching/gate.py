"""A proxy on loopback through which every request for a link goes, ours and yt-dlp's alike.

It resolves each name itself and connects to the very address that it judged, so neither a redirect nor a name that
changes its answer can lead to a private one.
"""

import asyncio
import re
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from domain.core.errors import DomainError, Invalid
from domain.core.settings import Settings
from domain.files.limits import widest_limit
from domain.ingestion.addresses import is_allowed, private_address

CONNECT_SECONDS = 10
MAX_ADDRESSES = 3
_ALLOWANCE = 2**26  # for pages, headers and TLS on the way to a file of the largest size

Resolver = Callable[[str], Awaitable[list[str]]]


async def resolve_by_system(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def _destination(method: str, target: str, headers: list[str]) -> tuple[str, int]:
    """httpx writes an IPv6 target without its brackets, so the target is not parsed as a URL."""
    if method == "CONNECT":
        host, _, port = target.rpartition(":")
        return host.strip("[]"), int(port)
    site = urlsplit("//" + next((line[5:].strip() for line in headers if line.lower().startswith("host:")), ""))
    return site.hostname or "", site.port or 80


class Gate:
    def __init__(self, settings: Settings, resolve: Resolver) -> None:
        self.url = ""
        self.refusal: DomainError | None = None  # the client sees only a closed connection
        self._settings, self._resolve = settings, resolve
        self._limit = widest_limit(settings)
        self._received = 0
        self._clients: set[asyncio.Task[None] | None] = set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        with closing(await asyncio.start_server(self._serve, "127.0.0.1", 0)) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            try:
                yield
            finally:
                for client in filter(None, self._clients):
                    client.cancel()

    async def _serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        self._clients.add(asyncio.current_task())
        broken = (OSError, ValueError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError)
        with closing(to_client), suppress(*broken):
            try:
                await self._relay(client, to_client)
            except DomainError as refusal:
                self.refusal = refusal
        self._clients.discard(asyncio.current_task())

    async def _relay(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        request, *headers = (await client.readuntil(b"\r\n\r\n")).decode("latin-1").rstrip().split("\r\n")
        method, target, version = request.split(" ")
        site, to_site = await self._connect(*_destination(method, target, headers))
        with closing(to_site):
            if method == "CONNECT":
                to_client.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                path = re.sub(r"^\w+://[^/?]*/?", "/", target)
                kept = [line for line in headers if not line.lower().startswith(("connection:", "proxy-"))]
                lines = [f"{method} {path} {version}", *kept, "Connection: close", "", ""]
                to_site.write("\r\n".join(lines).encode("latin-1"))
            sending = asyncio.create_task(self._send(client, to_site))
            try:
                await self._pipe(site, to_client)
            finally:
                sending.cancel()

    async def _connect(self, host: str, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        try:
            addresses = [ip_address(host)]
        except ValueError:
            try:
                addresses = [ip_address(each) for each in await self._resolve(host)]
            except (OSError, UnicodeError):
                raise Invalid("There is no site named {host}. Check the link.", host=host[:100]) from None
        if not all(is_allowed(self._settings, address) for address in addresses):
            raise private_address()
        for address in sorted(addresses, key=lambda address: address.version)[:MAX_ADDRESSES]:
            with suppress(OSError):
                return await asyncio.wait_for(asyncio.open_connection(str(address), port), CONNECT_SECONDS)
        raise Invalid("The server couldn't connect to {host}.", host=host[:100])

    async def _send(self, client: asyncio.StreamReader, to_site: asyncio.StreamWriter) -> None:
        with closing(to_site), suppress(OSError, DomainError):
            await self._pipe(client, to_site)

    async def _pipe(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        while piece := await source.read(2**16):
            self._received += len(piece)
            if self._received > self._limit.bytes + _ALLOWANCE:
                raise self._limit.refusal()
            target.write(piece)
            await target.drain()
