"""Moodle takes only the grades on its menu, and by default refuses a whole file for one that isn't."""

from collections.abc import Sequence

from domain.core.errors import Invalid
from domain.exchange import reasons
from domain.exchange.outgoing import Outgoing, tick_values
from domain.items.kinds import Option

_MENU = [*(n / 10 for n in range(11)), *(1 / n for n in (3, 4, 6, 7, 8, 9, 20)), 2 / 3, 3 / 4, 5 / 6]
_SLACK = 1e-5


def percent(out: Outgoing, credit: float) -> str:
    grade = _nearest(credit)
    if abs(grade - credit) > _SLACK:
        out.lose(reasons.changed_marking())
    return f"{100 * grade:.5f}".rstrip("0").removesuffix(".")


def percents_of_ticks(out: Outgoing, options: Sequence[Option]) -> list[str]:
    """The right ones must add up to the whole, so they share it equally if their nearest grades don't."""
    values = tick_values(options)
    right = [_nearest(each) for each in values if each > 0]
    if abs(sum(right) - 1) > _SLACK or not all(right):
        if abs(_nearest(1 / len(right)) - 1 / len(right)) > _SLACK:
            raise Invalid("Moodle can't share a mark between {count} right options.", count=len(right))
        out.lose(reasons.changed_marking())
        values = [1 / len(right) if each > 0 else each for each in values]
    return [percent(out, each) for each in values]


def _nearest(credit: float) -> float:
    grade = min(_MENU, key=lambda each: abs(each - abs(credit)))
    return -grade if credit < 0 and grade else grade
