"""The browser's sign-in: an HttpOnly cookie, which no script can read."""

from starlette.requests import Request
from starlette.responses import Response

from api.core.caller import SESSION_COOKIE
from api.http.requests import bounded, context_of
from domain.identity import sign_ins


async def open_session(request: Request) -> Response:
    """The body is a refresh token."""
    context = context_of(request)
    token = (await bounded(request).body()).decode(errors="replace").strip()
    async with context.public_work() as work:
        cookie = await sign_ins.exchange_for_cookie(work, token)
    response = Response(status_code=204)
    response.set_cookie(
        SESSION_COOKIE,
        cookie,
        max_age=int(sign_ins.LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.headers.get("origin", context.caller.origin).startswith("https:"),
    )
    return response


async def close_session(request: Request) -> Response:
    async with context_of(request).public_work() as work:
        await sign_ins.sign_out(work)
    response = Response(status_code=204)
    response.delete_cookie(SESSION_COOKIE, httponly=True)
    return response
