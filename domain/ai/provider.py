"""One streamed call through litellm."""

import asyncio
import json
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import structlog

from domain.ai.metering import Meter
from domain.ai.models import Model, ollama_name
from domain.core.errors import Unavailable
from domain.core.tables import now

Messages = list[dict[str, Any]]

_UNPAID = ("insufficient_quota", "exceeded your current quota", "credit balance is too low")  # sent as 429 and 400

log = structlog.get_logger()

USUAL_REPLY = 1024  # tokens. A model on this machine is given longer for more.


class ProviderError(Unavailable):
    is_worth_retrying = False
    is_outage = False  # the next request would fare no better
    retry_after: float | None = None


class OverAllowance(ProviderError):
    pass


class ProviderOutage(ProviderError):
    is_outage = True


class ProviderHiccup(ProviderOutage):
    is_worth_retrying = True


@cache
def load_litellm() -> Any:
    """Imported on first use, since it takes seconds and most processes never need it."""
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # or it downloads a price list
    os.environ["LITELLM_MODE"] = "PRODUCTION"  # or it loads any .env file that it finds
    import litellm

    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    return litellm


async def stream_text(
    meter: Meter, model: Model, messages: Messages, schema: dict[str, Any], max_tokens: int, temperature: float
) -> AsyncGenerator[str]:
    """Yields the reply so far. What was spent is metered even if the caller stops listening."""
    await meter.work.commit()
    litellm = await asyncio.to_thread(load_litellm)
    tokens, cost = _most_used(litellm, model, messages, max_tokens)
    await meter.admit(tokens, cost)
    await meter.work.commit()
    async with meter.reserving(max(tokens, _bytes_in(messages, schema) + max_tokens)) as has_room:
        if not has_room:
            raise OverAllowance("This month's AI allowance is used up, so no language model was asked.")
        async with aclosing(_stream(litellm, meter, model, messages, schema, max_tokens, temperature)) as replies:
            async for reply in replies:
                yield reply


async def _stream(
    litellm: Any,
    meter: Meter,
    model: Model,
    messages: Messages,
    schema: dict[str, Any],
    max_tokens: int,
    temperature: float,
) -> AsyncGenerator[str]:
    settings = meter.work.runtime.settings
    timeout = settings.model_timeout_seconds * (max(max_tokens / USUAL_REPLY, 1) if model.is_local else 1)
    deadline = asyncio.get_running_loop().time() + timeout
    chunks: list[Any] = []
    text = ""
    try:
        async with asyncio.timeout_at(deadline):
            stream = await litellm.acompletion(
                model=f"ollama_chat/{ollama_name(settings)}" if model.is_local else model.name,
                api_base=model.url,
                # Without a key of its own, litellm would send a hosted provider's key to a self-hosted address.
                api_key=model.key or ("unused" if model.url else None),
                messages=messages,
                response_format={"type": "json_schema", "json_schema": {"name": meter.task, "schema": schema}},
                temperature=temperature,
                max_tokens=max_tokens,
                stream=True,
                stream_options={"include_usage": True},
                timeout=timeout,
                max_retries=0,
                drop_params=True,
            )
        while True:
            async with asyncio.timeout_at(deadline):
                chunk = await anext(stream, None)
            if chunk is None:
                return
            chunks.append(chunk)
            if chunk.choices and chunk.choices[0].delta.content:
                text += chunk.choices[0].delta.content
                yield text
    except Exception as error:
        detail = str(error).replace(model.key, "***") if model.key else str(error)
        log.warning("model_call_failed", model=model.name, error=f"{type(error).__name__}: {detail[:500]}")
        refusal = _explain(litellm, error)
        refusal.retry_after = _retry_after(error)
        raise refusal from None
    finally:
        if chunks:
            await _record(litellm, meter, model, litellm.stream_chunk_builder(chunks, messages=messages))


def _bytes_in(messages: Messages, schema: dict[str, Any]) -> int:
    """No tokeniser makes more tokens than this of their text, and the cap must hold for any."""
    parts = (part for each in messages for part in (each["content"] if isinstance(each["content"], list) else [each]))
    return len(
        json.dumps([schema, *(each.get("text") or each.get("content") for each in parts)], ensure_ascii=False).encode(
            errors="replace"
        )
    )


def _most_used(litellm: Any, model: Model, messages: Messages, max_tokens: int) -> tuple[int, float]:
    """Tokens and dollars. Tokenisers differ, so the prompt is counted high."""
    prompt, cost = int(1.3 * litellm.token_counter(messages=messages, use_default_image_token_count=True)), 0.0
    with suppress(Exception):
        cost = sum(litellm.cost_per_token(model=model.name, prompt_tokens=prompt, completion_tokens=max_tokens))
    return prompt + max_tokens, cost


async def _record(litellm: Any, meter: Meter, model: Model, response: Any) -> None:
    usage, cost = response.usage, 0.0
    with suppress(Exception):  # litellm raises a bare Exception for a model that has no price
        cost = litellm.completion_cost(completion_response=response, model=model.name)
    cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
    await meter.record(model.name, usage.prompt_tokens, usage.completion_tokens, cached, cost)


def _explain(litellm: Any, error: Exception) -> ProviderError:
    if isinstance(error, TimeoutError | litellm.Timeout):
        return ProviderOutage("The language model took too long to answer.")
    is_unpaid = any(sign in str(error) for sign in _UNPAID)
    match 402 if is_unpaid else getattr(error, "status_code", 500):
        case 401 | 403:
            return ProviderOutage("The model's provider refused the API key.")
        case 402:
            return ProviderOutage("The account with the model's provider is out of credit.")
        case 400 | 404 | 422:
            return ProviderError("The provider doesn't know this model, or refused the request. Check its name.")
        case 429:
            return ProviderHiccup("The model's provider is limiting our requests.")
        case _:
            return ProviderHiccup("The language model couldn't be reached. Check its address and API key.")


def _retry_after(error: BaseException | None) -> float | None:
    """In seconds. litellm keeps the headers in several places, or only on the error that it replaced."""
    while error:
        places = (error, "litellm_response_headers"), (error, "headers"), (getattr(error, "response", None), "headers")
        for holder, name in places:
            if asked := (getattr(holder, name, None) or {}).get("retry-after"):
                with suppress(ValueError):
                    return max(0.0, float(asked))
                with suppress(ValueError, TypeError):
                    return max(0.0, (parsedate_to_datetime(asked) - now()).total_seconds())
        error = error.__cause__ or error.__context__
    return None
