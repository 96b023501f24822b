"""How large a file may be. Until its content has been looked at, its name says whether it is a recording."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from domain.core.errors import TooLarge
from domain.core.settings import Settings

# fmt: off
AUDIO_SUFFIXES = {
    ".aac", ".aif", ".aiff", ".amr", ".caf", ".flac", ".m4a", ".m4b", ".mka", ".mp3", ".oga", ".ogg", ".opus", ".wav",
    ".weba", ".wma",
}
VIDEO_SUFFIXES = {
    ".3gp", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".ogv", ".webm", ".wmv",
}
# fmt: on
RECORDING_SUFFIXES = AUDIO_SUFFIXES | VIDEO_SUFFIXES
ARCHIVE_SUFFIXES = {".zip", ".imscc"}


@dataclass(frozen=True)
class SizeLimit:
    megabytes: int
    is_for_recording: bool

    @property
    def bytes(self) -> int:
        return self.megabytes * 2**20

    def refusal(self, field: str | None = None) -> TooLarge:
        if self.is_for_recording:
            return TooLarge("This recording is larger than the limit of {limit} MB.", field=field, limit=self.megabytes)
        return TooLarge("This file is larger than the limit of {limit} MB.", field=field, limit=self.megabytes)

    def check(self, size: int, field: str | None = None) -> None:
        if size > self.bytes:
            raise self.refusal(field)


def size_limit(settings: Settings, *, is_recording: bool) -> SizeLimit:
    return SizeLimit(settings.max_recording_mb if is_recording else settings.max_upload_mb, is_recording)


def widest_limit(settings: Settings) -> SizeLimit:
    return size_limit(settings, is_recording=settings.max_recording_mb > settings.max_upload_mb)


def size_limit_by_name(settings: Settings, name: str) -> SizeLimit:
    if suffix_of(name) in ARCHIVE_SUFFIXES:  # a whole course, which may hold recordings
        return SizeLimit(widest_limit(settings).megabytes, is_for_recording=False)
    return size_limit(settings, is_recording=suffix_of(name) in RECORDING_SUFFIXES)


def suffix_of(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()
