import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from uuid import UUID

import strawberry
from strawberry.dataloader import DataLoader

from api.core.caller import Caller
from api.core.loading import Fetch, Wanted, loader_in
from domain.audit import log
from domain.core.errors import NotFound, RateLimited, Unauthenticated, Unavailable, stored_sentence
from domain.core.principal import NOBODY, Principal
from domain.core.rations import ration_requests
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity.sign_ins import KEY_PREFIX

T = TypeVar("T")


class Context:
    """Holds no session: resolvers run side by side, and each opens a short transaction of its own."""

    def __init__(self, runtime: Runtime, caller: Caller) -> None:
        self.runtime, self.caller = runtime, caller
        self.connection_params: Mapping[str, Any] | None = None  # Strawberry fills it in on a socket
        self.has_mutated = False
        self._principal: Principal | None = None
        self._asked_at = now()
        self._authenticating = asyncio.Lock()
        self._loader: DataLoader[Wanted, Any] | None = None

    async def principal(self) -> Principal:
        async with self._authenticating:
            if self._principal is None:
                self._principal = await self.caller.principal(self.runtime)
            return self._principal

    def begin_afresh(self) -> None:
        """A socket outlives sign-outs and changes of role, so it authenticates again for each result."""
        self._principal, self._asked_at = None, now()

    @asynccontextmanager
    async def public_work(self, *, is_timed: bool = True) -> AsyncIterator[UnitOfWork]:
        """For the few things that a guest may do."""
        before = await self.principal()
        seconds = self.runtime.settings.request_timeout_seconds
        async with self.runtime.work(before) as work:
            work.asked_at, work.address = self._asked_at, self.caller.address
            try:
                async with asyncio.timeout(seconds if is_timed else None) as limit:
                    yield work
            except TimeoutError:
                if limit.expired():
                    raise Unavailable(
                        "This took longer than {limit} s, so we stopped it.", limit=f"{seconds:g}"
                    ) from None
                raise
        if work.principal is not before:  # signing in or joining widens what the rest of the operation sees
            self._principal = work.principal

    @asynccontextmanager
    async def work(self, *, is_timed: bool = True) -> AsyncIterator[UnitOfWork]:
        """An upload is not timed as a whole. The guard ends one that falls silent."""
        await self.require_sign_in()
        async with self.public_work(is_timed=is_timed) as work:
            yield work

    async def require_sign_in(self) -> None:
        if (await self.principal()).is_guest:
            if self.caller.credential and self.caller.credential[1].startswith(KEY_PREFIX):
                raise Unauthenticated("This API key is unknown, revoked or expired.")
            raise Unauthenticated("Sign in to continue.")

    async def ration(self, action: str) -> None:
        """Counts a request against the caller's rate limit."""
        if self.runtime.settings.rate_limits:
            try:
                await ration_requests(self.runtime, await self.principal(), self.caller.address)
            except RateLimited as error:
                await self.note_refusal(action, error)
                raise

    async def note_refusal(self, action: str, error: Any) -> None:
        await log.note_refusal(self.runtime, await self.principal(), self.caller.address, action, error)

    async def load(self, fetch: Fetch[T], key: UUID | None) -> T | None:
        """One row, by a domain function that is called once for all the keys that are asked for together."""
        self._loader = self._loader or loader_in(self.work)
        return None if key is None else await self._loader.load((fetch, key))

    async def load_required(self, fetch: Fetch[T], key: UUID) -> T:
        row = await self.load(fetch, key)
        if row is None:
            raise NotFound("This has just been deleted, or you no longer have access to it.")
        return row

    def sentence(self, stored: dict[str, Any]) -> str:
        return stored_sentence(stored, self.caller.language)

    def link(self, path: str) -> str:
        return (self.runtime.settings.public_url or self.caller.origin) + path


Info = strawberry.Info[Context, None]


def parse_id(value: str) -> UUID:
    """A malformed id names nothing, so it fails as any unknown one does."""
    try:
        return UUID(value)
    except ValueError:
        return NOBODY


def parse_optional_id(value: str | None) -> UUID | None:
    return None if value is None else parse_id(value)
