import codecs
from pathlib import PurePosixPath

from domain.core.errors import Invalid, TooLarge
from domain.materials.entities import Format

SNIFFED_BYTES = 4096
MAX_TEXT_MB = 10

_MARKDOWN_SUFFIXES = {".md", ".markdown", ".mdown", ".mkd"}
_TEXT_SUFFIXES = {".txt", ".text"}
KNOWN_SUFFIXES = {".pdf", *_MARKDOWN_SUFFIXES, *_TEXT_SUFFIXES}
# These are text too, but read as plain text they would be full of markup.
_MARKUP_SUFFIXES = {".html", ".htm", ".xhtml", ".xml", ".svg", ".rtf", ".srt", ".vtt", ".json", ".ipynb"}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\f\v\x1a\x1b"))


def detect_format(name: str, head: bytes, size: int) -> Format:
    """Content decides, since names often lie. The name only tells Markdown from plain text."""
    suffix = PurePosixPath(name).suffix.lower()
    if head.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head[:1024]):
        return Format.PDF
    if suffix == ".pdf":
        raise Invalid("This file is named as a PDF but isn't one. It may be damaged.", field="fileId")
    if suffix in _MARKUP_SUFFIXES or head.startswith(b"{\\rtf") or not _looks_like_text(head):
        raise Invalid("This type of file isn't supported. Add a PDF, Markdown or plain text file.", field="fileId")
    if size > MAX_TEXT_MB * 2**20:
        raise TooLarge("This text is larger than the limit of {limit} MB. Split it.", field="fileId", limit=MAX_TEXT_MB)
    return Format.MARKDOWN if suffix in _MARKDOWN_SUFFIXES else Format.TEXT


def unmarked_utf16(head: bytes) -> str | None:
    """The codec of UTF-16 that has no byte-order mark. In most scripts every other byte is then very small."""
    for codec, high, low in (("utf-16-le", head[1::2], head[0::2]), ("utf-16-be", head[0::2], head[1::2])):
        if high.count(0) > 0 and sum(byte < 9 for byte in high) > 0.9 * len(high) and low.count(0) < 0.1 * len(low):
            return codec
    return None


def _looks_like_text(head: bytes) -> bool:
    if head.startswith(_WIDE_MARKS) or unmarked_utf16(head):
        return True
    head = head.rstrip(b"\0")
    return bool(head) and len(head) - len(head.translate(None, _CONTROLS)) <= max(1, len(head) // 100)
