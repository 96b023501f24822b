"""A video's captions, or failing those its sound, through yt-dlp."""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

import structlog

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.files.limits import size_limit
from domain.ingestion.links import Fetched
from jobs.fetching.download import FILE_SECONDS, too_slow
from jobs.fetching.gate import Gate
from jobs.reading.recordings.bounds import check_duration
from jobs.subprocesses import running, without_secrets

LOOKUP_SECONDS = 120.0

_CAPTION_TYPES = ("vtt", "srt")
# Only what yt-dlp downloads by itself, since another program might not use the gate.
_NATIVE = "[protocol~='^(https?|m3u8_native|http_dash_segments)$']"
_SOUND = f"bestaudio{_NATIVE}/best[height<=?720]{_NATIVE}/worst{_NATIVE}"

log = structlog.get_logger()


async def fetch_video(settings: Settings, gate: Gate, url: str, folder: Path) -> Fetched | None:
    """None if the page has no video to be had."""
    lookup = ["--dump-single-json", "--no-playlist", "--playlist-items", "1", "--ignore-no-formats-error", "--", url]
    video = json.loads(await _yt_dlp(gate, folder, LOOKUP_SECONDS, *lookup) or "null")
    if video and video.get("_type") == "playlist":
        if video.get("extractor_key") not in ("Generic", "HTML5MediaEmbed"):
            raise Invalid("This link is to a playlist or a channel. Add its videos one at a time.")
        video = next((entry | {"title": video.get("title")} for entry in video["entries"] if entry), None)
    if not video:
        return None
    if video.get("extractor_key") == "HTML5MediaEmbed":  # it numbers a page's players
        video["title"] = video["title"].removesuffix(" (1)")
    if video.get("is_live"):
        raise Invalid("This is a live stream. Add it once it has ended.")
    check_duration(video.get("duration") or 0)
    (folder / "video.json").write_text(json.dumps(video))

    async def get(name: str, *options: str) -> Fetched | None:
        await _yt_dlp(gate, folder, FILE_SECONDS, "--load-info-json", "video.json", "-o", f"{name}.%(ext)s", *options)
        path = next((path for path in folder.glob(f"{name}.*") if path.suffix not in (".part", ".ytdl")), None)
        title = str(video.get("title") or "video")
        return Fetched(path, f"{title.replace('/', ' ')}{path.suffix}", title) if path else None

    if track := choose_captions(video):
        kind, language = track
        options = [f"--write-{kind}", "--sub-langs", language, "--sub-format", "/".join(_CAPTION_TYPES)]
        if captions := await get("captions", "--skip-download", "--ignore-no-formats-error", *options):
            return captions
    return await get("sound", "--format", _SOUND, "--max-filesize", str(size_limit(settings, is_recording=True).bytes))


def choose_captions(video: dict[str, Any]) -> tuple[str, str] | None:
    """The kind and language of the best track: in the spoken language, and written by a person if possible."""

    def languages(key: str) -> list[str]:
        tracks = (video.get(key) or {}).items()
        return [tag for tag, files in tracks if any(file.get("ext") in _CAPTION_TYPES for file in files)]

    written, automatic = languages("subtitles"), languages("automatic_captions")
    originals = [tag for tag in automatic if tag.endswith("-orig")]  # the others are machine translations
    spoken = (video.get("language") or next(iter(originals), "")).partition("-")[0]
    choices = [("subs", tag) for tag in written] + [("auto-subs", tag) for tag in (*originals, *automatic)]
    if not spoken:
        return choices[0] if written or len(automatic) == 1 else None
    return next((choice for choice in choices if choice[1].partition("-")[0] == spoken), None)


async def _yt_dlp(gate: Gate, folder: Path, seconds: float, *arguments: str) -> bytes:
    command = [sys.executable, "-P", "-m", "yt_dlp", "--ignore-config", "--no-plugin-dirs", "--no-cache-dir", "--quiet"]
    command += ["--proxy", gate.url, "--socket-timeout", "30", "--retries", "2", "--js-runtimes", "node"]
    command += ["--downloader", "native", "--ffmpeg-location", os.devnull, "--fixup", "never", *arguments]
    # A no_proxy variable would lead past the gate.
    environment = {name: value for name, value in without_secrets().items() if not name.lower().endswith("_proxy")}
    pipe = asyncio.subprocess.PIPE
    try:
        async with running(command, cwd=folder, env=environment, stdout=pipe, stderr=pipe) as child:
            output, complaint = await asyncio.wait_for(child.communicate(), seconds)
    except TimeoutError:
        raise too_slow() from None
    if child.returncode:
        log.info("yt_dlp_failed", error=complaint.decode(errors="replace")[-500:])
        return b""
    return output
