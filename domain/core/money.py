import re
from typing import NamedTuple

from domain.core.errors import Invalid
from domain.core.text import within

MOST_MINOR_UNITS = 2**31 - 1  # GraphQL's Int


class Money(NamedTuple):
    amount: int  # in the currency's minor unit, such as cents
    currency: str


def checked_money(amount: int, currency: str) -> Money:
    if not re.fullmatch("[A-Z]{3}", currency := currency.strip().upper()):
        raise Invalid("Give the currency as its three letters, such as EUR.", field="currency")
    return Money(within(amount, 0, MOST_MINOR_UNITS, field="amount"), currency)
