"""The browser's sign-in: an HttpOnly cookie, which no script can read."""

from starlette.requests import Request
from starlette.responses import Response

from api.core.caller import SESSION_COOKIE
from api.http import framing
from api.http.requests import bounded, context_of
from domain.core.work import UnitOfWork
from domain.identity import sign_ins


async def open_session(request: Request) -> Response:
    """The body is a refresh token."""
    context = context_of(request)
    token = (await bounded(request).body()).decode(errors="replace").strip()
    response = Response(status_code=204)
    async with context.public_work() as work:
        await set_cookie(request, response, work, token)
    return response


async def set_cookie(request: Request, response: Response, work: UnitOfWork, refresh_token: str) -> None:
    cookie, seconds = await sign_ins.exchange_for_cookie(work, refresh_token), int(sign_ins.LIFETIME.total_seconds())
    if framing.is_framed_elsewhere(request):
        framing.set_across_sites(response, SESSION_COOKIE, cookie, seconds)
    else:
        response.set_cookie(SESSION_COOKIE, cookie, seconds, httponly=True, samesite="lax", secure=is_secure(request))


def is_secure(request: Request) -> bool:
    context = context_of(request)
    origin = request.headers.get("origin", "") if request.url.path == "/session" else ""
    return (origin or context.link("")).startswith("https:")


async def close_session(request: Request) -> Response:
    async with context_of(request).public_work() as work:
        await sign_ins.sign_out(work)
    response = Response(status_code=204)
    response.delete_cookie(SESSION_COOKIE, httponly=True)
    return response
