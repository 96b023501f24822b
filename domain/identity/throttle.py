import hashlib

from redis.asyncio import Redis

from domain.core.errors import RateLimited
from domain.core.runtime import Runtime

WINDOW_SECONDS = 300
TRIES_PER_ACCOUNT_AND_ADDRESS = 5
TRIES_PER_ACCOUNT = 25
TRIES_PER_ADDRESS = 100  # a whole school may sit behind one address


class SignInThrottle:
    """Counts a try before the password is checked, so that parallel guesses cannot outrun the count."""

    def __init__(self, runtime: Runtime, email: str, address: str) -> None:
        self._redis, self._enabled = runtime.redis, runtime.settings.rate_limits
        account = hashlib.sha256(email.encode()).hexdigest()[:32]
        self._pair_key = f"coursewright:tries:{account}:{address}"
        self._shared_limits = {
            f"coursewright:tries:{account}": TRIES_PER_ACCOUNT,
            f"coursewright:tries:{address}": TRIES_PER_ADDRESS,
        }

    async def count_try(self) -> None:
        if not self._enabled:
            return
        # The narrowest limit goes first: one blocked address must not use up the account's tries.
        for key, limit in {self._pair_key: TRIES_PER_ACCOUNT_AND_ADDRESS, **self._shared_limits}.items():
            tries, wait = await _count(self._redis, key, 1, WINDOW_SECONDS)
            if tries > limit:
                raise RateLimited("Too many sign-in attempts. Try again in {seconds} s.", seconds=wait)

    async def forgive(self) -> None:
        if not self._enabled:
            return
        async with self._redis.pipeline() as pipe:
            pipe.delete(self._pair_key)
            for key in self._shared_limits:
                pipe.set(key, 1, ex=WINDOW_SECONDS, nx=True)
                pipe.decr(key)
            await pipe.execute()


async def ration_mail(runtime: Runtime, subject: str, *, per_hour: int, count: int = 1) -> None:
    """So that nobody can use us to flood a mailbox. `subject` is whatever the limit is on."""
    if runtime.settings.rate_limits:
        key = f"coursewright:mails:{hashlib.sha256(subject.encode()).hexdigest()[:32]}"
        sent, wait = await _count(runtime.redis, key, count, 3600)
        if sent > per_hour:
            raise RateLimited("That is too many emails for now. Try again in {seconds} s.", seconds=wait)


async def _count(redis: Redis, key: str, more: int, window_seconds: int) -> tuple[int, int]:
    """The total in this window, and the seconds until it ends."""
    async with redis.pipeline() as pipe:
        pipe.set(key, 0, ex=window_seconds, nx=True)
        pipe.incrby(key, more)
        pipe.ttl(key)
        _, total, wait = await pipe.execute()
    return total, max(wait, 1)
