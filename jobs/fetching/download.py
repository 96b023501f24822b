"""One GET, bounded in redirects, size and time."""

import asyncio
import codecs
import mimetypes
import ssl
from contextlib import aclosing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from importlib.metadata import version
from pathlib import Path

import httpx

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.files.limits import RECORDING_SUFFIXES, SizeLimit, size_limit, suffix_of
from domain.ingestion.formats import KNOWN_SUFFIXES
from jobs.fetching.gate import Gate

MAX_REDIRECTS = 8
MAX_PAGE_MB = 20
SILENCE_SECONDS = 30.0
PAGE_SECONDS = 60.0
FILE_SECONDS = 3600.0

_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; Coursewright/{version('coursewright')})",
    "Accept-Encoding": "gzip",
}
_PAGE_TYPES = ("text/html", "application/xhtml+xml")


@dataclass(frozen=True)
class Download:
    path: Path
    name: str
    is_page: bool
    url: str  # after any redirects


async def download(settings: Settings, gate: Gate, url: str, path: Path) -> Download:
    limits = httpx.Limits(max_keepalive_connections=0)  # each request meets the gate anew
    async with httpx.AsyncClient(proxy=gate.url, headers=_HEADERS, timeout=SILENCE_SECONDS, limits=limits) as http:
        try:
            async with asyncio.timeout(PAGE_SECONDS) as clock, aclosing(await _follow(http, url)) as response:
                media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
                name, is_page = _name(response, media_type), media_type in _PAGE_TYPES
                limit = size_limit(settings, is_recording=suffix_of(name) in RECORDING_SUFFIXES)
                if is_page:
                    limit = SizeLimit(min(MAX_PAGE_MB, limit.megabytes), is_for_recording=False)
                else:
                    clock.reschedule(asyncio.get_running_loop().time() + FILE_SECONDS)
                await save(response, path, limit)
        except (TimeoutError, httpx.TimeoutException):
            raise too_slow() from None
        except (httpx.HTTPError, httpx.InvalidURL, ssl.SSLError, UnicodeError) as error:
            if gate.refusal:
                raise gate.refusal from None
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise Invalid("This site's certificate isn't valid, so the server won't trust it.") from None
            raise _broken() from None
    if is_page and response.charset_encoding:
        await asyncio.to_thread(_save_as_utf8, path, response.charset_encoding)
    return Download(path, name, is_page, str(response.url))


def too_slow() -> Invalid:
    return Invalid("The site took too long to send this. Download it yourself, and add the file.")


async def _follow(http: httpx.AsyncClient, url: str) -> httpx.Response:
    """By hand, because httpx would read each redirect's body, however long."""
    request = http.build_request("GET", url)
    for _ in range(MAX_REDIRECTS + 1):
        response = await http.send(request, stream=True)
        if response.is_success:
            return response
        await response.aclose()
        if response.next_request is None:
            raise _status_refusal(response.status_code)
        request = response.next_request
    raise Invalid("This link redirects too many times.")


async def save(response: httpx.Response, path: Path, limit: SizeLimit) -> None:
    if (declared := response.headers.get("content-length", "")).isdecimal():
        limit.check(int(declared))
    # One round of gzip grows a piece a thousandfold at most. Other schemes have no such bound.
    if response.headers.get("content-encoding", "").lower() not in ("", "identity", "gzip"):
        raise _broken()
    with path.open("wb") as target:
        async for piece in response.aiter_bytes():
            limit.check(target.tell() + len(piece))
            target.write(piece)


def _name(response: httpx.Response, media_type: str) -> str:
    header = EmailMessage()
    with suppress(ValueError):
        header["content-disposition"] = response.headers.get("content-disposition", "inline")
    name = header.get_filename() or response.url.path.rstrip("/").rpartition("/")[2] or response.url.host
    if media_type in _PAGE_TYPES:
        return name if suffix_of(name) in (".html", ".htm") else f"{name}.html"
    suffix = mimetypes.guess_extension(media_type) or {"audio": ".mp3", "video": ".mp4"}.get(media_type[:5], "")
    return name + suffix if suffix_of(name) not in KNOWN_SUFFIXES and suffix in KNOWN_SUFFIXES else name


def _save_as_utf8(path: Path, charset: str) -> None:
    """The header that names the encoding is not kept, so the file itself must show it."""
    content = path.read_bytes()
    with suppress(UnicodeDecodeError):
        content.decode()
        return  # servers that send UTF-8 often claim otherwise
    with suppress(LookupError, UnicodeError):
        if codecs.lookup(charset).name != "iso8859-1":  # a default that says nothing
            path.write_bytes(content.decode(charset).encode("utf-8-sig"))


def _status_refusal(status: int) -> Invalid:
    if status in (401, 402, 403):
        return Invalid("This page needs a sign-in, or the site turns programs away. Save it, and add the file.")
    if status in (404, 410):
        return Invalid("There is no page at this link. Check the address.")
    return Invalid("The site answered with error {status}. Try again later.", status=status)


def _broken() -> Invalid:
    return Invalid("The site's answer broke off or couldn't be understood. Try again later.")
