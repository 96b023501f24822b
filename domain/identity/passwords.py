import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from zxcvbn import zxcvbn

from domain.core.errors import Invalid

MIN_LENGTH = 10
MAX_LENGTH = 256
MIN_STRENGTH = 2  # on zxcvbn's scale of 0 to 4: more than a million guesses
STRENGTH_WINDOW = 64  # zxcvbn slows sharply on longer input

_hasher = PasswordHasher()
# Each hash holds 64 MB, so a rush of sign-ins must queue.
_pool = ThreadPoolExecutor(max_workers=2, thread_name_prefix="argon2")


async def hash_new_password(password: str, *, personal_words: list[str]) -> str:
    if len(password) < MIN_LENGTH:
        raise Invalid("The password needs at least {limit} characters.", field="password", limit=MIN_LENGTH)
    if len(password) > MAX_LENGTH:
        raise Invalid("This is too long: the limit is {limit} characters.", field="password", limit=MAX_LENGTH)
    # zxcvbn keeps the personal words in a global, so it stays on the event loop's thread.
    if zxcvbn(password[:STRENGTH_WINDOW], user_inputs=personal_words)["score"] < MIN_STRENGTH:
        raise Invalid("That password is too easy to guess. A few unrelated words work well.", field="password")
    return await asyncio.get_running_loop().run_in_executor(_pool, _hasher.hash, _as_bytes(password))


async def issue() -> tuple[str, str]:
    """A password that can be copied from paper, having no signs that look alike, and its hash."""
    password = "-".join("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(3))
    return password, await asyncio.get_running_loop().run_in_executor(_pool, _hasher.hash, _as_bytes(password))


async def password_matches(password: str, stored_hash: str | None) -> bool:
    """Takes as long for an unknown account as for a known one."""

    def verify() -> bool:
        try:
            return _hasher.verify(stored_hash or _decoy_hash(), _as_bytes(password)) and stored_hash is not None
        except VerificationError:
            return False

    return await asyncio.get_running_loop().run_in_executor(_pool, verify)


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they compose accented letters.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _decoy_hash() -> str:
    return _hasher.hash("no account has this password")
