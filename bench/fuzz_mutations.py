"""Ways to damage a document. Each depends only on the `Random` that it is given."""

import copy
import math
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

AWKWARD = (
    *("\0", "\x1b", "\x7f", "\x85", "\r", "\n", "\n\n", "\t", " ", "\xa0", "\u2028", "\u202e", "\u0301", "\u200b"),
    *("\ud800", "\udfff", "\ufeff", "\uffff", "\ufdd0", "\U0010ffff", "😀", "İ", "ß", "²", "٣", "\\", '"', "'"),
    *("{0}", "{", "}", "%s", "0", "-1", "1e999", "-1e999", "1e-999", "NaN", "inf", "9" * 30, "9" * 5000),
)
VALUES: tuple[Any, ...] = (
    *(None, True, False, "", " ", [], {}, [[]], [None], {"": ""}, "x" * 2000),
    *(0, 1, -1, 2, 0.5, 1.0, -0.0, 0.001, 5e-324, 100, 1000, 1e308, 10**30, 10**400, math.nan, math.inf),
)
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252")

_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("{a: ", "}"), ("<b>", "</b>"), ("\\(", "\\)"), ("> ", ""), ("- ", ""))
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def text(rng: Random, source: str, words: Sequence[str], longest: int) -> str:
    """`words` mean something to the parser. A repeat or a nest adds up to `longest` characters."""
    for _ in range(rng.choice((1, 1, 1, 2, 3, 6))):
        parts = source.splitlines(keepends=True) if rng.random() < 0.2 else _TOKEN.findall(source)
        at = rng.randint(0, len(parts))
        end, word = at + rng.randint(1, 4), rng.choice(words if rng.random() < 0.7 else AWKWARD)
        match rng.randrange(12):
            case 0 | 1:
                del parts[at:end]
            case 2 | 3 | 4:
                parts.insert(at, word)
            case 5 | 6:
                parts[at : at + 1] = [word]
            case 7:
                parts.insert(rng.randint(0, len(parts)), "".join(parts[at:end]))
            case 8:
                del parts[at:]
            case 9 if len(source) < longest:
                (opening, closing), depth = rng.choice(_BRACKETS), _size(rng, longest) // 7
                parts[at:end] = [opening * depth, *parts[at:end], closing * depth * rng.randint(0, 1)]
            case _ if len(source) < longest:
                unit = rng.choice((word, word + rng.choice(words), "".join(parts[at:end]) or word))
                parts.insert(at, unit * (_size(rng, longest) // len(unit)))
        source = "".join(parts)
    return source


def saved(rng: Random, source: str) -> bytes:
    """Mostly as UTF-8, and mostly whole."""
    encoding = rng.choice(ENCODINGS) if rng.random() < 0.2 else "utf-8"
    content = source.encode(encoding, errors="surrogatepass" if encoding.startswith("utf") else "replace")
    return octets(rng, content) if rng.random() < 0.2 else content


def octets(rng: Random, content: bytes) -> bytes:
    changed = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(changed))
        changed[at : at + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 2))
    return bytes(changed)


def tree(rng: Random, document: Any, extras: Sequence[tuple[str, Any]] = ()) -> Any:
    """A changed copy of plain data. `extras` are fields that the format has and the document may lack."""
    root = [copy.deepcopy(document)]
    places = list(_places(root))
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        holder, key, value = rng.choice(places)
        match rng.randrange(12):
            case 0 if holder is not root:
                del holder[key]
                places = list(_places(root))
            case 1:
                holder[key] = copy.deepcopy(rng.choice(VALUES))
            case 2:
                holder[key] = _nested(rng, value)
                break  # it may now be too deep to copy
            case 3 if isinstance(holder, dict):
                holder[rng.choice((f"{key}{rng.choice(AWKWARD)}", str(rng.choice(places)[1])))] = copy.deepcopy(value)
            case 3 | 4 if isinstance(holder, list) and holder is not root:
                holder += [_twin(value, number) for number in range(rng.choice((1, 1, 2, 10, 40)))]
            case 4 | 5 if isinstance(value, str):
                holder[key] = value + rng.choice(AWKWARD)
            case 6 if extras:
                name, extra = rng.choice(extras)
                rng.choice([each for each, _, _ in places if isinstance(each, dict)] or [{}])[name] = copy.deepcopy(
                    extra
                )
            case _ if type(value) in (int, float) and abs(value) < 1e9:
                holder[key] = rng.choice((0, -value, value / 100, value * 10, value + 0.1, value + 1, float(value)))
            case _:  # a value from a like place often gets past the schema, to the checks behind it
                alike = [each for _, name, each in places if name == key and type(each) is type(value)]
                holder[key] = copy.deepcopy(rng.choice(alike))
    return root[0]


def _size(rng: Random, longest: int) -> int:
    return rng.choice((longest // 1000, longest // 100, longest // 10, longest))


def _places(value: Any) -> Iterator[tuple[Any, Any, Any]]:
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key, each
        yield from _places(each)


def _nested(rng: Random, value: Any) -> Any:
    is_list = rng.random() < 0.5
    for _ in range(rng.choice((1, 15, 150, 2000))):
        value = [value] if is_list else {"a": value}
    return value


def _twin(value: Any, number: int) -> Any:
    twin = copy.deepcopy(value)
    for name in ("id", "key") if isinstance(twin, dict) else ():
        if isinstance(twin.get(name), str):
            twin[name] += str(number)
    return twin
