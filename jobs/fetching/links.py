"""A link is a file, a web page, or a page that is there to show a video."""

import asyncio
import re
from pathlib import Path
from urllib.parse import urlsplit

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.ingestion.links import Fetched
from jobs.fetching.download import download
from jobs.fetching.gate import Gate, Resolver, resolve_by_system
from jobs.fetching.videos import fetch_video

ARTICLE_WORDS = 250  # a page with more is worth reading for itself
_INSPECTED_BYTES = 2**20

# They show a program a consent form or an empty shell, so the page itself would tell us nothing.
_VIDEO_SITES = re.compile(r"(?:^|\.)(?:youtube\.com|youtu\.be|vimeo\.com|rutube\.ru|vkvideo\.ru|dailymotion\.com)$")
_DECLARES_VIDEO = re.compile(rb"""<meta[^<>]{0,200}og:type[^<>]{0,200}content=["']?video""", re.IGNORECASE)
_HAS_PLAYER = re.compile(rb"<(?:video|audio)\b|og:video|<iframe[^<>]{0,500}(?:embed|player)", re.IGNORECASE)
_NOT_TEXT = re.compile(rb"<(script|style)\b.*?(?:</\1|\Z)|<[^<>]*>", re.IGNORECASE | re.DOTALL)


async def fetch_link(settings: Settings, url: str, folder: Path, resolve: Resolver = resolve_by_system) -> Fetched:
    gate = Gate(settings, resolve)
    async with gate.open():
        page = None
        if not _VIDEO_SITES.search(urlsplit(url).hostname or ""):
            page = await download(settings, gate, url, folder / "download")
            if not (page.is_page and await asyncio.to_thread(_is_about_a_video, page.path)):
                return Fetched(page.path, page.name)
        if video := await fetch_video(settings, gate, url, folder):
            return video
        if page and not gate.refusal:
            return Fetched(page.path, page.name)
        raise gate.refusal or Invalid("The site wouldn't give us this video. It may be private or need a sign-in.")


def _is_about_a_video(path: Path) -> bool:
    with path.open("rb") as page:
        markup = page.read(_INSPECTED_BYTES)
    is_short = len(_NOT_TEXT.sub(b" ", markup).split()) < ARTICLE_WORDS
    return bool(_DECLARES_VIDEO.search(markup) or (is_short and _HAS_PLAYER.search(markup)))
