"""A link is a file, a web page, or a page that is there to show a video."""

import asyncio
import html
import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.ingestion.links import Fetched
from jobs.fetching.download import Download, download
from jobs.fetching.gate import Gate, Resolver, resolve_by_system
from jobs.fetching.videos import fetch_video

ARTICLE_WORDS = 20  # outside its links and menus; a page with more is worth reading for itself
_INSPECTED_BYTES = 2**20

# They show a program a consent form or an empty shell, so the page itself would tell us nothing.
_VIDEO_SITES = re.compile(r"(?:^|\.)(?:youtube\.com|youtu\.be|vimeo\.com|rutube\.ru|vkvideo\.ru|dailymotion\.com)$")
_DECLARES_VIDEO = re.compile(rb"""<meta[^<>]{0,200}og:type[^<>]{0,200}content=["']?video""", re.IGNORECASE)
_HAS_PLAYER = re.compile(rb"<(?:video|audio)\b|og:video|<iframe[^<>]{0,500}(?:embed|player)", re.IGNORECASE)
_REFRESH = re.compile(rb"""<meta[^<>]{0,100}refresh[^<>]{0,100}url=['"]?([^'"<>]{1,2000})""", re.IGNORECASE)
_NOT_TEXT = re.compile(
    rb"<(script|style|title|a|nav|header|footer|video)\b.*?(?:</\1\s*>|\Z)|<[^<>]*>", re.IGNORECASE | re.DOTALL
)


async def fetch_link(settings: Settings, url: str, folder: Path, resolve: Resolver = resolve_by_system) -> Fetched:
    gate = Gate(settings, resolve)
    async with gate.open():
        page = None
        if not _VIDEO_SITES.search(urlsplit(url).hostname or ""):
            page = await download(settings, gate, url, folder / "download")
            if target := await asyncio.to_thread(_refresh_target, _markup(page)):
                url = urljoin(page.url, target)
                page = await download(settings, gate, url, folder / "download")
            if not await asyncio.to_thread(_is_about_a_video, _markup(page)):
                return Fetched(page.path, page.name)
        if video := await fetch_video(settings, gate, url, folder):
            return video
        if page and not gate.refusal:
            return Fetched(page.path, page.name)
        raise gate.refusal or Invalid("The site wouldn't give us this video. It may be private or need a sign-in.")


def _refresh_target(markup: bytes) -> str | None:
    found = _REFRESH.search(markup) if _is_bare(markup) else None
    return html.unescape(found[1].decode(errors="replace")) if found else None


def _is_about_a_video(markup: bytes) -> bool:
    return bool(_DECLARES_VIDEO.search(markup) or (_is_bare(markup) and _HAS_PLAYER.search(markup)))


def _is_bare(markup: bytes) -> bool:
    return len(_NOT_TEXT.sub(b" ", markup).split()) < ARTICLE_WORDS


def _markup(page: Download) -> bytes:
    with page.path.open("rb") as content:
        return content.read(_INSPECTED_BYTES) if page.is_page else b""
