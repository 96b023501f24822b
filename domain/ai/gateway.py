"""Callers name a task and a JSON Schema. The gateway routes, retries, validates, asks for a repair, and meters."""

import asyncio
import base64
import json
import random
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from pydantic_core import from_json

from domain.ai import provider, rests
from domain.ai.metering import STUDENTS_TASKS, Meter
from domain.ai.models import Model, Tier
from domain.ai.provider import Messages, OverAllowance, ProviderError
from domain.ai.routing import Route

RETRY_PAUSES_SECONDS = (0.5, 2.0)
REST_SECONDS = 30
VARIED_TEMPERATURE = 0.7


@dataclass(frozen=True)
class Task:
    prompt: Path  # its name carries its version, as in answer.v1.md
    schema: dict[str, Any]
    max_tokens: int = 1024
    tier: Tier = Tier.STANDARD
    patience_seconds: float = 8  # the longest Retry-After that is waited out


@dataclass(frozen=True)
class Question:
    """It travels as JSON in a message of its own, so that nobody's text can pose as our instructions."""

    data: Mapping[str, Any]
    shared: Mapping[str, Any] | None = None  # what many questions have in common; sent first, to be cached
    picture: bytes | None = None  # a JPEG
    is_repeat: bool = False  # the last reply did not satisfy, so another wording is wanted


@dataclass(frozen=True)
class Draft:
    """Until it is final, a document holds only the values finished so far, and has not been validated."""

    document: dict[str, Any]
    is_final: bool
    model: str


def object_with(**properties: dict[str, Any]) -> dict[str, Any]:
    """The JSON Schema of an object that has exactly these properties."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def messages_for(model: Model, task: Task, question: Question) -> Messages:
    instructions = f"{task.prompt.read_text(encoding='utf-8')}\nReply with JSON that fits: {json.dumps(task.schema)}"
    asked = json.dumps(question.data, ensure_ascii=False)
    before: list[dict[str, Any]] = []
    if question.shared is not None:
        # Other providers cache a repeated beginning unasked.
        marker = {"cache_control": {"type": "ephemeral"}} if "claude" in model.name else {}
        before.append({"type": "text", "text": json.dumps(question.shared, ensure_ascii=False), **marker})
    if question.picture is not None:
        address = f"data:image/jpeg;base64,{base64.b64encode(question.picture).decode()}"
        before.append({"type": "image_url", "image_url": {"url": address}})
    content = [*before, {"type": "text", "text": asked}] if before else asked
    return [{"role": "system", "content": instructions}, {"role": "user", "content": content}]


def valid_document(task: Task, reply: str) -> dict[str, Any] | None:
    document = _read(reply, partial=False)
    return document if Draft202012Validator(task.schema).is_valid(document) else None


async def stream(meter: Meter, route: Route, task: Task, question: Question) -> AsyncGenerator[Draft]:
    """Once the allowance is spent, a student gets a cheaper model for as long as its grace lasts."""
    try:
        async with aclosing(_along(meter, route, task, question)) as drafts:
            async for draft in drafts:
                yield draft
    except OverAllowance:
        cheaper = [each for each in route if each.small_name or each.is_local]
        if not (cheaper and meter.task in STUDENTS_TASKS):
            raise
        stepped_down = _along(replace(meter, uses_grace=True), cheaper, replace(task, tier=Tier.SMALL), question)
        async with aclosing(stepped_down) as drafts:
            async for draft in drafts:
                yield draft


async def _along(meter: Meter, route: Route, task: Task, question: Question) -> AsyncGenerator[Draft]:
    """From the first model of the route that manages it. If none does, the error is the first one's."""
    runtime, failures = meter.work.runtime, []
    for model in (each.at(task.tier) for each in route):
        if cause := await rests.cause(runtime, model):
            failures.append(ProviderError(cause["template"], **cause["values"]))
            continue
        try:
            async with aclosing(_validated(meter, model, task, question)) as drafts:
                async for draft in drafts:
                    yield draft
            return
        except OverAllowance:
            raise
        except ProviderError as error:
            failures.append(error)
            if error.is_outage:
                await rests.begin(runtime, model, error, error.retry_after or REST_SECONDS)
    raise failures[0] if failures else ProviderError("No language model may be used for this organisation.")


async def complete(meter: Meter, route: Route, task: Task, question: Question) -> Draft:
    return [draft async for draft in stream(meter, route, task, question) if draft.is_final][-1]


async def _validated(meter: Meter, model: Model, task: Task, question: Question) -> AsyncGenerator[Draft]:
    messages = messages_for(model, task, question)
    for _ in ("first try", "repair"):
        reply = ""
        async with aclosing(_with_retries(meter, model, messages, task, question.is_repeat)) as replies:
            async for reply in replies:
                if document := _read(reply, partial=True):
                    yield Draft(document, is_final=False, model=model.name)
        document = _read(reply, partial=False)
        problem = best_match(Draft202012Validator(task.schema).iter_errors(document))
        if document is not None and problem is None:
            yield Draft(document, is_final=True, model=model.name)
            return
        complaint = problem.message if problem and document is not None else "it is not a complete JSON object"
        messages += [
            {"role": "assistant", "content": reply or "{}"},
            {"role": "user", "content": f"That reply is invalid: {complaint[:300]}. Send the corrected JSON alone."},
        ]
    raise ProviderError("The language model didn't reply in the form we asked for.")


async def _with_retries(
    meter: Meter, model: Model, messages: Messages, task: Task, is_varied: bool
) -> AsyncGenerator[str]:
    options = task.schema, task.max_tokens, VARIED_TEMPERATURE if is_varied else 0
    for pause in (*RETRY_PAUSES_SECONDS, None):
        try:
            async with aclosing(provider.stream_text(meter, model, messages, *options)) as replies:
                async for reply in replies:
                    yield reply
            return
        except ProviderError as error:
            if pause is None or not error.is_worth_retrying or (error.retry_after or 0) > task.patience_seconds:
                raise
            await asyncio.sleep(max(error.retry_after or 0, pause * random.uniform(0.75, 1.25)))


def _read(reply: str, *, partial: bool) -> dict[str, Any] | None:
    """Models like to wrap JSON in a code fence or a remark."""
    start = reply.find("{")
    if start < 0:
        return None
    try:
        document: dict[str, Any] = (
            from_json(reply[start:], allow_partial=True) if partial else json.JSONDecoder().raw_decode(reply, start)[0]
        )
    except ValueError:
        return None
    return document
