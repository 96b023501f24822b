"""`POST /files`: one file as multipart form data, sealed as it arrives."""

from collections import deque
from collections.abc import AsyncIterator

from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from api.http.requests import bounded, context_of
from domain.core.errors import Invalid
from domain.files import uploads
from domain.files.limits import size_limit_by_name, widest_limit

_FORM_OVERHEAD = 64 * 1024


async def upload(request: Request) -> Response:
    context = context_of(request)
    await context.require_sign_in()
    settings = context.runtime.settings
    widest = widest_limit(settings)
    form = _Form(bounded(request, widest.bytes + _FORM_OVERHEAD, widest.refusal("file")))
    name = await form.file_name()
    size_limit_by_name(settings, name).check(int(request.headers.get("content-length", 0)) - _FORM_OVERHEAD, "file")
    async with context.work(is_timed=False) as work:
        stored = await uploads.receive(work, name, form.content())
    return JSONResponse({"id": str(stored.id), "name": stored.name, "size": stored.size}, 201)


class _Form:
    """Starlette's own parser would spool the file to disk, unencrypted, before its size could be judged."""

    def __init__(self, request: Request) -> None:
        boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
        if not boundary or len(boundary) > 200:
            raise _malformed()
        self._body = request.stream()
        self._name: str | None = None
        self._pieces: deque[bytes] = deque()
        self._headers = b""
        self._is_in_file = self._has_ended = False
        self._parser = MultipartParser(
            boundary,
            {
                "on_header_field": self._on_header,
                "on_header_value": self._on_header,
                "on_header_end": lambda: self._on_header(b"\n", 0, 1),
                "on_headers_finished": self._on_part,
                "on_part_data": self._on_data,
                "on_end": self._on_end,
            },
        )

    async def file_name(self) -> str:
        while self._name is None:
            await self._feed()
        return self._name

    async def content(self) -> AsyncIterator[bytes]:
        while self._pieces or not self._has_ended:
            if self._pieces:
                yield self._pieces.popleft()
            else:
                await self._feed()

    async def _feed(self) -> None:
        try:
            self._parser.write(await anext(self._body))
        except (StopAsyncIteration, ClientDisconnect, ValueError):
            raise _malformed() from None

    def _on_header(self, data: bytes, start: int, end: int) -> None:
        self._headers += data[start:end]
        if len(self._headers) > _FORM_OVERHEAD:
            raise _malformed()

    def _on_part(self) -> None:
        label = b"content-disposition"
        value = next((line[len(label) :] for line in self._headers.split(b"\n") if line.lower().startswith(label)), b"")
        options, self._headers = parse_options_header(value)[1], b""
        self._is_in_file = b"filename" in options
        if self._is_in_file:
            if self._name is not None or options.get(b"name") != b"file":
                raise _malformed()
            self._name = options[b"filename"].decode(errors="replace")

    def _on_data(self, data: bytes, start: int, end: int) -> None:
        if self._is_in_file:
            self._pieces.append(data[start:end])

    def _on_end(self) -> None:
        self._has_ended = True


def _malformed() -> Invalid:
    return Invalid("Send one file as multipart form data, in the field named file.", field="file")
