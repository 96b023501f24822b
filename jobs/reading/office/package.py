"""Opens an office file, whatever it is named, and brings it to the plain form that the backends expect."""

import mmap
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from domain.core.errors import Invalid
from domain.ingestion.formats import OLE, RTF, unknown_kind
from domain.ingestion.reading import Lane, ReadBlock
from domain.materials.kinds import Format
from jobs.reading.desk import Desk
from jobs.reading.office import libreoffice
from jobs.reading.pdf.opening import check_page_count

MAX_UNPACKED_MB = 1024
MAX_PARTS = 50_000
QUICK_XML_BYTES = 3 * 2**20
SLIDE_PART = r"ppt/slides/[^/]+\.xml"

# Narrower than domain.core.zips: a full disk while copying is no damaged file. The last is for an unknown compression.
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)
_MAIN_PARTS = {Format.DOCX: "word/", Format.PPTX: "ppt/", Format.XLSX: "xl/"}
_OPEN_DOCUMENTS = {b"text": Format.DOCX, b"presentation": Format.PPTX, b"spreadsheet": Format.XLSX}
_LEGACY_STREAMS = {"WordDocument": Format.DOCX, "PowerPoint Document": Format.PPTX, "Workbook": Format.XLSX}
# Templates, slide shows and files with macros differ from plain ones only in this label.
_PLAIN_TYPES = {
    rb"(?:ms-word\.\w+\.macro\w+|[\w-]+\.wordprocessingml\.template)": b"wordprocessingml.document",
    rb"(?:ms-powerpoint\.\w+\.macro\w+|[\w-]+\.presentationml\.(?:slideshow|template))": b"presentationml.presentation",
}


def read_office_file(desk: Desk) -> Iterator[ReadBlock]:
    source = desk.assignment.source
    kind, is_modern = _inspect(desk, source)
    desk.reading.format = kind
    desk.reading.reader = f"{'' if is_modern else 'libreoffice+'}docling-{kind.lower()}"
    if not is_modern:
        if not libreoffice.find():
            raise Invalid("This format needs LibreOffice, which the server lacks. Save the file as {kind}.", kind=kind)
        if (converted := libreoffice.convert(source, kind.lower())) is None:
            raise Invalid("This file couldn't be opened. It may be damaged, or need a password.")
        source = converted
    if kind is Format.PPTX:
        with zipfile.ZipFile(source) as deck:
            check_page_count(desk, sum(bool(re.fullmatch(SLIDE_PART, name)) for name in deck.namelist()))
    plain = repack(source, desk.assignment.folder / f"plain.{kind.lower()}", _with_plain_type)

    from jobs.reading.office import backends

    if kind is Format.PPTX:
        from jobs.reading.office.slides import read_slides

        return read_slides(desk, plain)
    return backends.read_word(plain) if kind is Format.DOCX else backends.read_workbook(plain)


def repack(source: Path, target: Path, edit: Callable[[str, bytes], bytes]) -> Path:
    """`edit` is given each XML part."""
    try:
        with zipfile.ZipFile(source) as package, zipfile.ZipFile(target, "w") as copy:
            for name in dict.fromkeys(package.namelist()):
                if name.endswith((".xml", ".rels")):
                    copy.writestr(name, edit(name, package.read(name)))
                else:
                    with package.open(name) as part, copy.open(name, "w") as part_copy:
                        shutil.copyfileobj(part, part_copy)
    except _BROKEN_ZIP:
        raise damaged() from None
    return target


def damaged() -> Invalid:
    return Invalid("This document is damaged or incomplete. Save or download it again.")


def _inspect(desk: Desk, path: Path) -> tuple[Format, bool]:
    """Its kind, and whether it is in today's Office format."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as content:
        if content[: len(RTF)] == RTF:
            return Format.DOCX, False
        if content[: len(OLE)] == OLE:
            if content.find("EncryptedPackage".encode("utf-16-le")) >= 0:
                raise _locked()
            held = [kind for name, kind in _LEGACY_STREAMS.items() if content.find(name.encode("utf-16-le")) >= 0]
            if not held:
                raise damaged()
            return desk.assignment.format if desk.assignment.format in held else held[0], False
    try:
        with zipfile.ZipFile(path) as package:
            return _inspect_package(desk, package)
    except _BROKEN_ZIP:
        raise damaged() from None


def _inspect_package(desk: Desk, package: zipfile.ZipFile) -> tuple[Format, bool]:
    parts, names = package.infolist(), package.namelist()
    # zipfile never reads past a part's stated size, so the stated sizes can be trusted.
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_MB * 2**20:
        raise Invalid("This file unpacks to more than the limit of {limit} MB. Split it.", limit=MAX_UNPACKED_MB)
    if any(part.flag_bits & 1 for part in parts):
        raise _locked()
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > QUICK_XML_BYTES:
        desk.needs(Lane.LONG)
    if "mimetype" in names and "META-INF/manifest.xml" in names:
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise _locked()
        if kind := _OPEN_DOCUMENTS.get(package.read("mimetype").rpartition(b".")[2].strip()):
            return kind, False
    for kind, folder in _MAIN_PARTS.items():
        if any(name.startswith(folder) for name in names):
            return kind, True
    raise unknown_kind()


def _with_plain_type(name: str, content: bytes) -> bytes:
    for variant, plain in _PLAIN_TYPES.items() if name == "[Content_Types].xml" else ():
        content = re.sub(
            rb"vnd\." + variant + rb"\.main", b"vnd.openxmlformats-officedocument." + plain + b".main", content
        )
    return content


def _locked() -> Invalid:
    return Invalid("This document needs a password to open. Save a copy without one and add that.")
