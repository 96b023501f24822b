"""Taking known people's names, and contact details, out of what students wrote."""

import re
from collections.abc import Iterable

_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<!\w)@\w{3,}|(?:https?://|www\.)\S*[\w/]"
    r"|(?<![\w.])\+?\d(?:[ ()-]{0,2}\d){8,14}(?!\w)"
)
_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")
_ENDINGS = ("", *"аяуюеиыйь", "ой", "ей", "ом", "ем", "ым", "ого", "ому", "ую", "ая", "ий", "им")
# These are names only when they have a capital.
_ALSO_WORDS = re.compile(
    "will|may|mark|bill|hope|rose|grace|page|long|young|best|brown|green|white|black|case|chance|day|hall|park|price"
    "|read|an|do|he|so|to|de|la|van|von|the"
)


class Redactor:
    def __init__(self, names: Iterable[str]) -> None:
        words = {_folded(word) for name in names for word in _WORD.findall(name) if len(word) > 1}
        self._forms = words | {form for word in words for form in _declined(word)}
        self._unspaced = sorted((each for each in words if _UNSPACED.search(each)), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        parts = (_WORD.sub(self._hidden, each) for each in _CONTACT.split(text))
        return "[contact]".join(parts)

    def _hidden(self, found: re.Match[str]) -> str:
        word = found[0]
        if _folded(word) in self._forms and not _ALSO_WORDS.fullmatch(word):
            return "[name]"
        for name in self._unspaced:
            word = word.replace(name, "[name]")
        return word


def _declined(word: str) -> list[str]:
    """Russian names change their endings."""
    stem = re.sub("(?:ая|(?<=к)ий|[аяйь])$", "", word)
    return [stem + ending for ending in _ENDINGS] if re.fullmatch("[а-я]{2,}", stem) else []


def _folded(word: str) -> str:
    return word.casefold().replace("ё", "е")
