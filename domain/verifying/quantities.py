"""The numbers in a sentence, with their units, spelled alike however they were written."""

import re
from typing import NamedTuple

# fmt: off
_NUMBER_WORDS = {
    "1": "one|один|одна|одного|одной", "2": "two|twice|два|две|двух|дважды", "3": "three|три|тр[её]х|трижды",
    "4": "four|четыр(?:е|[её]х)", "5": "five|пят[ьи]", "6": "six|шест[ьи]", "7": "seven|сем[ьи]",
    "8": "eight|восемь|восьми", "9": "nine|девят[ьи]", "10": "ten|десят[ьи]", "11": "eleven|одиннадцат[ьи]",
    "12": "twelve|двенадцат[ьи]", "13": "thirteen", "14": "fourteen", "15": "fifteen|пятнадцат[ьи]", "16": "sixteen",
    "17": "seventeen", "18": "eighteen", "19": "nineteen", "20": "twenty|двадцат[ьи]", "30": "thirty|тридцат[ьи]",
    "40": "forty|сорока?", "50": "fifty|пятьдесят", "60": "sixty", "70": "seventy", "80": "eighty", "90": "ninety",
}
_UNITS = {
    "mm": r"mm|millimet\w+|мм|миллиметр\w*", "cm": r"cm|centimet\w+|см|сантиметр\w*",
    "m": r"(?-i:m)|met(?:re|er)s?|м|метр\w*", "km": r"km|kilomet\w+|км|километр\w*", "in": r"inch(?:es)?|дюйм\w*",
    "ft": r"ft|foot|feet|фут\w*", "mi": "miles?|мил[ьия]", "mg": r"mg|milligram\w*|мг", "g": r"g|grams?|грамм\w*",
    "kg": r"kg|kilogram\w*|кг|килограмм\w*", "lb": r"lbs?|pounds?|фунт\w*", "ml": r"ml|millilit\w+|мл",
    "l": r"lit(?:re|er)s?|литр\w*", "gal": r"gallons?|галлон\w*", "s": r"seconds?|секунд\w*",
    "min": r"min|minutes?|минут\w*", "h": "hours?|час(?:а|ов)?", "day": "days?|день|дн(?:я|ей)",
    "week": r"weeks?|недел\w+", "month": r"months?|месяц\w*", "%": r"%|per ?cent|процент\w*",
    "hundred": "hundred", "thousand": r"k|thousand|тыс\w*", "million": r"(?-i:M)|million|млн|миллион\w*",
    "billion": r"(?-i:B)|bn|billion|млрд|миллиард\w*", "euro": "euros?|евро", "dollar": r"dollars?|доллар\w*",
    "year": "years?|лет",
}
# fmt: on

_DIGITS = r"[0-9]+(?:(?:[.,]|[ \u00a0\u202f](?=[0-9]{3}\b))[0-9]+)*"
_QUANTITY = re.compile(
    rf"({_DIGITS}|\b(?:{'|'.join(_NUMBER_WORDS.values())})\b)(?:[\s-]?({'|'.join(_UNITS.values())})(?!\w))?", re.I
)
_PARAGRAPH_NUMBER = re.compile(r"\([0-9]{1,2}\)|^[0-9]{1,3}[.)](?=\s)")


class Quantity(NamedTuple):
    number: str
    unit: str | None


def quantities(text: str) -> set[Quantity]:
    found = set()
    for number, unit in _QUANTITY.findall(_PARAGRAPH_NUMBER.sub("", text)):
        word = _name_of(number, _NUMBER_WORDS)
        if unit or word != "1":  # a bare "one" is more often a pronoun
            # So that 30,5 is 30.5 and 1,500 is 1500.
            digits = re.sub(r"[\s,](?=[0-9]{3}\b)", "", number).replace(",", ".")
            found.add(Quantity(word or digits, _name_of(unit, _UNITS)))
    return found


def keeps_quantities(claim: str, quote: str) -> bool:
    """A claim may leave a unit out, but neither bring a number nor give one a unit that the quote does not."""
    stated = quantities(quote)
    return quantities(claim) <= stated | {Quantity(each.number, None) for each in stated}


def _name_of(spelling: str, names: dict[str, str]) -> str | None:
    return next((name for name, pattern in names.items() if re.fullmatch(pattern, spelling, re.I)), None)
