"""An attempt's files, a bank as a file, and the gradebook as a spreadsheet."""

from enum import StrEnum
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id, parse_optional_id
from api.http.downloads import attachment_headers, send_file
from api.http.requests import context_of
from domain.attempts import showing
from domain.bank.shelves import Filter
from domain.core.errors import Invalid
from domain.exchange.writing import ExportFormat
from domain.items.kinds import Difficulty, QuestionKind
from domain.reports import grades, spreadsheets
from domain.transfer import banks

E = TypeVar("E", bound=StrEnum)


async def _attempt_file(request: Request) -> Response:
    ids = (parse_id(request.path_params[name]) for name in ("id", "file_id"))
    async with context_of(request).work() as work:
        file, media_type = await showing.file_to_read(work, *ids)
    return await send_file(request, file, media_type)


async def _bank(request: Request) -> Response:
    asked = request.query_params
    async with context_of(request).work() as work:
        kind, difficulty = _choice(request, "kind", QuestionKind), _choice(request, "difficulty", Difficulty)
        wanted = Filter(asked.get("search"), kind, difficulty, asked.get("tag"))
        format = _choice(request, "format", ExportFormat) or ExportFormat.MOODLE_XML
        made = await banks.export(work, parse_id(request.path_params["id"]), format, wanted)
    return Response(made.content, headers=attachment_headers(f"questions{made.suffix}"), media_type=made.media_type)


async def _gradebook(request: Request) -> Response:
    context, asked = context_of(request), request.query_params
    language, group_id = context.caller.language, parse_optional_id(asked.get("group") or None)
    async with context.work() as work:
        if not asked.get("course"):
            raise Invalid("Add ?course= and the course's id to the address.", field="course")
        rows = await grades.gradebook(work, language, parse_id(asked["course"]), group_id)
    delimiter = spreadsheets.DELIMITERS.get(asked.get("delimiter", "")) or spreadsheets.delimiter_for(language)
    return Response(
        spreadsheets.as_csv(rows, delimiter), headers=attachment_headers("grades.csv"), media_type="text/csv"
    )


def _choice(request: Request, name: str, kind: type[E]) -> E | None:
    given = request.query_params.get(name, "").upper()
    if given and given not in kind.__members__:
        raise Invalid("“{name}” is one of these: {choices}.", field=name, name=name, choices=", ".join(kind))
    return kind[given] if given else None


ROUTES = [
    Route("/attempts/{id}/files/{file_id}", _attempt_file),
    Route("/banks/{id}/export", _bank),
    Route("/reports/grades.csv", _gradebook),
]
