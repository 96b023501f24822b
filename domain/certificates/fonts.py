"""Noto's faces, cut down to the characters of one document."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from domain.core.errors import Unavailable

_FIRST = ("NotoSans-VF", "NotoSansArabic-VF", "NotoSansHebrew-VF", "NotoSansCJKsc-VF")


def folder_in(cache_folder: Path) -> Path:
    return cache_folder / "fonts" / "noto"


def is_wanted(name: str) -> bool:
    """Of the files that Noto comes in. One CJK face has the characters of them all."""
    is_spare = any(word in name for word in ("Italic", "Mono", "Display", "UI", "Looped", "Unjoined", "CJK"))
    return name in _FIRST or (name.startswith(("NotoSans", "NotoSerif")) and not is_spare)


def subsets(folder: Path, text: str, weight: int) -> Iterator[bytes]:
    """Static fonts that together cover the text, the most general first."""
    faces = _faces(folder)
    if not faces:
        raise Unavailable("The server lacks the fonts for certificates. Its admin can restart it to fetch them.")
    wanted, left = set(map(ord, text + " ")), set(map(ord, text + " "))
    for face, covered in faces:
        if left & covered:
            request = hb.SubsetInput()
            request.unicode_set.update(wanted & covered)
            request.pin_all_axes_to_default(face)
            request.pin_axis_location(face, "wght", weight)
            request.flags |= hb.SubsetFlags.NOTDEF_OUTLINE
            left -= covered
            yield hb.subset(face, request).blob.data


def _faces(folder: Path) -> list[tuple[hb.Face, set[int]]]:
    paths = sorted(folder.glob("*.ttf"), key=lambda path: (*(path.stem != name for name in _FIRST), path.stem))
    return [_face(path) for path in paths]


@cache
def _face(path: Path) -> tuple[hb.Face, set[int]]:
    face = hb.Face(hb.Blob.from_file_path(str(path)))
    return face, set(face.unicodes)
