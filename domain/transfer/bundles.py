"""Reading a zip where it is stored, within limits. Its members are only ever read by name, never unpacked to a path."""

import hashlib
import io
import posixpath
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.core.zips import BROKEN_ZIP
from domain.files.entities import File
from domain.files.limits import widest_limit
from domain.files.storage import SEGMENT, Storage

MAX_MEMBERS = 50_000
MAX_EXPANSION = 2  # times the largest upload


class Bundle:
    """Its methods block. Paths count from the folder of its manifest, since people zip the folder too."""

    def __init__(self, settings: Settings, file: File, manifests: tuple[str, ...]) -> None:
        unknown = Invalid("This isn't a Coursewright archive or a Common Cartridge, or it is damaged.", field="fileId")
        try:
            self._zip = zipfile.ZipFile(io.BufferedReader(_Stored(Storage(settings), file), SEGMENT))
        except BROKEN_ZIP:
            raise unknown from None
        members, limit = self._zip.infolist(), MAX_EXPANSION * widest_limit(settings).megabytes
        if len(members) > MAX_MEMBERS or sum(each.file_size for each in members) > limit * 2**20:
            raise Invalid("This file unpacks to more than the limit of {limit} MB. Split it.", limit=limit)
        named = {_name(each): each for each in members if not each.is_dir()}
        found = sorted(
            (path for path in named if posixpath.basename(path).lower() in manifests),
            key=lambda p: (p.count("/"), manifests.index(posixpath.basename(p).lower())),
        )
        if not found:
            raise unknown
        root, self.manifest = found[0][: found[0].rfind("/") + 1], posixpath.basename(found[0]).lower()
        self._members = {path[len(root) :].casefold(): each for path, each in named.items() if path.startswith(root)}
        self._embedded: dict[str, bytes] = {}

    def embed(self, content: bytes, suffix: str) -> str:
        """Gives a path to a file that was found inside a member."""
        self._embedded[path := f"embedded/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"] = content
        return path

    def has(self, path: str) -> bool:
        return _key(path) in self._members and self._members[_key(path)].file_size > 0

    def read(self, path: str, megabytes: int) -> bytes:
        with self.open(path) as member:
            if self._members[_key(path)].file_size > megabytes * 2**20:
                raise Invalid("This file is larger than the limit of {limit} MB.", limit=megabytes)
            return member.read()

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        if path in self._embedded:
            yield io.BytesIO(self._embedded[path])
            return
        if not self.has(path):
            raise missing_file()
        try:
            with self._zip.open(self._members[_key(path)]) as member:
                yield member
        except BROKEN_ZIP:
            raise missing_file() from None


def missing_file() -> Invalid:
    return Invalid("Its file is missing from the archive, empty or damaged.")


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # many programs write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/")).removeprefix("./")


def _key(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path.replace("\\", "/"))).lstrip("/").casefold()


class _Stored(io.RawIOBase):
    def __init__(self, storage: Storage, file: File) -> None:
        self._storage, self._file, self._at = storage, file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = max(0, offset + (0, self._at, self._file.size)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        piece = next(
            self._storage.read(self._file.blob_id, self._at, min(self._at + len(buffer), self._file.size)), b""
        )
        buffer[: len(piece)] = piece
        self._at += len(piece)
        return len(piece)
