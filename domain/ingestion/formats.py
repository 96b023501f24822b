"""What kind of file it is, from its first bytes. The reader, which sees all of it, may know better."""

import re

from domain.core.errors import Invalid, TooLarge
from domain.files.limits import AUDIO_SUFFIXES, VIDEO_SUFFIXES, suffix_of
from domain.ingestion.text_formats import looks_like_text, rough_text, text_format
from domain.materials.kinds import Format

MAX_TEXT_MB = 10

ZIP, OLE, RTF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"

_SUFFIXES = {
    suffix: kind
    for kind, suffixes in {
        Format.PDF: [".pdf"],
        Format.MARKDOWN: [".md", ".markdown", ".mdown", ".mkd"],
        Format.TEXT: [".txt", ".text", ".csv", ".tsv"],
        Format.HTML: [".html", ".htm", ".xhtml", ".mhtml", ".mht"],
        Format.CAPTIONS: [".srt", ".vtt"],
        Format.DOCX: [".docx", ".docm", ".dotx", ".doc", ".odt", ".rtf"],
        Format.PPTX: [".pptx", ".pptm", ".ppsx", ".potx", ".ppt", ".pps", ".odp"],
        Format.XLSX: [".xlsx", ".xlsm", ".xls", ".ods"],
        Format.IMAGE: [".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp", ".heic", ".heif", ".avif"],
        Format.AUDIO: AUDIO_SUFFIXES,
        Format.VIDEO: VIDEO_SUFFIXES,
    }.items()
    for suffix in suffixes
}
KNOWN_SUFFIXES = frozenset(_SUFFIXES)

_TEXTS = (Format.TEXT, Format.MARKDOWN, Format.HTML, Format.CAPTIONS)
# These are text too, but read as plain text they would be full of markup.
_MARKUP_SUFFIXES = {".xml", ".svg", ".json", ".ipynb"}
_SIGNATURES = {
    Format.IMAGE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|BM....\0\0\0\0"
    rb"|....ftyp(?:hei[cx]|mif1|avif)",
    Format.AUDIO: rb"ID3[\x02-\x04]|(?:RIFF|RF64)....WAVE|fLaC\0|OggS\0|FORM....AIF|#!AMR|caff\0|....ftypM4[AB]",
    Format.VIDEO: rb"\0...(?:ftyp|moov|mdat|wide|free)|\x1aE\xdf\xa3|RIFF....AVI |0&\xb2u|FLV\x01|\0\0\x01[\xb3\xba]",
}
# Too short to trust until the file is known not to be text.
_FAINT_SIGNATURES = {
    Format.AUDIO: rb"\0*\xff[\xe2\xe3\xf0-\xfd]",
    Format.VIDEO: rb"G.{187}G.{187}G|....G.{191}G.{191}G",
}
_PACKAGE_PARTS = {
    Format.PPTX: rb"ppt/|opendocument\.presentation",
    Format.XLSX: rb"xl/(?:work|_rels|styles|theme|shared|draw)|opendocument\.spreadsheet",
    Format.DOCX: rb"word/|opendocument\.text",
}


def detect_format(name: str, head: bytes, size: int) -> Format:
    """Content decides, since names often lie."""
    named = _SUFFIXES.get(suffix_of(name))
    if head.lstrip().startswith(b"%PDF-") or (named is Format.PDF and b"%PDF-" in head[:1024]):
        return Format.PDF
    if kind := _first_match(_SIGNATURES, head) or _office_format(head, named):
        return kind
    if named is Format.PDF:
        raise Invalid("This file is named as a PDF but isn't one. It may be damaged.", field="fileId")
    if looks_like_text(head):
        return _text_kind(name, named, head, size)
    if kind := _first_match(_FAINT_SIGNATURES, head):
        return kind
    if named and named not in _TEXTS:
        raise _misnamed(name)
    raise unknown_kind()


def unknown_kind() -> Invalid:
    return Invalid(
        "This type of file isn't supported. Add a document, slides, a spreadsheet, a picture, a recording or captions.",
        field="fileId",
    )


def too_much_text() -> TooLarge:
    return TooLarge("This text is larger than the limit of {limit} MB. Split it.", field="fileId", limit=MAX_TEXT_MB)


def _first_match(signatures: dict[Format, bytes], head: bytes) -> Format | None:
    return next((kind for kind, signature in signatures.items() if re.match(signature, head, re.DOTALL)), None)


def _office_format(head: bytes, named: Format | None) -> Format | None:
    if head.startswith(RTF):
        return Format.DOCX
    if head.startswith((ZIP, OLE)) and named in _PACKAGE_PARTS:
        return named
    if head.startswith(ZIP):
        found = (kind for kind, part in _PACKAGE_PARTS.items() if re.search(part, head))
        return next(found, Format.DOCX if b"[Content_Types].xml" in head else None)
    return None


def _text_kind(name: str, named: Format | None, head: bytes, size: int) -> Format:
    kind = text_format(rough_text(head))
    if suffix_of(name) in _MARKUP_SUFFIXES and kind is not Format.HTML:
        raise unknown_kind()
    # Some programs export a web page as .doc or .xls. Any other text under such a name is a failed download.
    if named and named not in _TEXTS and not (kind is Format.HTML and suffix_of(name) in (".doc", ".xls")):
        raise _misnamed(name)
    if size > MAX_TEXT_MB * 2**20 and kind is not Format.HTML:  # a saved page may have its pictures inside it
        raise too_much_text()
    return Format.MARKDOWN if kind is Format.TEXT and named is Format.MARKDOWN else kind


def _misnamed(name: str) -> Invalid:
    return Invalid(
        "This file's name ends in {suffix}, but its content is something else. It may be damaged.",
        field="fileId",
        suffix=suffix_of(name),
    )
