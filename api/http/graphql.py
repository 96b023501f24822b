import json
from pathlib import Path

from cross_web import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from api.core.caller import Caller
from api.core.context import Context
from api.http import idempotency
from api.http.requests import bounded
from api.schema import schema
from domain.core.errors import Invalid

# Strawberry's own page loads GraphiQL from a CDN. This one's script is built with the UI.
_EXPLORER = Path(__file__).with_name("graphiql.html")


class GraphQLEndpoint(GraphQL[Context, None]):
    def __init__(self) -> None:
        super().__init__(schema, subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await super().__call__(scope, receive, send)
        try:
            request = bounded(Request(scope, receive))
            is_keyed = request.method == "POST" and idempotency.HEADER in request.headers
            response = await (idempotency.once(request, lambda: self.run(request)) if is_keyed else self.run(request))
        except HTTPException as error:
            raise Invalid("This isn't a GraphQL request: {reason}", reason=error.reason) from None
        return await response(scope, receive, send)

    def decode_json(self, data: str | bytes) -> object:
        """Strawberry takes for granted that a body is text, and that its JSON is an object."""
        try:
            document = json.loads(data)
        except (UnicodeDecodeError, RecursionError):
            document = None
        if not isinstance(document, dict):
            raise json.JSONDecodeError("expected an object", "", 0)
        return document

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        return getattr(request.state, "context", None) or Context(request.app.state.runtime, Caller.of(request))

    async def on_ws_connect(self, context: Context) -> None:
        payload = {name.lower(): value for name, value in (context.connection_params or {}).items()}
        context.caller = context.caller.with_authorization(payload.get("authorization"))

    async def render_graphql_ide(self, request: Request) -> Response:
        return HTMLResponse(_EXPLORER.read_bytes())
