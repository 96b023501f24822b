"""Amounts and years in a sentence, and believable wrong values for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from domain.items.typed import SPELLED

_UNITS = (
    r"%|°\s?[CFС]|per ?cent|degrees(?: Celsius| Fahrenheit)?|(?:square |cubic )?(?:(?:kilo|centi"
    r"|milli|nano)?met(?:re|er)s?"
    r"|feet|foot|miles?|inch(?:es)?)|(?:kilo|milli)?(?:grams?|lit(?:re|er)s?|watts?|volts?|joules?"
    r"|calories)|tonnes?|tons?"
    r"|pounds?|ounces?|gallons?|acres?|hectares?|yards?|knots?|(?:working |business |calendar )?days?|seconds?|minutes?"
    r"|hours?|weeks?|months?|years?|euros?|dollars?|times|people|employees|points|characters|bits|bytes|beats|breaths"
    r"|km/h|m/s|mph|[kcmn]?m[²³]?|[km]?g|m[lL]|[kMG]?(?:W|Hz)|k?(?:V|J|Pa)|[kMGT]B|ft|lbs?|psi|dB|lux|kcal|ppm|rpm"
    r"|процент\w*|градус\w*|(?:квадратн\w+ )?(?:кило|санти|милли)?(?:метр|грамм|литр)(?:а|ов|ах)?"
    r"|тонн\w?|секунд\w?|минут\w?"
    r"|час(?:а|ов)?|(?:рабочих |календарных )?(?:дн(?:я|ей)|день)|суток|недел\w{1,2}|месяц\w{0,2}"
    r"|лет|года?|раза?|рубл\w+"
    r"|евро|доллар\w*|человек\w?|мил[ьи]|фут\w*|км/ч|м/с|[кмс]?м[²³]?|[км]г|мл|к?Вт|[КМГТ]б"
)
_NUMBER = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+|[0-9]{1,9}(?:[.,][0-9]{1,4})?"
_AMOUNT = re.compile(
    rf"(?<![^\s$€£])(?P<number>{_NUMBER}|{'|'.join(SPELLED)})"
    rf"(?P<unit> (?:million|billion|млн|млрд|миллион\w*|миллиард\w*|тысяч\w?)| ?(?:{_UNITS}))(?![\w/-])"
    r"(?P<twin> \([^()]*[0-9][^()]*\))?"  # the same amount in other units
)
_YEAR = re.compile(
    r"(?:\b[Ii]n (?:[A-Z][a-z]+ )?|\b[Oo]n (?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?,) "
    r"|\b[Вв] (?:\w+[ер]е )?|\b\d\d? [а-я]+[яа] )"
    r"(?P<number>1[0-9]{3}|20[0-9]{2})(?![\w–/-]|[.,][0-9]| (?:and|or|to|и|BC|до н|годах|году или))"
)
_IN_RANGE = re.compile(
    rf"(?:[0-9]\S*|\b(?:one|{'|'.join(SPELLED)})|forty|fifty|hundred|\w+дцат[ьи]|сорока?) (?:(?:to"
    rf"|and|or|до|и|или|[–—-]) )?\W?$"
)
_CEILING = re.compile(
    r"\b(?:up to|at most|within|(?<!not )(?<!no )(?:less|fewer) than|under|below|maximum|or (?:less|fewer)|not exceed"
    r"|not? \w+er than|not? more than|не более|не больше|не позднее|не выше|не превыша\w+|до"
    r"|в течение|(?<!не )менее)\b",
    re.IGNORECASE,
)
_ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|approximately|nearly|almost|some|около|примерно|приблизительно|почти) \W?$", re.I
)


_YEAR_STEPS = ((-12, -21, -5, -30), (9, -7, -16, -24), (11, 5, -8, -15, -22))  # so the key has no usual place


@dataclass(frozen=True)
class Measure:
    start: int  # of the number
    end: int
    written: str
    value: float
    unit: str = ""  # none for a year
    twin: tuple[int, int] | None = None
    is_rough: bool = False
    is_ceiling: bool = False

    def replaced(self, sentence: str, number: str) -> str:
        """Without the amount in other units, which would give it away."""
        rest = sentence[self.end : self.twin[0]] + sentence[self.twin[1] :] if self.twin else sentence[self.end :]
        return sentence[: self.start] + number + rest

    def gapped(self, sentence: str, gap: str) -> str:
        """A unit in the singular would say that the number is 1."""
        text = self.replaced(sentence, gap)
        is_telling = self.value == 1 and re.fullmatch(r"[a-z]{3,}(?<![sh])(?<!foot)(?<!ion)(?<!cent)", self.unit)
        return text.replace(f"{gap} {self.unit}", f"{gap} {self.unit}(s)") if is_telling else text

    def others(self, language: str) -> list[str]:
        """First come those that its bound rules out: "over 50" would be true of what is over 100."""
        if not self.unit:
            return [
                str(int(self.value) + step)
                for step in _YEAR_STEPS[int(self.value) % 3]
                if self.value < 2005 or step < 0
            ]
        decimals = len(f"{self.value:.4f}".rstrip("0").partition(".")[2])
        grain = (
            10.0**-decimals
            if decimals
            else max(g for g in (1, 5, 10, 100, 1000) if self.value % g == 0 and (g < self.value or g == 1))
        )
        factors = (0.5, 0.25, 2, 1.5, 3) if self.is_ceiling else (2, 0.5, 1.5, 0.25, 3, 4)
        values = dict.fromkeys(round(round(self.value * factor / grain) * grain, decimals) for factor in factors)
        is_share = self.unit.startswith(("%", "per", "процент")) and self.value <= 100
        fitting = (each for each in values if each not in (0, self.value) and not (is_share and each >= 100))
        return [self._spelled(each, decimals, language) for each in fitting]

    def _spelled(self, value: float, decimals: int, language: str) -> str:
        text = f"{value:,.{decimals}f}" if value >= 10_000 or len(self.written) > 4 else f"{value:.{decimals}f}"
        return text if language == "en" else text.replace(",", " ").replace(".", ",")


def measures_in(sentence: str, language: str) -> Iterator[Measure]:
    """One end of a range is left out, as is a number that the sentence has twice."""
    years = list(_YEAR.finditer(sentence))
    for found in (*years, *_AMOUNT.finditer(sentence)):
        written, (start, end), before = found["number"], found.span("number"), sentence[: found.start("number")]
        if len(re.findall(rf"(?<!\w){re.escape(written)}(?!\w)", sentence)) > 1 or before.count("(") > before.count(
            ")"
        ):
            continue
        if found.re is _YEAR:
            yield Measure(start, end, written, int(written))
            continue
        digits = re.sub(r"[, ]" if language == "en" else " ", "", written).replace(",", ".")
        is_money_in_millions = before.endswith(("$", "€", "£")) and found["unit"] == "m"
        if _IN_RANGE.search(before) or is_money_in_millions or digits.count(".") > 1:
            continue
        value, unit = float(SPELLED.get(written) or digits), found["unit"].strip()
        if value and not (unit.startswith("год") and value > 200):
            twin = found.span("twin") if found["twin"] else None
            is_ceiling = bool(_CEILING.search(sentence[max(0, start - 30) : found.end() + 10]))
            yield Measure(start, end, written, value, unit, twin, bool(_ROUGHLY.search(before)), is_ceiling)


def agrees_alike(one: str, other: str, language: str) -> bool:
    """Whether the noun after one number would keep its form after the other."""

    def form(number: str) -> int:
        digits = str(SPELLED.get(number, number))
        if language != "ru":
            return digits == "1"
        if "," in digits or digits[-2:-1] == "1":
            return 2 if "," in digits else 0
        return {"1": 1, "2": 2, "3": 2, "4": 2}.get(digits[-1], 0)

    return form(one) == form(other)
