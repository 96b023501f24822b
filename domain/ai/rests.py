"""A model that has just failed is left alone for a while, so that each student does not wait to find that out."""

import json
from contextlib import suppress
from typing import Any

import redis

from domain.ai.models import Model
from domain.core.errors import DomainError
from domain.core.runtime import Runtime

MAX_SECONDS = 3600


async def begin(runtime: Runtime, model: Model, error: DomainError, seconds: float) -> None:
    if milliseconds := round(min(seconds, MAX_SECONDS) * 1000):
        with suppress(redis.RedisError):
            await runtime.redis.set(_key(model), json.dumps(error.stored()), px=milliseconds)


async def end(runtime: Runtime, model: Model) -> None:
    with suppress(redis.RedisError):
        await runtime.redis.delete(_key(model))


async def cause(runtime: Runtime, model: Model) -> dict[str, Any] | None:
    """The stored error, while the model rests."""
    with suppress(redis.RedisError):
        return dict(json.loads(stored)) if (stored := await runtime.redis.get(_key(model))) else None
    return None


def _key(model: Model) -> str:
    return f"coursewright:resting:{model.fingerprint}"
