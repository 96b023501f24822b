"""A library's papers as a file."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id, parse_optional_id
from api.http.downloads import attachment_headers
from api.http.requests import context_of
from domain.core.errors import NotFound
from domain.library import access, browsing, exporting, papers
from domain.references.files import FileFormat

_MEDIA_TYPES = {
    FileFormat.BIBTEX: "application/x-bibtex",
    FileFormat.RIS: "application/x-research-info-systems",
    FileFormat.CSL: "application/vnd.citationstyles.csl+json",
}


async def _export(request: Request) -> Response:
    asked, suffix = request.query_params, request.path_params["suffix"]
    async with context_of(request).work() as work:
        library = await access.library_to_read(work, parse_id(request.path_params["id"]))
        if suffix not in list(FileFormat):
            raise NotFound("Ask for one of these: {choices}.", choices=", ".join(FileFormat))
        ids = [*map(parse_id, asked["papers"].split(","))] if "papers" in asked else None
        wanted = browsing.Filter(collection_id=parse_optional_id(asked.get("collection") or None))
        text = await exporting.as_file(work, papers.Selection(library.id, ids, wanted), FileFormat(suffix))
    headers = attachment_headers(f"{library.title}.{suffix}")
    return Response(text, headers=headers, media_type=f"{_MEDIA_TYPES[FileFormat(suffix)]}; charset=utf-8")


ROUTES = [Route("/libraries/{id}/references.{suffix}", _export)]
