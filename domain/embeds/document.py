import html
import re
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, TypeAdapter

from domain.core.documents import Line, Shape
from domain.core.errors import Invalid

MAX_HTML = 250_000

# These keep their own origin, which their storage needs. Every other page gets none at all.
_KNOWN_HOSTS = re.compile(
    r"phet\.colorado\.edu|(?:www\.)?(?:geogebra\.org|falstad\.com|compadre\.org)|h5p\.org|[a-z0-9.-]+\.h5p\.com"
)
# From the page that people copy the address of, to the one that is made for frames.
_REWRITES = (
    (
        r"phet\.colorado\.edu/(?:\w+/)?simulations?/(?!filter|browse)([a-z0-9-]+)(?:[/?#].*)?",
        r"phet.colorado.edu/sims/html/\1/latest/\1_all.html",
    ),
    (r"(?:(?:www\.)?geogebra\.org/m|ggbm\.at)/(\w+)(?:[/?#].*)?", r"www.geogebra.org/material/iframe/id/\1"),
    (r"h5p\.org/node/([0-9]+)(?:[/?#].*)?", r"h5p.org/h5p/embed/\1"),
    (r"([a-z0-9.-]+\.h5p\.com/content/[0-9]+)/?", r"\1/embed"),
)
_FRAME = re.compile(r"""<iframe\b[^<>]*?\ssrc\s*=\s*["']([^"']+)["']""", re.IGNORECASE)


class Embed(Shape):
    version: Literal[1] = 1
    title: Line
    url: str = Field(default="", max_length=8000)  # or a site's embed code, from which it is taken
    html: str = Field(default="", max_length=MAX_HTML)
    height: int = Field(default=480, ge=120, le=2000)
    is_graded: bool = False


EMBED = TypeAdapter(Embed)


def check(embed: Embed) -> None:
    """Also puts the address into the form that is stored."""
    if not embed.title:
        raise Invalid("Give it a title.", field="document")
    if bool(embed.url.strip()) == bool(embed.html.strip()):
        raise Invalid("Give either an address or your own HTML.", field="document")
    embed.url = framed_address(embed.url) if embed.url.strip() else ""


def framed_address(typed: str) -> str:
    address = html.unescape(frame[1]) if (frame := _FRAME.search(typed)) else typed.strip()
    address = address if re.match(r"[a-z][\w+-]*:(?![0-9])", address, re.I) else f"https://{address.lstrip('/')}"
    try:
        parts = urlsplit(address)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.username is None and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or re.search(r"[\s\\<>]", address):
        raise Invalid("Give a web address that starts with https://, or a site's embed code.", field="document")
    rest = address.partition("://")[2]
    for page, framed in _REWRITES:
        if found := re.fullmatch(page, rest):
            return f"https://{found.expand(framed)}"
    return f"https://{rest}" if _KNOWN_HOSTS.fullmatch(parts.netloc) else address


def view(embed: Embed) -> dict[str, Any]:
    keeps_origin = _KNOWN_HOSTS.fullmatch(urlsplit(embed.url).netloc)
    return embed.as_json() | {"sandbox": "allow-scripts allow-forms" + " allow-same-origin" * bool(keeps_origin)}
