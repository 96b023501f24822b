from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import Message

from api.core.caller import Caller
from api.core.context import Context
from api.core.errors import describe
from domain.audit import log
from domain.core.errors import DomainError, RateLimited, TimedOut, TooLarge
from domain.core.failures import explain

MAX_JSON_BYTES = 2**20


def context_of(request: Request) -> Context:
    return Context(request.app.state.runtime, Caller.of(request))


def bounded(request: Request, limit: int = MAX_JSON_BYTES, refusal: DomainError | None = None) -> Request:
    """The same request, refused as soon as its body is known to pass the limit."""
    refusal = refusal or TooLarge("This request is too large.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise refusal
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return Request(request.scope, receive)


def error_response(request: Request, error: Exception) -> JSONResponse:
    refusal = explain(TimedOut("The request didn't arrive whole.") if isinstance(error, ClientDisconnect) else error)
    wait = {"Retry-After": str(refusal.values["seconds"])} if isinstance(refusal, RateLimited) else None
    return JSONResponse({"errors": [describe(refusal, Caller.of(request).language)]}, refusal.http_status, wait)


async def refuse(request: Request, error: Exception) -> JSONResponse:
    if log.is_recorded(error):
        route = getattr(request.scope.get("route"), "path", "")
        await context_of(request).note_refusal(f"{request.method} {route}", error)
    return error_response(request, error)
