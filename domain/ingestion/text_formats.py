"""Whether bytes are text, and which kind of text."""

import codecs
import re

from domain.materials.kinds import Format

SNIFFED_BYTES = 4096

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\f\v\x1a\x1b"))
# After at most a few lines, such as a credit and the cue's number.
_FIRST_CUE = re.compile(r"\s*(?:[^\n]{1,200}\n\s*){0,4}?(?:\d+:)?\d+:\d+[.,:]\d+[ \t]*-->[ \t]*\d+:\d")
WEB_ARCHIVE = re.compile(r"(?:[\w-]+: [^\n]*\n(?:[ \t][^\n]*\n)*){1,12}?Content-Type: multipart/related", re.IGNORECASE)
_PROLOGUE = r"\s*(?>(?:(?:<\?xml[^>]*>|(?><!--.*?-->))\s*)*)"
_HTML_DOCUMENT = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body|meta|title)\b", re.I | re.S)
_HTML_FRAGMENT = re.compile(
    _PROLOGUE + r"<(?:p|div|h[1-6]|[uod]l|table|section|article|main|header|nav|style|script|link|span|center|font"
    r"|a|b|br)[\s>]",
    re.I | re.S,
)
_MARKDOWN_BLOCK = re.compile(r"^(?:#{1,6} \S|```)", re.M)
_MARKDOWN = re.compile(
    r"^ {0,3}(?:#{1,6} \S|```|~~~[a-z]|> \S|\|?[ :]*-{3,}[ :]*\|[-| :]*$)"
    r"|(?<![\w*])\*\*[^\s*][^*\n]{0,200}\*\*(?![\w*])|(?<!\w)\[[^\[\]\n]{1,200}\]\([^()\s]{1,500}\)|(?<![\w`])`[^`'\n]{1,80}`",
    re.M,
)


def unicode_codec(head: bytes) -> str | None:
    """From the byte-order mark. UTF-16 without one shows in most scripts as every other byte being very small."""
    if marked := next((codec for mark, codec in _MARKS.items() if head.startswith(mark)), None):
        return marked
    for codec, high, low in (("utf-16-le", head[1::2], head[0::2]), ("utf-16-be", head[0::2], head[1::2])):
        if high.count(0) > 0 and sum(byte < 9 for byte in high) > 0.8 * len(high) and low.count(0) < 0.1 * len(low):
            return codec
    return None


def looks_like_text(head: bytes) -> bool:
    if unicode_codec(head):
        return True
    head = head.rstrip(b"\0")
    return bool(head) and len(head) - len(head.translate(None, _CONTROLS)) <= max(1, len(head) // 100)


def text_format(text: str) -> Format:
    """By the text alone, so that a file reads the same under any name. Its lines end in "\\n"."""
    if text.lstrip().startswith("WEBVTT") or _FIRST_CUE.match(text):
        return Format.CAPTIONS
    # A README often begins with a centred logo.
    is_fragment = _HTML_FRAGMENT.match(text) and not _MARKDOWN_BLOCK.search(text)
    if _HTML_DOCUMENT.match(text) or WEB_ARCHIVE.match(text) or (is_fragment and text.rstrip().endswith(">")):
        return Format.HTML
    if _MARKDOWN.search(text):
        return Format.MARKDOWN
    return Format.HTML if is_fragment else Format.TEXT


def rough_text(head: bytes) -> str:
    """Enough of a file's beginning to tell its kind by."""
    return re.sub("\r\n?", "\n", head.decode(unicode_codec(head) or "utf-8", errors="ignore"))
