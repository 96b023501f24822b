import hashlib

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
            async with self._redis.pipeline() as pipe:
                pipe.set(key, 0, ex=WINDOW_SECONDS, nx=True)
                pipe.incr(key)
                pipe.ttl(key)
                _, tries, wait = await pipe.execute()
            if tries > limit:
                raise RateLimited("Too many sign-in attempts. Try again in {seconds} s.", seconds=max(wait, 1))

    async def forgive(self) -> None:
        if not self._enabled:
            return
        async with self._redis.pipeline() as pipe:
            pipe.delete(self._pair_key)
            for key in self._shared_limits:
                pipe.set(key, 1, ex=WINDOW_SECONDS, nx=True)
                pipe.decr(key)
            await pipe.execute()
