"""Comparing what a student typed with a key. Case, spacing and the way a number is written don't count."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

MAX_NUMBER = 60  # characters
SPELLED = {
    word: value
    for value, words in {
        **{2: "two два две двух", 3: "three три трёх трех", 4: "four четыре четырёх четырех", 5: "five пять пяти"},
        **{6: "six шесть шести", 7: "seven семь семи", 8: "eight восемь восьми", 9: "nine девять девяти"},
        **{10: "ten десять десяти", 12: "twelve двенадцать двенадцати", 15: "fifteen", 20: "twenty", 30: "thirty"},
    }.items()
    for word in words.split()
}

_ALIKE = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "–": "-", "—": "-", "−": "-"})
_ALIKE |= str.maketrans({"ё": "е", "Ё": "Е", "⁄": "/", "\u200b": "", "\xad": ""})
_NUMBER = re.compile(r"([+-]?)([0-9.,' ]*[0-9][.,]?)(?: ?(?:e|[x×*·] ?10 ?\^ ?)([+-]?[0-9]{1,3}))?", re.IGNORECASE)
_FRACTION = re.compile(r"([+-]?)(?:([0-9]+) )?([0-9]+) ?/ ?([0-9]+)")
_RAISED = re.compile("[⁻⁰¹²³⁴-⁹]+")
_VULGAR = re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞])")
# Grouping marks, then the decimal mark. Indian groups have two digits.
_WRITINGS = [
    (
        re.compile(rf"(?:[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{2,3}})*[{groups}][0-9]{{3}}|[0-9]*)(?:[{mark}][0-9]*)?"),
        mark,
    )
    for groups, mark in ((", '", "."), (". '", ","))
]


def plain(text: str, *, keeps_case: bool = False) -> str:
    spelled = unicodedata.normalize("NFKC", _VULGAR.sub(" ", _RAISED.sub(r"^\g<0>", text)))
    spaced = " ".join(spelled.translate(_ALIKE).split())
    return spaced if keeps_case else spaced.casefold()


def readings(text: str, unit: str = "") -> list[Decimal]:
    """1,500 has two, since it is one and a half in much of the world."""
    typed, unit = plain(text), plain(unit)
    typed, unit = typed.removesuffix("."), unit.removesuffix(".")
    typed = typed.removesuffix(unit).removeprefix(unit).strip().replace("- ", "-", 1)
    if len(typed) > MAX_NUMBER:
        return []
    if fraction := _FRACTION.fullmatch(typed):
        sign, whole, above, below = fraction.groups()
        return [Decimal(f"{sign}1") * (Decimal(whole or 0) + Decimal(above) / Decimal(below))] if int(below) else []
    if not (number := _NUMBER.fullmatch(typed)):
        return []
    sign, digits, power = number.groups()
    found = []
    for mark in (mark for pattern, mark in _WRITINGS if pattern.fullmatch(digits)):
        try:
            found.append(Decimal(f"{sign}{re.sub(f'[^0-9{mark}]', '', digits).replace(mark, '.')}e{power or 0}"))
        except InvalidOperation:
            continue
    return found


def in_digits(text: str) -> str:
    """A material may say "six inches", and so may a student who has read it."""
    return re.sub(r"^\w+(?![\w-])", lambda word: str(SPELLED.get(word[0].casefold(), word[0])), text.strip())


def is_within(typed: list[Decimal], value: float, tolerance: float) -> bool:
    """With room for the last digits of a float, so that a third equals a key of 0.3333333333333333."""
    key = Decimal(repr(value))
    return any(abs(each - key) <= Decimal(repr(tolerance)) + abs(key) * Decimal("1e-14") for each in typed)


def fits(typed: str, key: str, *, keeps_case: bool = False, tolerance: float = 0) -> bool:
    if not typed.strip():
        return False
    is_a_label = re.match(r"0[0-9]", key) or "/" in key  # agent 007, or a piece in 6/8 time
    if not is_a_label and (keys := readings(key)) and (numbers := readings(typed)):
        return any(abs(each - value) <= Decimal(repr(tolerance)) for each in numbers for value in keys)
    answer = _packed(typed, keeps_case)
    pieces = [_packed(each.replace("\\*", "*"), keeps_case) for each in re.split(r"(?<!\\)\*", key)]
    if len(pieces) == 1:
        return pieces[0] in (answer, answer.removesuffix(".")) or pieces[0] == f"{answer}."
    at = len(pieces[0])
    for piece in pieces[1:-1]:  # a pattern with many stars could take a regular expression for ever
        if (found := answer.find(piece, at)) < 0:
            return False
        at = found + len(piece)
    return answer.startswith(pieces[0]) and answer[at:].endswith((pieces[-1], f"{pieces[-1]}."))


def _packed(text: str, keeps_case: bool) -> str:
    """Only a space between two digits means anything."""
    pointed = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", plain(text, keeps_case=keeps_case))
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", pointed)
