import re

BULLETS = "•◦▪▫■□●○‣∙·*–—\\-\uf0b7\uf0a7\uf0d8"
LIST_MARKER = re.compile(rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}|[a-zа-я]|[ivx]{{1,4}})[.)]|\([A-Z]\)|\[\d{{1,3}}\])(?=\s|$)")
SENTENCE_END = re.compile(r"[.!?:;。！？…][\"'”’»)\]]*[⁰¹²³⁴⁵⁶⁷⁸⁹]*$")

_RAISED = dict(zip("0123456789+-−()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱ", strict=True))
_RAISED |= {sign: sign for sign in _RAISED.values()}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_POWER = re.compile(r"st|nd|rd|th|er|re|ème|[eoaйяе]|TM|\W*", re.IGNORECASE)  # as in 1st, or a mark


def raised(text: str) -> str:
    """Plain text has no superscript, and without one 10³ would read 103."""
    power = text.strip()
    if _NO_POWER.fullmatch(power) and power not in ("+", "-", "−"):
        return text
    signs = "".join(map(_RAISED.__getitem__, power)) if set(power) <= _RAISED.keys() else f"^({power})"
    return text.replace(power, signs)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)
