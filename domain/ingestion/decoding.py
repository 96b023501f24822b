import re
import unicodedata
from contextlib import suppress

import charset_normalizer

from domain.core.errors import Invalid
from domain.core.text import storable
from domain.ingestion.text_formats import SNIFFED_BYTES, unicode_codec

# What people's editors save, likeliest first. Left to choose among all codecs, the detector picks exotic ones.
_LEGACY = ["cp1252", "cp1251", "cp1250", "koi8_r", "cp866", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"]
_LEGACY += ["mac_roman", "gb18030", "big5", "cp932", "euc_jp", "cp949"]
# A web page's own word, unless it is one of the two defaults that editors write whatever they save.
_DECLARED = re.compile(rb"""<meta[^<>]*charset=["']?(?!utf|iso-8859-1\b|windows-1252)([\w-]+)""", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]{3}")
_MISPLACED_SYMBOL = re.compile(r"[^\W\d_][\x80-\x9f\xa1-\xac\xae-\xb3\xb5\xb6\xb8-\xbf×÷ŽŸƒ‡†‰ˆ˜][^\W\d_]|[a-z][À-Þ]")


def decode_text(content: bytes) -> str:
    """The same text whatever its encoding and line ends."""
    text = _TERMINAL_COLOUR.sub("", _decode(content)).replace("\xa0", " ")  # Markdown knows only the plain space
    return storable(re.sub("\r\n|[\r\f\v\x85\u2028\u2029]", "\n", text))


def tidy(text: str) -> str:
    """One line, with ligatures spelled out and no invisible characters."""
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(storable(re.sub("[\xad\u200b\u2060]", "", text)).split())


def _decode(content: bytes) -> str:
    if codec := unicode_codec(content[:SNIFFED_BYTES]):
        return content.decode(codec, errors="replace")
    as_utf8 = content.decode(errors="replace")
    damage = as_utf8.count("\ufffd")
    if damage * 4 <= len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore")):
        return as_utf8  # whole, or UTF-8 with a few stray bytes
    if declared := _DECLARED.search(content[:SNIFFED_BYTES]):
        with suppress(LookupError, UnicodeError):
            return content.decode(declared[1].decode())
    # Statistics say little about a few accents in ASCII text, and those are nearly always Western.
    with suppress(UnicodeDecodeError):
        western = content.decode("cp1252")
        if not _NON_ASCII_RUN.search(western) and not _MISPLACED_SYMBOL.search(western):
            return western
    guess = charset_normalizer.from_bytes(content, cp_isolation=_LEGACY).best()
    if guess is None:
        raise Invalid("We can't tell this file's encoding. Save it as UTF-8 and add it again.")
    return str(guess)
