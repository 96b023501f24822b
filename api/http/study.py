"""A student's own files: a deck for Anki, the calendar feed, and their avatar."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id
from api.http.downloads import attachment_headers, send_file
from api.http.requests import context_of
from domain.core.principal import GUEST
from domain.profiles import avatars
from domain.study.cards import anki
from domain.study.plans import calendar


async def _deck(request: Request) -> Response:
    async with context_of(request).work() as work:
        title, package = await anki.package_of(work, parse_id(request.path_params["id"]))
    return Response(package, headers=attachment_headers(f"{title}.apkg"), media_type="application/octet-stream")


async def _calendar(request: Request) -> Response:
    context = context_of(request)
    async with context.runtime.work(GUEST) as work:
        feed = await calendar.feed(work, request.path_params["code"], context.link)
    return Response(feed, headers=attachment_headers("coursewright.ics"), media_type="text/calendar")


async def _avatar(request: Request) -> Response:
    async with context_of(request).work() as work:
        file = await avatars.file_of(work)
    return await send_file(request, file, "model/gltf-binary")


ROUTES = [
    Route("/decks/{id}.apkg", _deck),
    Route("/calendars/{code}.ics", _calendar),
    Route("/avatars/{id}.vrm", _avatar),
]
