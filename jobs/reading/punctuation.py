import re

BULLETS = "•◦▪▫■□●○‣∙·*–—\\-\uf0b7\uf0a7\uf0d8"
LIST_MARKER = re.compile(rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}|[a-zа-я]|[ivx]{{1,4}})[.)]|\([A-Z]\)|\[\d{{1,3}}\])(?=\s|$)")
SENTENCE_END = re.compile(r"[.!?:;。！？…][\"'”’»)\]]*[⁰¹²³⁴⁵⁶⁷⁸⁹]*$")

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """Plain text has no superscript, and without one 10³ would read 103."""
    return text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)
