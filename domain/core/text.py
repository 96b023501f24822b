import re
import unicodedata

from domain.core.errors import Invalid

# Control characters and lone surrogates: Postgres stores neither NUL nor the latter.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
# Normalising sorts a heap of accents in quadratic time, and no language piles up a hundred.
_HEAP = re.compile(r"[^\w\x00-\u02ff]{100,}")


def storable(text: str) -> str:
    return unicodedata.normalize("NFC", _HEAP.sub(_without_accents, _UNSTORABLE.sub("", text)))


def _without_accents(heap: re.Match[str]) -> str:
    return "".join(each for each in heap[0] if not unicodedata.combining(unicodedata.normalize("NFD", each)[0]))


def required_text(value: str, *, field: str, limit: int) -> str:
    text = storable(value).strip()
    if not text:
        raise Invalid("This field can't be empty.", field=field)
    if len(text) > limit:
        raise Invalid("This is too long: the limit is {limit} characters.", field=field, limit=limit)
    return text


def optional_text(value: str | None, *, field: str, limit: int) -> str | None:
    return required_text(value, field=field, limit=limit) if value and storable(value).strip() else None


def required_line(value: str, *, field: str, limit: int = 200) -> str:
    return required_text(" ".join(value.split()), field=field, limit=limit)


def within(number: float, least: int, most: int, *, field: str) -> int:
    if not (least <= number <= most and number == int(number)):
        raise Invalid("This must be a whole number from {least} to {most}.", field=field, least=least, most=most)
    return int(number)
