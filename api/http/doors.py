"""Ways in from elsewhere: OpenID Connect, LTI launches, and partners' sign-in links. A browser is on the other end."""

import re
from collections.abc import Awaitable, Callable, Mapping
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from api.core.context import Context, parse_id
from api.http import framing, session
from api.http.requests import bounded, context_of
from domain.audit import log
from domain.audit.entities import AuditEvent
from domain.core.errors import DomainError, RateLimited
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.lti import launching, platforms
from domain.partners import students
from domain.sso import signing_in

_STATE_COOKIE, _LAUNCH_COOKIE = "coursewright_sso", "coursewright_lti_"
_OWN_PATH = re.compile(r"/(?!/)[\w/?=&%.-]*", re.ASCII)
_REFUSAL = Template(Path(__file__).with_name("refusal.html").read_text(encoding="utf-8"))

Door = Callable[[Request, UnitOfWork], Awaitable[Response]]


def _route(path: str, method: str, door: Door, methods: tuple[str, ...] = ("GET",)) -> Route:
    async def endpoint(request: Request) -> Response:
        context = context_of(request)
        try:
            await context.ration(method)
            async with context.public_work() as work:
                response = await door(request, work)
        except DomainError as error:
            response = await _refusal(context, method, error)
        response.headers["Cache-Control"] = "no-store"
        return response

    return Route(path, endpoint, methods=list(methods))


async def _refusal(context: Context, method: str, error: DomainError) -> Response:
    if not isinstance(error, RateLimited):
        async with context.public_work() as work:
            await log.record(work, AuditEvent.SIGN_IN_FAILED, method, details={"code": error.code})
    language = context.caller.language
    words = {
        "language": language,
        "title": translate("You couldn't be signed in", language),
        "reason": error.sentence(language),
        "onward": translate("Open Coursewright", language),
    }
    page = _REFUSAL.substitute({name: escape(each) for name, each in words.items()})
    return HTMLResponse(
        page, error.http_status, {"Content-Security-Policy": "frame-ancestors *"}
    )  # it has nothing to click on


def _next(request: Request) -> str:
    wanted = request.query_params.get("next", "")
    return wanted if _OWN_PATH.fullmatch(wanted) else "/"


async def _leave(request: Request, work: UnitOfWork) -> Response:
    """Linking is a POST, which another site's page can't send."""
    provider_id = parse_id(request.path_params["id"])
    departure = await signing_in.begin(work, provider_id, _next(request), links=request.method == "POST")
    response = RedirectResponse(departure.url, 303)
    response.set_cookie(
        _STATE_COOKIE,
        departure.state,
        signing_in.SECONDS,
        path="/sso",
        httponly=True,
        secure=session.is_secure(request),
    )
    return response


async def _come_back(request: Request, work: UnitOfWork) -> Response:
    organization_id, state = parse_id(request.path_params["id"]), request.cookies.get(_STATE_COOKIE)
    arrival = await signing_in.finish(
        work, organization_id, request.query_params, state, context_of(request).caller.language
    )
    response = RedirectResponse(arrival.next_path, 303)
    if arrival.tokens:
        await session.set_cookie(request, response, work, arrival.tokens.refresh)
    return response


async def _by_link(request: Request, work: UnitOfWork) -> Response:
    tokens, response = await students.redeem(work, request.path_params["ticket"]), RedirectResponse(_next(request), 303)
    await session.set_cookie(request, response, work, tokens.refresh)
    return response


async def _fields(request: Request) -> Mapping[str, str]:
    return {**request.query_params, **dict(parse_qsl((await bounded(request).body()).decode(errors="replace")))}


async def _begin_launch(request: Request, work: UnitOfWork) -> Response:
    departure = await launching.begin(work, parse_id(request.path_params["id"]), await _fields(request))
    response = RedirectResponse(departure.url, 303)
    # A cookie for each launch, since one page may frame several.
    framing.set_across_sites(response, _LAUNCH_COOKIE + departure.state, "1", signing_in.SECONDS, "/lti")
    return response


async def _launch(request: Request, work: UnitOfWork) -> Response:
    reply = await _fields(request)
    cookie, language = _LAUNCH_COOKIE + reply.get("state", ""), context_of(request).caller.language
    launch = await launching.finish(
        work, parse_id(request.path_params["id"]), reply, cookie in request.cookies, language
    )
    response = RedirectResponse(launch.path, 303)
    framing.set_across_sites(response, cookie, "", 0, "/lti")
    framing.allow(response, launch.platform_urls)
    if launch.tokens:
        await session.set_cookie(request, response, work, launch.tokens.refresh)
    return response


async def _our_keys(request: Request) -> Response:
    async with context_of(request).public_work() as work:
        platform = await platforms.find(work, parse_id(request.path_params["id"]))
    return JSONResponse({"keys": [platforms.key_of(work.runtime.keys, platform).as_dict(private=False)]})


ROUTES = [
    _route("/sso/{id}/start", "oidc", _leave, ("GET", "POST")),
    _route("/sso/{id}/callback", "oidc", _come_back),
    _route("/enter/{ticket}", "partner", _by_link),
    _route("/lti/{id}/login", "lti", _begin_launch, ("GET", "POST")),
    _route("/lti/{id}/launch", "lti", _launch, ("POST",)),
    Route("/lti/{id}/keys", _our_keys),
]
