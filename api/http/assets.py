"""A library's models and thumbnails, for its educators. Students get a model as an attachment of its course."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id
from api.http.downloads import attachment_headers, send_file
from api.http.requests import context_of
from domain.assets import library


async def _model(request: Request) -> Response:
    async with context_of(request).work() as work:
        file = await library.file_of(work, await library.get(work, parse_id(request.path_params["id"])))
    return await send_file(request, file, "model/gltf-binary")


async def _thumbnail(request: Request) -> Response:
    async with context_of(request).work() as work:
        asset = await library.get(work, parse_id(request.path_params["id"]))
    if asset.thumbnail is None:
        raise library.missing()
    return Response(asset.thumbnail, headers=attachment_headers("thumbnail.webp"), media_type="image/webp")


ROUTES = [Route("/models/{id}/model.glb", _model), Route("/models/{id}/thumbnail.webp", _thumbnail)]
