"""A course's attachments, archives, certificates and reports."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.core.context import parse_id, parse_optional_id
from api.http.downloads import attachment_headers, send_file
from api.http.requests import context_of
from domain.certificates import register
from domain.core.errors import Conflict
from domain.core.work import UnitOfWork
from domain.curriculum import attachments, previews
from domain.curriculum.entities import Attachment
from domain.files.entities import File
from domain.learning import reading
from domain.materials.captions import CaptionFormat, export_captions
from domain.reports import spreadsheets
from domain.transfer import moving

_printing = asyncio.Semaphore(1)  # anyone with a code may ask, so it gets one thread at most


async def _attachment(request: Request) -> Response:
    attachment_id, context = parse_id(request.path_params["id"]), context_of(request)
    if code := request.query_params.get("preview"):
        async with previews.opened(context.runtime, code) as (work, version):
            attachment, file = await attachments.find(work, attachment_id)
            if not await attachments.lessons_showing(work, version, attachment):
                raise attachments.missing()
            return await _send(request, work, attachment, file)
    async with context.work() as work:
        return await _send(request, work, *await reading.attachment_to_read(work, attachment_id))


async def _send(request: Request, work: UnitOfWork, attachment: Attachment, file: File) -> Response:
    if not request.url.path.endswith(".vtt"):
        return await send_file(request, file, attachment.media_type)
    text = (
        (await export_captions(work, attachment.edition_id, CaptionFormat.VTT))[1]
        if attachment.edition_id
        else "WEBVTT\n"
    )
    return Response(text, headers=attachment_headers("captions.vtt"), media_type="text/vtt")


async def _export(request: Request) -> Response:
    async with context_of(request).work() as work:
        file = await moving.file_of(work, await moving.get(work, parse_id(request.path_params["id"])))
    return await send_file(request, file, "application/zip")


async def _certificate(request: Request) -> Response:
    from domain.certificates.printing import as_pdf  # its libraries take a second to load

    context = context_of(request)
    async with context.public_work() as work:
        certificate = await register.look_up(work, request.path_params["code"])
    if certificate.revoked_at:
        raise Conflict("This certificate has been withdrawn.")
    async with _printing:
        pdf = await asyncio.to_thread(as_pdf, context.runtime.settings, certificate, context.caller.language)
    return Response(
        pdf, headers=attachment_headers(f"certificate-{certificate.code}.pdf"), media_type="application/pdf"
    )


async def _report(request: Request) -> Response:
    context, asked, name = context_of(request), request.query_params, request.url.path.rpartition("/")[2]
    language, ids = context.caller.language, (parse_optional_id(asked.get(key) or None) for key in ("course", "group"))
    async with context.work() as work:
        is_by_course = name == "courses.csv"
        rows = await (
            spreadsheets.courses(work, language) if is_by_course else spreadsheets.students(work, language, *ids)
        )
    delimiter = spreadsheets.DELIMITERS.get(asked.get("delimiter", "")) or spreadsheets.delimiter_for(language)
    return Response(spreadsheets.as_csv(rows, delimiter), headers=attachment_headers(name), media_type="text/csv")


ROUTES = [
    *(Route(f"/attachments/{{id}}{rest}", _attachment) for rest in ("", "/captions.vtt")),
    Route("/exports/{id}", _export),
    Route("/certificates/{code}/pdf", _certificate),
    *(Route(f"/reports/{name}.csv", _report) for name in ("students", "courses")),
]
