from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response

from api.core.context import parse_id
from api.http.requests import bounded, context_of
from domain.core.errors import Invalid
from domain.files import uploads
from domain.files.storage import Storage
from domain.materials import access
from domain.materials.entities import Format

_MULTIPART_OVERHEAD = 64 * 1024


async def upload(request: Request) -> Response:
    context = context_of(request)
    await context.require_sign_in()
    settings = context.runtime.settings
    malformed = Invalid("Send one file as multipart form data, in the field named file.", field="file")
    body = bounded(request, settings.max_upload_bytes + _MULTIPART_OVERHEAD, uploads.too_large(settings))
    try:
        async with body.form(max_files=1, max_fields=10) as form:
            file = form.get("file")
            if not isinstance(file, UploadFile):
                raise malformed
            async with context.work() as work:
                stored = await uploads.receive(work, file.filename or "", file.file, file.size or 0)
    except (HTTPException, ClientDisconnect, ValueError):
        raise malformed from None
    return JSONResponse({"id": str(stored.id), "name": stored.name, "size": stored.size}, 201)


async def download(request: Request) -> Response:
    context = context_of(request)
    async with context.work() as work:
        edition = await access.edition_to_read(work, parse_id(request.path_params["id"]))
        file = await access.file_of(work, edition)
    return FileResponse(
        Storage(context.runtime.settings).path(file.blob_id),
        filename=file.name,
        media_type="application/pdf" if edition.format is Format.PDF else "application/octet-stream",
        # Whatever someone uploaded, it never runs as a page of ours.
        headers={"Content-Security-Policy": "sandbox", "Cache-Control": "private, no-cache"},
    )
