"""Finished replies, kept in Redis for an hour, encrypted. The key holds everything that could change one."""

import json
from contextlib import suppress
from typing import Any

import redis
from cryptography.fernet import InvalidToken

from domain.tutor.inquiry import Inquiry

SECONDS = 3600
FORMAT = 3  # raise it when a prompt or a stored reply changes
_PURPOSE = "answer-cache"
_SETTINGS = {"embedding_model", "rerank_model", "reader_model", "entailment_model", "answer_threshold", "local_model"}


async def recall(inquiry: Inquiry) -> dict[str, Any] | None:
    runtime = inquiry.meter.work.runtime
    with suppress(redis.RedisError, InvalidToken):
        if sealed := await runtime.redis.get(_key(inquiry)):
            return dict(json.loads(runtime.keys.cipher(_PURPOSE).decrypt(sealed)))
    return None


async def keep(inquiry: Inquiry, kept: dict[str, Any]) -> None:
    runtime = inquiry.meter.work.runtime
    with suppress(redis.RedisError):
        sealed = runtime.keys.cipher(_PURPOSE).encrypt(json.dumps(kept).encode())
        await runtime.redis.set(_key(inquiry), sealed, ex=SECONDS)


def _key(inquiry: Inquiry) -> str:
    """The editions are those that this student may see, so an author's reply reaches them only if it used no more."""
    reply, runtime = inquiry.reply, inquiry.meter.work.runtime
    parts = [
        FORMAT,
        reply.conversation.corpus_id,
        inquiry.scope.edition_ids,
        inquiry.mode,
        inquiry.tuning.stored(),
        [(turn.question, turn.reply.text, turn.reply.message.understood_as) for turn in reply.history],
        reply.question.split(),
        (inquiry.language, inquiry.spoken),
        inquiry.student if inquiry.route else None,
        [(model.fingerprint, model.small_name, model.strong_name) for model in inquiry.route],
        runtime.settings.model_dump(include=_SETTINGS),
    ]
    return f"coursewright:answer:{runtime.keys.derive(_PURPOSE + json.dumps(parts, default=str)).hex()}"
