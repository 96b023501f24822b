import asyncio
import re
from contextlib import nullcontext
from urllib.parse import urlsplit
from uuid import uuid4

import structlog
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from api.core import metrics
from api.http import framing
from api.http.requests import error_response
from domain.core.errors import Forbidden
from domain.core.settings import Settings, is_loopback

_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
_LAUNCH = re.compile("/lti/[^/]+/(login|launch)")  # which another site's page posts to, and which check for themselves


class Guard:
    """Keeps other sites' pages out, on sockets too, and gives each request an id and a patience."""

    def __init__(self, app: ASGIApp, settings: Settings, page_policy: str) -> None:
        self._app, self._page_policy = app, page_policy
        self._public_host = urlsplit(settings.public_url).netloc.lower() if settings.public_url else None
        self._patience = settings.request_timeout_seconds
        self._is_local = not settings.is_exposed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if not self._is_ours(headers := Headers(scope=scope), scope["path"]):
            refusal = Forbidden("This request came through another address. Its admin can set COURSEWRIGHT_PUBLIC_URL.")
            answer = error_response(Request(scope), refusal) if scope["type"] == "http" else WebSocketClose(1008)
            return await answer(scope, receive, send)
        request_id = uuid4().hex[:16]
        is_receiving = scope["type"] == "http"

        async def receive_in_time() -> Message:
            nonlocal is_receiving
            try:
                async with asyncio.timeout(self._patience if is_receiving else None):
                    message = await receive()
            except TimeoutError:
                return {"type": "http.disconnect"}
            is_receiving &= message.get("more_body", False)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = MutableHeaders(scope=message)
                own.update({**_HEADERS, "X-Request-Id": request_id})
                metrics.RESPONSES.labels(message["status"]).inc()
                policy = own.get("content-security-policy", "")
                if "sandbox" not in policy and own.get("content-type", "").startswith("text/html"):
                    own.append("Content-Security-Policy", self._page_policy)
                if "frame-ancestors" not in policy:
                    own.append(*framing.rule_for(headers))
            await send(message)

        counting = metrics.SOCKETS.track_inprogress() if scope["type"] == "websocket" else nullcontext()
        with counting, structlog.contextvars.bound_contextvars(request=request_id):
            return await self._app(scope, receive_in_time, send_with_headers)

    def _is_ours(self, headers: Headers, path: str) -> bool:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            # A site can point its own name at 127.0.0.1, and its pages would then count as same-origin.
            if self._is_local and not is_loopback(urlsplit(f"//{host}").hostname or ""):
                return False
            return (
                origin is None
                or bool(_LAUNCH.fullmatch(path))
                or urlsplit(origin).netloc.lower() in (host, self._public_host)
            )
        except ValueError:
            return False
