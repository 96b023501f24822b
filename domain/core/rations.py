"""Rate limits: counts in Redis, over fixed windows."""

import hashlib
import math
from contextlib import suppress

import redis
from redis.asyncio import Redis

from domain.core.errors import RateLimited
from domain.core.principal import Principal
from domain.core.runtime import Runtime


async def count(store: Redis, key: str, more: int, window_seconds: int) -> tuple[int, int]:
    """The total in this window, and the seconds until it ends."""
    async with store.pipeline() as pipe:
        pipe.set(key, 0, ex=window_seconds, nx=True)
        pipe.incrby(key, more)
        pipe.ttl(key)
        _, total, wait = await pipe.execute()
    return total, max(wait, 1)


async def ration_mail(runtime: Runtime, subject: str, *, times: int = 1, more: int = 1) -> None:
    """So that nobody can use us to flood a mailbox. `subject` is whatever the limit is on."""
    if runtime.settings.rate_limits:
        key = f"coursewright:mails:{hashlib.sha256(subject.encode()).hexdigest()[:32]}"
        sent, wait = await count(runtime.redis, key, more, 3600)
        if sent > times * runtime.settings.mails_per_hour:
            raise RateLimited("That is too many emails for now. Try again in {seconds} s.", seconds=wait)


async def ration_requests(runtime: Runtime, principal: Principal, address: str) -> None:
    who = address if principal.is_guest else principal.user_id
    if wait := await wait_for(runtime, f"requests:{who}", runtime.settings.requests_per_minute, 60):
        raise RateLimited("That is too many requests for now. Try again in {seconds} s.", seconds=wait)


async def ration_questions(runtime: Runtime, principal: Principal) -> None:
    settings = runtime.settings
    limit = settings.author_questions_per_minute if principal.is_staff else settings.questions_per_minute
    if wait := await wait_for(runtime, f"questions:{principal.user_id}", limit, 60):
        raise RateLimited(
            "You can send {limit} messages a minute. Try again in {seconds} s.", limit=limit, seconds=wait
        )


async def ration_uploads(runtime: Runtime, principal: Principal) -> None:
    settings = runtime.settings
    limit = settings.author_uploads_per_hour if principal.is_staff else settings.uploads_per_hour
    if wait := await wait_for(runtime, f"uploads:{principal.user_id}", limit, 3600):
        raise RateLimited(
            "You can upload {limit} files an hour. Try again in {minutes} min.",
            limit=limit,
            seconds=wait,
            minutes=math.ceil(wait / 60),
        )


async def wait_for(runtime: Runtime, subject: str, limit: int, window_seconds: int) -> int:
    """Counts one more, and gives the seconds to wait if that is too many. While Redis is away, lessons go on."""
    if runtime.settings.rate_limits:
        with suppress(redis.RedisError):
            total, wait = await count(runtime.redis, f"coursewright:rate:{subject}", 1, window_seconds)
            return wait if total > limit else 0
    return 0
