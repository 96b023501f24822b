"""The marks that begin list items and numbered clauses, and how deep each stands."""

import re
from typing import NamedTuple

_PART = r"\((?:\d{1,3}|[a-zA-Zа-я]|[ivx]{1,5})\)"
_MARK = re.compile(
    rf"(?:(?P<bullet>[•◦▪▫■□●○‣∙·*–—\uf0b7\uf0a7\uf0d8-])|(?:§ ?)?(?:\d[\d.-]*)?(?P<parts>(?:{_PART})+)"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,2}){1,4})\.?(?= [A-ZА-ЯЁ])|(?P<plain>\d{1,3}|[a-zа-я]|[ivx]{2,4})[.)])\s+(?=\S)"
)
_ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv")
_CYRILLIC = "абвгдежзиклмнопрстуфхцчшщэюя"
BULLET = "•"


class Mark(NamedTuple):
    length: int  # with the space after it
    style: str  # BULLET, or as HTML numbers a list: "1", "a", "A" or "i"
    number: int
    depth: int  # from 0
    is_clause: bool  # as in laws and contracts, rather than a plain list


class Numbering:
    """Reads one section's marks in order. A kind of mark that is not yet open stands below those that are."""

    def __init__(self) -> None:
        self._open: list[tuple[str, str, int]] = []  # family, style and the last number

    def read(self, text: str) -> Mark | None:
        found = _MARK.match(text)
        if found is None:
            return None
        if found["dotted"]:
            self._open = [("dotted", "1", int(each)) for each in found["dotted"].split(".")]
        elif found["bullet"]:
            self._enter(BULLET, BULLET)
        else:
            for label in re.findall(r"\w+", found["parts"] or found["plain"]):
                self._enter("parts" if found["parts"] else "plain", label)
        _, style, number = self._open[-1]
        return Mark(found.end(), style, number, len(self._open) - 1, bool(found["parts"] or found["dotted"]))

    def end_lists(self) -> None:
        """A paragraph ends a plain list, but not the clause that it stands in."""
        self._open = [each for each in self._open if each[0] in ("parts", "dotted")]

    def _enter(self, family: str, label: str) -> None:
        style, number = self._value(label)
        kinds = [(each[0] if each[0] != "dotted" else "plain", each[1]) for each in self._open]
        if (family, style) in kinds:
            del self._open[kinds.index((family, style)) :]
        elif family != BULLET and self._open and self._open[-1][0] == BULLET and number > 1:
            self._open.pop()
        self._open.append((family, style, number))

    def _value(self, label: str) -> tuple[str, int]:
        if label == BULLET:
            return BULLET, 0
        if label.isdecimal():
            return "1", int(label)
        letter = _CYRILLIC.find(label) + 1 or ord(label[0].lower()) - ord("a") + 1
        follows_letter = len(label) == 1 and any(each[1:] == ("a", letter - 1) for each in self._open)
        if label in _ROMANS and not follows_letter:
            return "i", _ROMANS.index(label) + 1
        return "A" if label.isupper() else "a", letter
