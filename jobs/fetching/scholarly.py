"""arXiv, Crossref and GitHub, asked as each wishes: one request at a time from all our workers, and spaced."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any
from uuid import uuid4

import httpx

from domain.core.errors import Forbidden, RateLimited, Unavailable
from domain.core.runtime import Runtime
from domain.files.limits import SizeLimit
from domain.ingestion.addresses import checked_link
from domain.ingestion.scratch import scratch_folder
from domain.library.services.web import Answer, Saved, Service, Web, senseless
from jobs.fetching import manners
from jobs.fetching.download import download, save
from jobs.fetching.gate import Gate, resolve_by_system

REPLY_SECONDS = 30.0
PATIENCE_SECONDS = 15  # the longest Retry-After that is waited out
RETRY_PAUSES_SECONDS = (1.0, 4.0)
GAP_SECONDS = {Service.ARXIV: 3.0, Service.CROSSREF: 0.2, Service.GITHUB: 0.0}
REPLY_LIMIT = SizeLimit(20, is_for_recording=False)

_NOTHING: Mapping[str, Any] = MappingProxyType({})
_FAULTS = (TimeoutError, httpx.HTTPError, httpx.InvalidURL, ssl.SSLError, UnicodeError)


@asynccontextmanager
async def open_web(runtime: Runtime) -> AsyncIterator[Web]:
    gate = Gate(runtime.settings, resolve_by_system)
    async with gate.open(), scratch_folder(runtime.settings) as scratch:
        yield _Web(runtime, gate, scratch)


class _Web:
    def __init__(self, runtime: Runtime, gate: Gate, scratch: Path) -> None:
        self.settings, self.scratch, self._redis, self._gate = runtime.settings, scratch, runtime.redis, gate
        self._routed = partial(manners.through, runtime.settings.research_mirror)

    async def ask(
        self, service: Service, url: str, query: Mapping[str, Any] = _NOTHING, headers: Mapping[str, str] = _NOTHING
    ) -> Answer:
        url = str(httpx.URL(url).copy_merge_params(query))
        for usual_pause in (*RETRY_PAUSES_SECONDS, None):
            asked = None
            async with self._turn(service) as gaps:
                try:
                    response, content = await self._get(url, headers)
                except _FAULTS:
                    pass
                else:
                    gaps += _advertised_gap(response)
                    if (asked := manners.pause_asked(response)) is None and response.status_code < 500:
                        return _answer(service, response, content)
                if asked is not None and (asked > PATIENCE_SECONDS or usual_pause is None):
                    await self._redis.set(self._key(service, "rest"), 1, ex=max(asked, 1))
                    raise _limited(service, asked)
                gaps.append(asked or usual_pause or 0)
        raise senseless(service)

    async def save(self, url: str) -> Saved:
        url, self._gate.refusal = checked_link(self.settings, url), None
        if httpx.URL(url).host != "arxiv.org":
            return await self._save(url)
        async with self._turn(Service.ARXIV):
            return await self._save(url)

    async def _save(self, url: str) -> Saved:
        got = await download(self.settings, self._gate, self._routed(url), self.scratch / uuid4().hex)
        return Saved(got.path, got.name, got.is_page, url if self.settings.research_mirror else got.url)

    async def _get(self, url: str, headers: Mapping[str, str]) -> tuple[httpx.Response, bytes]:
        async with (
            asyncio.timeout(REPLY_SECONDS),
            httpx.AsyncClient(proxy=self._gate.url, headers=manners.HEADERS, timeout=None) as http,
            aclosing(await manners.follow(http, url, headers, self._routed)) as response,
        ):
            await save(response, path := self.scratch / "reply", REPLY_LIMIT)
        return response, path.read_bytes()

    @asynccontextmanager
    async def _turn(self, service: Service) -> AsyncIterator[list[float]]:
        """The next turn comes the longest of the yielded gaps after this one. A killed worker's turn lapses."""
        if service.lower() not in self.settings.research_services_on:
            raise Unavailable("{collection} is switched off on this server.", collection=service.value)
        turn, gaps = self._key(service, "turn"), [GAP_SECONDS[service]]
        while True:
            if (left := await self._redis.ttl(self._key(service, "rest"))) >= 0:
                raise _limited(service, left)
            if await self._redis.set(turn, 1, nx=True, px=int(1000 * (REPLY_SECONDS + gaps[0]))):
                break
            await asyncio.sleep(0.05)
        try:
            yield gaps
        finally:
            await self._redis.set(turn, 1, px=int(1000 * max(gaps)) + 1)

    def _key(self, service: Service, purpose: str) -> str:
        return f"coursewright:research-{purpose}:{self.settings.research_mirror}:{service}"


def _answer(service: Service, response: httpx.Response, content: bytes) -> Answer:
    if response.status_code in (401, 403):
        raise Forbidden("{collection} turned this server away. Its admin can check the key.", collection=service.value)
    return Answer(response.status_code, content)


def _advertised_gap(response: httpx.Response) -> list[float]:
    """Crossref states its rate in each reply."""
    rate = "/".join(response.headers.get(f"x-rate-limit-{each}", "") for each in ("limit", "interval"))
    found = re.fullmatch(r"([1-9]\d{0,5})/(\d{1,2})s", rate)
    return [int(found[2]) / int(found[1])] if found else []


def _limited(service: Service, seconds: int) -> RateLimited:
    return RateLimited(
        "{collection} is limiting our requests. Try again in {seconds} seconds.",
        collection=service.value,
        seconds=seconds,
    )
