from urllib.parse import urlsplit
from uuid import uuid4

import structlog
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from api.http.requests import error_response
from domain.core.errors import Forbidden
from domain.core.settings import Settings, is_loopback

_HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "SAMEORIGIN", "Referrer-Policy": "same-origin"}


class Guard:
    """Keeps other sites' pages out, on sockets too, and gives each request an id for the logs."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_host = urlsplit(settings.public_url).netloc.lower() if settings.public_url else None
        self._is_local = not settings.is_exposed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if not self._is_ours(Headers(scope=scope)):
            refusal = Forbidden("This request came through another address. Its admin can set COURSEWRIGHT_PUBLIC_URL.")
            answer = error_response(Request(scope), refusal) if scope["type"] == "http" else WebSocketClose(1008)
            return await answer(scope, receive, send)
        request_id = uuid4().hex[:16]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**_HEADERS, "X-Request-Id": request_id})
            await send(message)

        with structlog.contextvars.bound_contextvars(request=request_id):
            return await self._app(scope, receive, send_with_headers)

    def _is_ours(self, headers: Headers) -> bool:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            # A site can point its own name at 127.0.0.1, and its pages would then count as same-origin.
            if self._is_local and not is_loopback(urlsplit(f"//{host}").hostname or ""):
                return False
            return origin is None or urlsplit(origin).netloc.lower() in (host, self._public_host)
        except ValueError:
            return False
