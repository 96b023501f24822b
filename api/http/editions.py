"""An edition's original, the form of it that a browser can show, its pictures and its captions."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id
from api.http.downloads import attachment_headers, send_file
from api.http.requests import context_of
from domain.materials import access, renditions
from domain.materials.captions import CaptionFormat, export_captions
from domain.materials.kinds import Format


async def _original(request: Request) -> Response:
    async with context_of(request).work() as work:
        edition = await access.edition_to_read(work, parse_id(request.path_params["id"]))
        file = await access.file_of(work, edition)
    return await send_file(
        request, file, "application/pdf" if edition.format is Format.PDF else "application/octet-stream"
    )


async def _view(request: Request) -> Response:
    async with context_of(request).work() as work:
        file, media_type = await renditions.view_of(work, parse_id(request.path_params["id"]))
    return await send_file(request, file, media_type)


async def _picture(request: Request) -> Response:
    async with context_of(request).work() as work:
        file = await renditions.picture_of(work, parse_id(request.path_params["id"]), request.path_params["number"])
    return await send_file(request, file, "image/jpeg")


async def _captions(request: Request) -> Response:
    kind = CaptionFormat(request.url.path.rpartition(".")[2])
    async with context_of(request).work() as work:
        name, text = await export_captions(work, parse_id(request.path_params["id"]), kind)
    media_type = "text/vtt" if kind is CaptionFormat.VTT else "application/x-subrip; charset=utf-8"
    return Response(text, headers=attachment_headers(name), media_type=media_type)


ROUTES = [
    Route("/editions/{id}/file", _original),
    Route("/editions/{id}/view", _view),
    Route("/editions/{id}/pictures/{number:int}", _picture),
    *(Route(f"/editions/{{id}}/captions.{kind}", _captions) for kind in CaptionFormat),
]
