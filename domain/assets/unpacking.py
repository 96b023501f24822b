"""A model's file, or a zip of models, laid out in a folder."""

import re
import shutil
import zipfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from domain.core.errors import Invalid, TooLarge
from domain.core.zips import BROKEN_ZIP
from domain.files.limits import suffix_of
from domain.ingestion.decoding import decode_text

MOST_FILES, MOST_MEGABYTES = 20_000, 2048
MODELS = (".glb", ".gltf", ".obj")  # best first

_NEEDED = {*MODELS, ".bin", ".mtl", ".png", ".jpg", ".jpeg", ".webp", ".ktx2"}
_NOTICE = re.compile(r"(?:licen[cs]e|read ?me|credits?|copying)[^/]*(?<!\.png)(?<!\.jpg)(?<!\.pdf)$", re.I)
_FORMAT_FOLDER = re.compile(r"\b(?:glb|gltf|obj|formats?|models?|exports?)\b|[\W_]", re.I)
_LONGEST_NOTICE = 50_000


class Unpacked(NamedTuple):
    models: list[str]  # paths in the folder
    notices: str = ""  # what its licence and read-me files say


def unpack(file: Path, name: str, folder: Path) -> Unpacked:
    """A pack has each model in several formats, of which the best is listed."""
    folder.mkdir(exist_ok=True)
    if not is_zip(file):
        return Unpacked([file.rename(folder / ("model.obj" if suffix_of(name) == ".obj" else "model.glb")).name])
    try:
        with zipfile.ZipFile(file) as archive:
            return _extract(archive, folder)
    except BROKEN_ZIP:
        raise Invalid("This zip file is damaged, or needs a password.") from None


def is_zip(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(2) == b"PK"


def no_models() -> Invalid:
    return Invalid("This zip holds no GLB, glTF or OBJ model.")


def author_in(notices: str) -> str:
    found = re.search(r"(?:\b[Aa]uthor:|(?:[Cc]reated|distributed|[Mm]ade|[Mm]odels) by)[ \t]+@?([^\r\n(]+)", notices)
    return found[1].strip(" .") if found else ""


def title_of(path: str) -> str:
    """A name such as kitchenSink_large.glb, in words."""
    stem = re.sub(r"(?:\.(?:glb|gltf|obj|zip))+$", "", PurePosixPath(path).name, flags=re.I)
    words = " ".join(
        re.sub(r"(?<=[a-z])([A-Z])(?=[a-z])|[_-]", lambda found: f" {(found[1] or '').lower()}", stem).split()
    )
    return words[:1].upper() + words[1:] or "Model"


def inside(folder: Path, path: str) -> Path | None:
    """Where a stranger's relative path may be written. None if it leads out."""
    parts = PurePosixPath(path.replace("\\", "/").lstrip("/")).parts
    return folder.joinpath(*parts) if parts and ".." not in parts and "\0" not in path else None


def _extract(archive: zipfile.ZipFile, folder: Path) -> Unpacked:
    members = {
        target: each
        for each in archive.infolist()
        if (target := inside(folder, _name_of(each))) and not each.is_dir()
        if not any(part.startswith(".") or part == "__MACOSX" for part in target.relative_to(folder).parts)
    }
    needed = {target: each for target, each in members.items() if target.suffix.lower() in _NEEDED}
    if len(members) > MOST_FILES or sum(each.file_size for each in needed.values()) > MOST_MEGABYTES * 2**20:
        raise TooLarge("A zip can hold up to {count} files and {limit} MB.", count=MOST_FILES, limit=MOST_MEGABYTES)
    for target, member in needed.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    notices = [each for target, each in members.items() if _NOTICE.match(target.name)][:20]
    said = (decode_text(archive.read(each)) for each in notices if 0 < each.file_size < _LONGEST_NOTICE)
    return Unpacked(_best_formats([each.relative_to(folder) for each in needed]), "\n".join(said))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _best_formats(paths: list[Path]) -> list[str]:
    models = sorted(
        (each for each in paths if each.suffix.lower() in MODELS), key=lambda each: MODELS.index(each.suffix.lower())
    )
    same = {(_FORMAT_FOLDER.sub("", str(each.parent)), title_of(each.name).lower()): each for each in reversed(models)}
    return sorted(each.as_posix() for each in same.values())
