"""A zip of question files. Its members are read by name and within limits, and never unpacked to a path."""

import io
import posixpath
import re
import unicodedata
import zipfile
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from domain.core.errors import Invalid, TooLarge
from domain.core.zips import BROKEN_ZIP
from domain.exchange import trees
from domain.exchange.qti import documents

MAX_MEMBERS = 50_000
MAX_EXPANSION = 4  # all that is read, in times the largest file
MANIFEST = "imsmanifest.xml"

_QTI = re.compile("imsqti_(?:xml|item|test|assessment)")
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_ITEM = re.compile(rb"<(?:\w+:)?(?:item|assessmentItem|qti-assessment-item)[\s>]")
_ASSESSMENT = re.compile(rb"""<assessment\s[^<>]*?\bident=["']([^"']+)""")


class Package:
    """Paths count from the folder of its manifest, since people zip the folder too."""

    def __init__(self, content: bytes, megabytes: int) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except BROKEN_ZIP:
            raise _unopened() from None
        self._megabytes, self._room = megabytes, MAX_EXPANSION * megabytes * 2**20
        if len(self._zip.infolist()) > MAX_MEMBERS:
            raise TooLarge("This file has too many elements to be read. Split it.")
        named = {_name(each): each for each in self._zip.infolist() if not each.is_dir()}
        named = {path: each for path, each in named.items() if not re.search(r"(?:^|/)(?:__MACOSX/|\._)", path)}
        if any(each.flag_bits & 1 for each in named.values()):
            raise _unopened()
        manifests = [path for path in named if posixpath.basename(path).lower() == MANIFEST]
        root = manifests[0][: -len(MANIFEST)] if len(manifests) == 1 else ""
        self.paths = [path.removeprefix(root) for path in named]
        self.has_manifest = bool(manifests)
        self._members = {_key(path.removeprefix(root)): each for path, each in named.items()}
        self._read: dict[str, bytes | None] = {}

    def find(self, path: str) -> bytes | None:
        if (key := _key(path)) not in self._read and (member := self._members.get(key)):
            self._room -= member.file_size
            if self._room < 0 or member.file_size > self._megabytes * 2**20:
                limit = self._megabytes * (MAX_EXPANSION if self._room < 0 else 1)
                raise TooLarge("This file unpacks to more than the limit of {limit} MB. Split it.", limit=limit)
            self._read[key] = self._start(member, member.file_size)
        return self._read.get(key)

    def root_name(self, path: str, decode: trees.Decode) -> str | None:
        head = self._start(self._members[_key(path)], 4096) or b""
        return trees.root_name(decode(head) if b"\0" in head[:4] else head.decode(errors="replace"))

    def listed(self, decode: trees.Decode) -> dict[str, list[str]]:
        """The QTI files that the manifest names, in its order, with their keywords."""
        with suppress(Invalid):  # the files can be found without it
            manifest = trees.parse(MANIFEST, trees.text_of(self.find(MANIFEST) or b"", decode))
            resources = [each for each in manifest.iter("resource") if _QTI.match(each.get("type", ""))]
            return {path: _keywords(each) for each in resources if (path := _main_file(each))}
        return {}

    def without_copies(self, paths: list[str]) -> list[str]:
        """Canvas ships a quiz twice. Its own copy has the kinds that a cartridge can't hold."""
        own = dict.fromkeys(path for path in paths if documents.CANVAS_FOLDER in path.split("/"))
        full = {self._quiz_name(path) for path in own if self._has_content(path)} - {None}
        shared = [path for path in paths if path not in own and self._quiz_name(path) not in full]
        taken = {self._quiz_name(path) for path in shared} - {None}
        kept = shared + [path for path in own if self._quiz_name(path) not in taken]
        return sorted(kept, key=lambda path: b"<objectbank" in (self.find(path) or b""))

    def count_items(self, paths: list[str]) -> int:
        return sum(len(_ITEM.findall(self.find(path) or b"")) for path in paths)

    def _quiz_name(self, path: str) -> bytes | None:
        return found[1] if (found := _ASSESSMENT.search(self.find(path) or b"")) else None

    def _has_content(self, path: str) -> bool:
        return bool(self.count_items([path])) or b"sourcebank_ref" in (self.find(path) or b"")

    def _start(self, member: zipfile.ZipInfo, size: int) -> bytes | None:
        """Other methods of compression can't be made to stop at a size."""
        if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with suppress(*BROKEN_ZIP), self._zip.open(member) as file:
                return file.read(size)
        return None


def _unopened() -> Invalid:
    return Invalid("This file couldn't be opened. It may be damaged, or need a password.")


def _main_file(resource: Any) -> str:
    address = resource.get("href") or next((each.get("href", "") for each in resource.iterfind("file")), "")
    return (
        posixpath.normpath(unquote(posixpath.join(resource.get(_BASE, ""), address)).replace("\\", "/"))
        if address
        else ""
    )


def _keywords(resource: Any) -> list[str]:
    return ["".join(each.itertext()).strip() for each in resource.iter("keyword")]


def _name(member: zipfile.ZipInfo) -> str:
    with suppress(UnicodeError):  # UTF-8 that the zip doesn't own up to
        return (member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()).replace(
            "\\", "/"
        )
    return member.filename.replace("\\", "/")


def _key(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path.replace("\\", "/"))).lstrip("/").casefold()
