"""Many questions at once through a provider's batch API, which costs half and may take a day."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx
import structlog

from domain.ai import gateway, provider
from domain.ai.metering import Meter
from domain.ai.models import Model
from domain.quotas import allowances

DISCOUNT = 0.5
_TIMEOUT = httpx.Timeout(120, connect=10)

log = structlog.get_logger()


@dataclass(frozen=True)
class _Reply:
    key: str
    text: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int


class _OpenAI:
    def __init__(self, model: Model) -> None:
        key = model.key or ("unused" if model.url else os.environ.get("OPENAI_API_KEY", ""))
        url = model.url or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
        self.http = httpx.AsyncClient(
            base_url=url or "https://api.openai.com/v1", headers={"Authorization": f"Bearer {key}"}, timeout=_TIMEOUT
        )

    async def submit(self, name: str, task: gateway.Task, conversations: Mapping[str, provider.Messages]) -> str:
        (await self.http.get("/batches", params={"limit": 1})).raise_for_status()  # most imitators have no such API
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": task.schema}}
        body = {"model": name, "response_format": shape, "max_completion_tokens": task.max_tokens}
        endpoint = "/v1/chat/completions"
        lines = "\n".join(
            json.dumps({"custom_id": key, "method": "POST", "url": endpoint, "body": body | {"messages": messages}})
            for key, messages in conversations.items()
        )
        sent = await self.http.post("/files", data={"purpose": "batch"}, files={"file": ("batch.jsonl", lines)})
        order = {
            "input_file_id": sent.raise_for_status().json()["id"],
            "endpoint": endpoint,
            "completion_window": "24h",
        }
        return str((await self.http.post("/batches", json=order)).raise_for_status().json()["id"])

    async def collect(self, batch_id: str) -> list[_Reply] | None:
        batch = (await self.http.get(f"/batches/{batch_id}")).raise_for_status().json()
        if batch["status"] not in ("completed", "failed", "expired", "cancelled"):
            return None
        replies = []
        if output := batch.get("output_file_id"):
            async for row in _rows(self.http, f"/files/{output}/content"):
                if (row.get("response") or {}).get("status_code") == 200:
                    body = row["response"]["body"]
                    usage, text = body["usage"], body["choices"][0]["message"]["content"] or ""
                    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
                    replies.append(
                        _Reply(row["custom_id"], text, usage["prompt_tokens"], usage["completion_tokens"], cached)
                    )
        for file_id in filter(None, (batch.get(f"{kind}_file_id") for kind in ("input", "output", "error"))):
            await self.http.delete(f"/files/{file_id}")  # they hold the material's text
        return replies


class _Anthropic:
    def __init__(self, model: Model) -> None:
        key = model.key or ("unused" if model.url else os.environ.get("ANTHROPIC_API_KEY", ""))
        self.http = httpx.AsyncClient(
            base_url=model.url or os.environ.get("ANTHROPIC_API_BASE") or "https://api.anthropic.com",
            headers={"x-api-key": key, "anthropic-version": "2023-06-01"},
            timeout=_TIMEOUT,
        )

    async def submit(self, name: str, task: gateway.Task, conversations: Mapping[str, provider.Messages]) -> str:
        requests = [
            {
                "custom_id": key,
                "params": {"model": name, "max_tokens": task.max_tokens, "system": system["content"], "messages": rest},
            }
            for key, (system, *rest) in conversations.items()
        ]
        sent = await self.http.post("/v1/messages/batches", json={"requests": requests})
        return str(sent.raise_for_status().json()["id"])

    async def collect(self, batch_id: str) -> list[_Reply] | None:
        path = f"/v1/messages/batches/{batch_id}"
        batch = (await self.http.get(path)).raise_for_status().json()
        if batch["processing_status"] != "ended":
            return None
        replies = []
        async for row in _rows(self.http, batch["results_url"]):
            if row["result"]["type"] == "succeeded":
                message = row["result"]["message"]
                usage, text = message["usage"], "".join(part.get("text", "") for part in message["content"])
                cached = usage.get("cache_read_input_tokens") or 0
                read = usage["input_tokens"] + cached + (usage.get("cache_creation_input_tokens") or 0)
                replies.append(_Reply(row["custom_id"], text, read, usage["output_tokens"], cached))
        await self.http.delete(path)
        return replies


_CLIENTS: dict[str, type[_OpenAI] | type[_Anthropic]] = {"openai": _OpenAI, "anthropic": _Anthropic}
_FAULTS = (httpx.HTTPError, ValueError, KeyError, TypeError)


async def submit(
    meter: Meter, model: Model, task: gateway.Task, questions: Mapping[str, gateway.Question]
) -> str | None:
    """The batch's id, or None if the provider offers no batches or refuses this one.

    Under a cap there are none, since a reservation can't be held for the day that one may take.
    """
    company, _, name = model.name.partition("/")
    if company not in _CLIENTS or (await allowances.of(meter.work, meter.organization_id)).cap is not None:
        return None
    await meter.work.commit()
    client = _CLIENTS[company](model)
    conversations = {key: gateway.messages_for(model, task, question) for key, question in questions.items()}
    try:
        async with client.http:
            return await client.submit(name, task, conversations)
    except _FAULTS as error:
        log.info("batch_not_taken", model=model.name, error=type(error).__name__)
        return None


async def collect(meter: Meter, model: Model, task: gateway.Task, batch_id: str) -> dict[str, dict[str, Any]] | None:
    """The valid replies by their questions' keys, or None while they must still be waited for."""
    await meter.work.commit()
    client = _CLIENTS[model.name.partition("/")[0]](model)
    try:
        async with client.http:
            replies = await client.collect(batch_id)
    except _FAULTS as error:
        log.warning("batch_not_collected", model=model.name, error=type(error).__name__)
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 0
        return None if isinstance(error, httpx.TransportError) or status == 429 or status >= 500 else {}
    if replies is None:
        return None
    await _record(meter, model, replies)
    documents = {reply.key: gateway.valid_document(task, reply.text) for reply in replies}
    return {key: document for key, document in documents.items() if document is not None}


async def _rows(http: httpx.AsyncClient, url: str) -> AsyncIterator[Any]:
    for line in (await http.get(url)).raise_for_status().content.splitlines():
        if line.strip():
            yield json.loads(line)


async def _record(meter: Meter, model: Model, replies: list[_Reply]) -> None:
    litellm, cost = await asyncio.to_thread(provider.load_litellm), 0.0
    with suppress(Exception):  # litellm raises a bare Exception for a model that has no price
        for reply in replies:
            prices = litellm.cost_per_token(
                model.name, reply.input_tokens, reply.output_tokens, cache_read_input_tokens=reply.cached_tokens
            )
            cost += DISCOUNT * sum(prices)
    await meter.record(
        model.name,
        sum(reply.input_tokens for reply in replies),
        sum(reply.output_tokens for reply in replies),
        sum(reply.cached_tokens for reply in replies),
        cost,
    )
