from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response

from api.http.requests import context_of
from domain.partners import idempotency

HEADER = "idempotency-key"


async def once(request: Request, answer: Callable[[], Awaitable[Response]]) -> Response:
    """A reply is kept only if its request wrote something, so one that was refused can be sent again."""
    context, key, body = context_of(request), request.headers[HEADER], await request.body()
    if (await context.principal()).is_guest:  # some clients put a key on every request, signing in included
        return await answer()
    async with context.work() as work:
        earlier = await idempotency.claim(work, key, body)
    if earlier is not None:
        return Response(earlier, media_type="application/json", headers={"Idempotent-Replayed": "true"})
    request.state.context, response = context_of(request), None
    try:
        response = await answer()
    finally:
        if response or not request.state.context.has_mutated:
            async with context.work() as work:
                await idempotency.settle(
                    work, key, bytes(response.body) if response and request.state.context.has_mutated else None
                )
    return response
