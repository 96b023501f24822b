"""Resumable uploads: tus 1.0 with its creation, expiration and termination extensions."""

import base64
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC
from email.utils import format_datetime

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from api.core.context import parse_id
from api.http.requests import context_of, error_response
from domain.core.errors import DomainError, Invalid
from domain.files import uploads
from domain.files.entities import File
from domain.files.keeping import WAITING_LIFETIME
from domain.files.limits import widest_limit

VERSION = "1.0.0"
METHODS = ["OPTIONS", "POST", "HEAD", "PATCH", "DELETE"]
_BODY_TYPE = "application/offset+octet-stream"


async def endpoint(request: Request) -> Response:
    try:
        response = await _answer(request)
    except DomainError as refusal:
        response = error_response(request, refusal)
    response.headers.update({"Tus-Resumable": VERSION, "Cache-Control": "no-store"})
    return response


async def _answer(request: Request) -> Response:
    context = context_of(request)
    method = request.headers.get("x-http-method-override", request.method).upper()
    if method == "OPTIONS":
        largest = widest_limit(context.runtime.settings).bytes
        extensions = "creation,expiration,termination"
        return Response(None, 204, {"Tus-Version": VERSION, "Tus-Extension": extensions, "Tus-Max-Size": str(largest)})
    if request.headers.get("tus-resumable") != VERSION:
        return Response(None, 412, {"Tus-Version": VERSION})
    file_id = parse_id(request.path_params["id"]) if "id" in request.path_params else None
    async with context.work(is_timed=False) as work:
        if method == "POST" and file_id is None:
            upload = await uploads.begin(work, _name(request), _number(request, "Upload-Length"))
            return Response(None, 201, _state(upload) | {"Location": context.link(f"/files/tus/{upload.id}")})
        if method == "HEAD" and file_id:
            upload = await uploads.get(work, file_id)
            name = base64.b64encode(upload.name.encode()).decode()
            facts = {"Upload-Length": str(upload.size), "Upload-Metadata": f"filename {name}"}
            return Response(None, 200, _state(upload) | facts)
        if method == "PATCH" and file_id:
            if request.headers.get("content-type") != _BODY_TYPE:
                return Response(None, 415)
            upload = await uploads.append(work, file_id, _number(request, "Upload-Offset"), _body(request))
            return Response(None, 204, _state(upload))
        if method == "DELETE" and file_id:
            await uploads.abandon(work, file_id)
            return Response(None, 204)
    return Response(None, 405)


async def _body(request: Request) -> AsyncIterator[bytes]:
    with suppress(ClientDisconnect):  # which is how a client pauses
        async for piece in request.stream():
            yield piece


def _state(upload: File) -> dict[str, str]:
    expiry = format_datetime((upload.created_at + WAITING_LIFETIME).astimezone(UTC), usegmt=True)
    return {"Upload-Offset": str(upload.received), "Upload-Expires": expiry}


def _number(request: Request, header: str) -> int:
    value = request.headers.get(header, "")
    if not (value.isdecimal() and len(value) < 30):
        raise _unreadable(header)
    return int(value)


def _name(request: Request) -> str:
    """tus-js-client's examples call it `filename`, and Uppy calls it `name`."""
    pairs = (pair.strip().partition(" ") for pair in request.headers.get("upload-metadata", "").split(","))
    metadata = {key: value for key, _, value in pairs}
    try:
        name = base64.b64decode(metadata.get("filename") or metadata.get("name", ""), validate=True)
    except ValueError:
        raise _unreadable("Upload-Metadata") from None
    return name.decode(errors="replace")


def _unreadable(header: str) -> Invalid:
    return Invalid("The {header} header is missing or malformed.", header=header)
