"""A course's reflections as research data."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id
from api.http.downloads import attachment_headers
from api.http.requests import context_of
from domain.core.errors import NotFound
from domain.reflection import exporting
from domain.reflection.codebook import Dataset
from domain.reports import spreadsheets


async def _export(request: Request) -> Response:
    context, asked = context_of(request), request.query_params
    name, _, suffix = request.path_params["file"].partition(".")
    async with context.work() as work:
        if name not in list(Dataset) or suffix not in ("csv", "jsonl"):
            raise NotFound("Ask for one of these, as .csv or .jsonl: {choices}.", choices=", ".join(Dataset))
        table = await exporting.table(
            work, parse_id(request.path_params["id"]), Dataset(name), with_names=asked.get("names") == "true"
        )
    headers = attachment_headers(f"reflection-{name}.{suffix}")
    if suffix == "jsonl":
        return Response(table.as_json_lines(), headers=headers, media_type="application/jsonl")
    delimiter = spreadsheets.DELIMITERS.get(asked.get("delimiter", "")) or spreadsheets.delimiter_for(
        context.caller.language
    )
    return Response(table.as_csv(delimiter), headers=headers, media_type="text/csv")


ROUTES = [Route("/reports/reflections/{id}/{file}", _export)]
