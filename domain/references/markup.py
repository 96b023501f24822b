"""Titles and names as plain Unicode, whether they came with TeX or with HTML in them."""

import html
import re
import unicodedata
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from domain.core.text import storable

_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|su[bp]|inf|scp?|span|tt|italic|bold|ovl|(?:jats|mml):[\w-]+)(?:\s[\w:-]+=[^<>]*)?/?>", re.I
)
_BREAK = re.compile(r"</?(?:p|br|h\d|jats:(?:p|sec|list-item))\s*/?>|<jats:title>[^<>]*</jats:title>", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]{2,10}\d?);")

_SIGNS = "%&#_${}~^\\"
_NAMED = {"{": "textbraceleft", "}": "textbraceright", "~": "textasciitilde", "^": "textasciicircum"}
_NAMED["\\"] = "textbackslash"
# While TeX is being read, a sign that stands for itself hides as a code point that Unicode never assigns.
_HIDDEN = {sign: chr(0xFDD0 + at) for at, sign in enumerate(_SIGNS)}
_SHOWN = str.maketrans({hidden: sign for sign, hidden in _HIDDEN.items()})
_LITERAL = re.compile(rf"\\\\|\\[%&#_${{}}]|\\(?:{'|'.join(_NAMED.values())})\b(?:\{{\}})?|[%&#]|(?<![\w.\\])~")
_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " "), ("{", ""), ("}", ""))
_ESCAPES = str.maketrans({sign: f"\\{_NAMED[sign]}{{}}" if sign in _NAMED else f"\\{sign}" for sign in _SIGNS})


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def from_html(text: str) -> str:
    """Only tags that publishers use are dropped, so that "a<b and c>d" survives."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    return one_line(_TAG.sub("", _BREAK.sub(" ", text)))


def from_tex(text: str) -> str:
    """People leave % and & unescaped, and prices unmatched, so those are taken as they stand."""
    text = _LITERAL.sub(_hide, text)
    if text.count("$") % 2 or re.search(r"\$\d[\d.,]*\s[^$\\^_=]*\$\d", text):
        text = text.replace("$", _HIDDEN["$"])
    if "\\" in text or "$" in text:
        try:
            return from_html(_reader().latex_to_text(text).translate(_SHOWN))
        except Exception:  # its parser raises many kinds on a macro that lacks its arguments
            text = re.sub(r"\\[A-Za-z]*", "", text)
    for typed, meant in _LIGATURES:
        text = text.replace(typed, meant)
    return from_html(text.translate(_SHOWN))


def to_tex(text: str) -> str:
    """Letters stay Unicode, which biber and today's LaTeX read."""
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text.translate(_ESCAPES))


def folded(text: str) -> str:
    """Its words without case or accents, for comparing and searching."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", decomposed)))


def _hide(found: re.Match[str]) -> str:
    if found[0] == "\\\\":
        return " "
    return _HIDDEN[next((sign for sign, name in _NAMED.items() if name in found[0]), found[0][-1])]


@cache
def _reader() -> LatexNodes2Text:
    known = get_default_latex_context_db()
    words = [MacroTextSpec(name, name) for name in ("TeX", "LaTeX", "BibTeX")]
    signs = [MacroTextSpec(name, sign) for name, sign in (("textless", "<"), ("textgreater", ">"), ("textbar", "|"))]
    wrappers = [MacroTextSpec(name, discard=False) for name in ("url", "texttt", "textsf", "mbox")]
    known.add_context_category("references", macros=[*words, *signs, *wrappers], prepend=True)
    return LatexNodes2Text(known)
