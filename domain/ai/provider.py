"""One streamed call through litellm."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import cache
from typing import Any

import structlog

from domain.ai.metering import Meter
from domain.ai.model_choice import Model
from domain.core.errors import Unavailable

Messages = list[dict[str, Any]]

log = structlog.get_logger()


class ProviderError(Unavailable):
    is_worth_retrying = False


class ProviderHiccup(ProviderError):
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
    meter: Meter, model: Model, messages: Messages, schema: dict[str, Any], max_tokens: int
) -> AsyncGenerator[str]:
    """Yields the reply so far. What was spent is metered even if the caller stops listening."""
    await meter.work.commit()
    litellm = await asyncio.to_thread(load_litellm)
    timeout = meter.work.runtime.settings.model_timeout_seconds
    deadline = asyncio.get_running_loop().time() + timeout
    chunks: list[Any] = []
    text = ""
    try:
        async with asyncio.timeout_at(deadline):
            stream = await litellm.acompletion(
                model=model.name,
                api_base=model.url,
                # Without a key of its own, litellm would send a hosted provider's key to a self-hosted address.
                api_key=model.key or ("unused" if model.url else None),
                messages=messages,
                response_format={"type": "json_schema", "json_schema": {"name": meter.task, "schema": schema}},
                temperature=0,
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
        raise _explain(litellm, error) from None
    finally:
        if chunks:
            await _record(litellm, meter, model, litellm.stream_chunk_builder(chunks, messages=messages))


async def _record(litellm: Any, meter: Meter, model: Model, response: Any) -> None:
    usage, cost = response.usage, 0.0
    with suppress(Exception):  # litellm raises a bare Exception for a model that has no price
        cost = litellm.completion_cost(completion_response=response, model=model.name)
    cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
    await meter.record(model.name, usage.prompt_tokens, usage.completion_tokens, cached, cost)


def _explain(litellm: Any, error: Exception) -> ProviderError:
    if isinstance(error, TimeoutError | litellm.Timeout):
        return ProviderError("The language model took too long to answer.")
    match getattr(error, "status_code", 500):
        case 401 | 403:
            return ProviderError("The model's provider refused the API key.")
        case 402:
            return ProviderError("The account with the model's provider is out of credit.")
        case 400 | 404 | 422:
            return ProviderError("The provider doesn't know this model, or refused the request. Check its name.")
        case 429:
            return ProviderHiccup("The model's provider is limiting our requests.")
        case _:
            return ProviderHiccup("The language model couldn't be reached. Check its address and API key.")
