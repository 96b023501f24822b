"""Secrets that work once and briefly, such as the state of a sign-in that is under way elsewhere."""

import json
import secrets
from typing import Any

from domain.core.runtime import Runtime


async def issue(runtime: Runtime, purpose: str, content: dict[str, Any], seconds: int) -> str:
    ticket = secrets.token_hex(24)
    await runtime.redis.set(_key(runtime, purpose, ticket), json.dumps(content), ex=seconds)
    return ticket


async def read(runtime: Runtime, purpose: str, ticket: str, *, spend: bool = True) -> dict[str, Any] | None:
    key = _key(runtime, purpose, ticket)
    stored = await (runtime.redis.getdel(key) if spend else runtime.redis.get(key))
    return dict(json.loads(stored)) if stored else None


def _key(runtime: Runtime, purpose: str, ticket: str) -> str:
    return f"coursewright:ticket:{runtime.keys.password(f'ticket:{purpose}:{ticket!a}')}"
