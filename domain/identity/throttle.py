import hashlib

from domain.core.errors import RateLimited
from domain.core.rations import count
from domain.core.runtime import Runtime

WINDOW_SECONDS = 300
# Multiples of the tries that one account gets from one address. A whole school may sit behind one address.
PER_ACCOUNT, PER_ADDRESS = 5, 20


class SignInThrottle:
    """Counts a try before the password is checked, so that parallel guesses cannot outrun the count."""

    def __init__(self, runtime: Runtime, email: str, address: str) -> None:
        self._redis, self._enabled = runtime.redis, runtime.settings.rate_limits
        account = hashlib.sha256(email.encode()).hexdigest()[:32]
        self._pair_key = f"coursewright:tries:{account}:{address}"
        self._tries = runtime.settings.sign_in_tries
        self._shared_limits = {
            f"coursewright:tries:{account}": self._tries * PER_ACCOUNT,
            f"coursewright:tries:{address}": self._tries * PER_ADDRESS,
        }

    async def count_try(self) -> None:
        if not self._enabled:
            return
        # The narrowest limit goes first: one blocked address must not use up the account's tries.
        for key, limit in {self._pair_key: self._tries, **self._shared_limits}.items():
            tries, wait = await count(self._redis, key, 1, WINDOW_SECONDS)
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
