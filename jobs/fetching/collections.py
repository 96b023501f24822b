"""The web as a connector to a collection of models sees it: through the gate, within limits, and politely."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any
from uuid import uuid4

import httpx

from domain.assets import collections
from domain.assets.collections.listing import Web, withdrawn
from domain.assets.entities import AssetSource
from domain.core.errors import DomainError, Forbidden, RateLimited, Unavailable
from domain.core.runtime import Runtime
from domain.files.limits import SizeLimit, size_limit
from domain.ingestion.scratch import scratch_folder
from jobs.fetching import manners
from jobs.fetching.download import SILENCE_SECONDS, save
from jobs.fetching.gate import Gate, resolve_by_system

REPLY_SECONDS, FILE_SECONDS = 30, 900
PATIENCE_SECONDS = 10  # the longest Retry-After that is waited out
CATALOGUE_SECONDS = 86400
REPLY_LIMIT = SizeLimit(20, is_for_recording=False)

_NOTHING: Mapping[str, Any] = MappingProxyType({})


@asynccontextmanager
async def open_web(runtime: Runtime, source: AssetSource) -> AsyncIterator[Web]:
    name, gate = collections.NAMES[source], Gate(runtime.settings, resolve_by_system)
    if not collections.is_on(runtime.settings, source):
        raise Forbidden("{collection} is switched off on this server.", collection=name)
    limits = httpx.Limits(max_keepalive_connections=0)  # each request meets the gate anew
    async with (
        gate.open(),
        scratch_folder(runtime.settings) as scratch,
        httpx.AsyncClient(proxy=gate.url, headers=manners.HEADERS, timeout=SILENCE_SECONDS, limits=limits) as http,
    ):
        yield _Web(runtime, name, http, scratch)


class _Web:
    def __init__(self, runtime: Runtime, name: str, http: httpx.AsyncClient, scratch: Path) -> None:
        self.settings, self._redis, self._name, self._http, self._scratch = (
            runtime.settings,
            runtime.redis,
            name,
            http,
            scratch,
        )

    async def json(self, url: str, query: Mapping[str, Any] = _NOTHING, headers: Mapping[str, str] = _NOTHING) -> Any:
        try:
            return json.loads(await self.content(str(httpx.URL(url).copy_merge_params(query)), headers))
        except (ValueError, RecursionError):
            raise self._silent() from None

    async def catalogue(self, url: str) -> Any:
        key = f"asset-catalogue:{self._routed(url)}"
        if kept := await self._redis.get(key):
            return json.loads(kept)
        found = await self.json(url)
        await self._redis.set(key, json.dumps(found), ex=CATALOGUE_SECONDS)
        return found

    async def content(self, url: str, headers: Mapping[str, str] = _NOTHING) -> bytes:
        return (await self._fetch(url, headers, self._scratch / uuid4().hex, REPLY_LIMIT, REPLY_SECONDS)).read_bytes()

    async def save(self, url: str, path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        return await self._fetch(url, {}, path, size_limit(self.settings, is_recording=False), FILE_SECONDS)

    async def _fetch(self, url: str, headers: Mapping[str, str], path: Path, limit: SizeLimit, seconds: int) -> Path:
        """A host that has asked for a rest gets it, from every worker."""
        try:
            rest = f"asset-rest:{self._routed(f'https://{httpx.URL(url).host}')}"
            for is_first_try in (True, False):
                if (left := await self._redis.ttl(rest)) > 0:
                    raise self._limited(left)
                async with (
                    asyncio.timeout(seconds),
                    aclosing(await manners.follow(self._http, url, headers, self._routed)) as response,
                ):
                    if response.is_success:
                        await save(response, path, limit)
                        return path
                if (pause := manners.pause_asked(response)) is None:
                    break
                if pause > PATIENCE_SECONDS or not is_first_try:
                    await self._redis.set(rest, 1, ex=max(pause, 1))
                    raise self._limited(pause)
                await asyncio.sleep(pause)
        except (TimeoutError, httpx.HTTPError, httpx.InvalidURL, ssl.SSLError, UnicodeError):
            raise self._silent() from None
        if response.status_code in (401, 403):
            raise Forbidden("{collection} turned this server away. Its admin can check the key.", collection=self._name)
        raise withdrawn(self._name) if response.status_code in (404, 410) else self._silent()

    def _routed(self, url: str) -> str:
        return manners.through(self.settings.asset_mirror, url)

    def _limited(self, seconds: int) -> RateLimited:
        return RateLimited(
            "{collection} is limiting our requests. Try again in {seconds} seconds.",
            collection=self._name,
            seconds=seconds,
        )

    def _silent(self) -> DomainError:
        return Unavailable("{collection} couldn't be reached, or its answer made no sense.", collection=self._name)
