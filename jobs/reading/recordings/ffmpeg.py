"""ffmpeg and ffprobe, allowed to open the one file and nothing that it points to."""

import errno
import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from domain.core.errors import Invalid, Unavailable

# Playlist formats are left out: they name other files and addresses.
_CONTAINERS = "aac,aiff,amr,asf,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,mpegvideo,ogg,wav"
_GUARDS = ["-v", "error", "-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS]
_KEYFRAME_SECONDS = 12  # MPEG streams have no index, so a seek lands on the next keyframe rather than the last


@dataclass(frozen=True)
class Recording:
    path: Path
    container: str
    duration: float | None  # a browser's own recorder writes none
    sound: dict[str, Any] | None
    picture: dict[str, Any] | None


def probe(path: Path) -> Recording:
    if not shutil.which("ffprobe"):
        raise Unavailable("This file needs ffmpeg, which the server lacks. Ask its administrator.")
    done = subprocess.run(
        ["ffprobe", *_GUARDS, "-show_format", "-show_streams", "-of", "json", path], capture_output=True
    )
    facts = json.loads(done.stdout.decode(errors="replace") or "{}")
    streams = [
        each for each in facts.get("streams", []) if each.get("codec_name") and not each["disposition"]["attached_pic"]
    ]
    streams.sort(key=lambda each: -each["disposition"]["default"])
    sound, picture = (
        next((each for each in streams if each["codec_type"] == kind), None) for kind in ("audio", "video")
    )
    if done.returncode or not (sound or picture):
        raise damaged()
    duration = facts["format"].get("duration")
    return Recording(path, facts["format"]["format_name"], float(duration) if duration else None, sound, picture)


@contextmanager
def frames_from(recording: Recording, start: float, filters: str, *options: str) -> Iterator[IO[bytes]]:
    """Frames from before `start` reach the filters with negative times, for them to choose from."""
    assert recording.picture
    lead = min(start, _KEYFRAME_SECONDS) if recording.container.startswith("mpeg") else 0
    seek = ["-noaccurate_seek", "-ss", f"{start - lead:.3f}"] if start > lead else []
    output = ["-map", f"0:{recording.picture['index']}", "-vf", f"setpts=PTS-{lead:.3f}/TB,{filters}", *options, "-"]
    with _ffmpeg(*seek, "-i", recording.path, *output) as process:
        assert process.stdout
        yield process.stdout


def convert(recording: Recording, target: Path, progress: Callable[[float], None], *options: str) -> None:
    """`progress` is told the seconds done."""
    with _ffmpeg("-i", recording.path, *options, "-progress", "pipe:1", target) as process:
        for line in process.stdout or ():
            name, _, value = line.strip().partition(b"=")
            if name == b"out_time_us":
                with suppress(ValueError):
                    progress(int(value) / 1e6)
    if process.returncode == -errno.ENOSPC % 256:
        raise OSError(errno.ENOSPC, "ffmpeg filled the disk")
    if process.returncode:
        raise damaged()


def _ffmpeg(*options: str | Path) -> "subprocess.Popen[bytes]":
    command: list[str | Path] = ["ffmpeg", "-nostdin", "-y", *_GUARDS, *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def playing_time(recording: Recording, progress: Callable[[float], None]) -> float:
    """As far as it really goes. A download that broke off still states the whole length."""
    reached = [0.0]

    def note(seconds: float) -> None:
        reached[0] = max(reached[0], seconds)
        progress(seconds)

    for stream in filter(None, (recording.sound, recording.picture)):
        convert(recording, Path("-"), note, "-map", f"0:{stream['index']}", "-c", "copy", "-f", "null")
    is_stated = recording.container.startswith(("mov", "matroska", "avi"))  # other formats' lengths are guesses
    if is_stated and recording.sound and recording.duration and reached[0] < 0.9 * recording.duration - 2:
        raise damaged()
    return max(reached[0], recording.duration or 0) if is_stated else reached[0]


def damaged() -> Invalid:
    return Invalid("This recording is damaged or incomplete. Export or download it again.")
