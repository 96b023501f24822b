"""Sending a stored file, whole or by byte range."""

import asyncio
import re
from itertools import chain
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from domain.files.entities import File
from domain.files.storage import Storage

_RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})")


def attachment_headers(name: str) -> dict[str, str]:
    quoted = quote(name, safe="")
    return {
        "Content-Disposition": f'attachment; filename="{name}"'
        if quoted == name
        else f"attachment; filename*=utf-8''{quoted}",
        "Content-Security-Policy": "sandbox",  # whatever someone uploaded, it never runs as a page of ours
        "Cache-Control": "private, no-cache",  # so that access is checked at every use
    }


async def send_file(request: Request, file: File, media_type: str) -> Response:
    tag = f'"{file.digest}"'
    headers = attachment_headers(file.name) | {"Accept-Ranges": "bytes", "ETag": tag}
    if request.headers.get("if-none-match") == tag:
        return Response(None, 304, headers)
    wanted = (
        _range(request.headers.get("range", ""), file.size) if request.headers.get("if-range", tag) == tag else None
    )
    start, end = wanted or (0, file.size)
    if start >= end:
        return Response(None, 416, headers | {"Content-Range": f"bytes */{file.size}"})
    headers["Content-Length"] = str(end - start)
    if wanted:
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{file.size}"
    status = 206 if wanted else 200
    if request.method == "HEAD":
        return Response(None, status, headers, media_type)
    pieces = Storage(request.app.state.runtime.settings).read(file.blob_id, start, end)
    first = await asyncio.to_thread(next, pieces)  # so that a storage fault is still answered with its sentence
    return StreamingResponse(chain([first], pieces), status, headers, media_type)


def _range(header: str, size: int) -> tuple[int, int] | None:
    """None for anything but one range, which HTTP lets a server answer with the whole file."""
    found = _RANGE.fullmatch(header.strip())
    if not found or not any(found.groups()):
        return None
    if not found[1]:
        return max(0, size - int(found[2])), size
    return int(found[1]), min(size, int(found[2]) + 1) if found[2] else size
